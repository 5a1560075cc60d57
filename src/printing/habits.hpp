#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "maxorder/corpus/corpus.hpp"
#include "src/printing/punctuation.hpp"
#include "src/support/hash.hpp"
#include "src/support/interner.hpp"
#include "src/support/lazy.hpp"

namespace maxorder {

/// How a corpus of words writes each word, and what it puts before it, in each company.
class Habits {
 public:
  struct Setting {
    const Joint& joint;
    std::string_view word;
  };

  explicit Habits(const Corpus& corpus);

  /// How to set `tokens[index]`. At `tokens.size()`, how to end.
  Setting at(std::span<const Token> tokens, std::size_t index) const;
  /// How to set a word after a mere space.
  Setting plain(Token token) const;
  /// Whether something stands between any two words.
  bool always_parts_words() const { return touching_ == 0 && !has_unspaced_; }
  /// A word as it opens a sentence or a line of verse.
  std::string opening(std::string_view word) const;

 private:
  struct Choice {
    std::uint32_t joint;
    std::uint32_t form;
    bool operator==(const Choice&) const = default;
  };

  /// Boyer and Moore's majority vote, which needs no table of counts.
  struct Ballot {
    Choice leader{};
    std::uint32_t lead = 0;
    bool contested = false;
    void vote(Choice choice);
  };

  /// Two neighbours. Where they are set in several ways, the word before them or after them decides.
  struct Pair {
    Token left;
    Token right;
    bool operator==(const Pair&) const = default;
  };
  struct Triple {
    Pair pair;
    Token outer;
    std::uint32_t is_after;
    bool operator==(const Triple&) const = default;
  };

  /// The ballots of the pairs that hash alike. A few sentences need few shelves, so each is filled when it is asked
  /// for.
  struct Shelf {
    HashMap<Pair, Ballot> pairs;
    HashMap<Triple, Ballot> triples;
  };
  /// A joint of a file, as one of the pairs that it stands for.
  struct Sighting {
    Token before;
    Pair pair;
    Token after;
    Choice choice;
  };

  /// More than a few names have a dotless ı or a dotted İ.
  bool is_turkish() const { return 20 * turkish_forms_ > usual_.size(); }
  std::uint32_t add_form(std::string_view written);
  std::vector<Choice> read(const Corpus& corpus, const Corpus::File& file, std::string_view full_stop);
  template <class Visit>
  static void for_each_joint(const Corpus& corpus, const Corpus::File& file, std::span<const Choice> choices,
                             const Visit& visit);
  std::size_t shelf_number(Pair pair) const;
  const Shelf& shelf(Pair pair) const;

  Interner forms_;
  std::vector<std::uint32_t> printed_;  // by form, the form that is printed for it
  Interner gaps_;
  std::vector<Joint> joints_;  // two for each gap: inside a sentence, and at its end
  std::vector<Ballot> usual_;  // by token: its form where no capital is owed to its place
  std::vector<Lazy<Shelf>> shelves_;
  Buffer<Sighting> sightings_;             // by shelf, and then in the order of the corpus
  std::vector<std::size_t> shelf_begins_;  // in `sightings_`
  bool has_capitals_ = false;
  std::size_t turkish_forms_ = 0;
  bool has_unspaced_ = false;      // a word after which a dropped sign leaves no space
  std::size_t touching_ = 0;       // words that follow the last with nothing between
  std::uint32_t plain_joint_ = 0;  // a space, or nothing in a script without spaces
};

}  // namespace maxorder
