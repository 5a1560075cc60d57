#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "maxorder/request/request.hpp"
#include "maxorder/speech/lexicon.hpp"

namespace maxorder {

/// The shape of a poem.
struct Form {
  static constexpr char unrhymed = '-';
  static constexpr int most_syllables = 5000;

  struct Line {
    std::string meter;  ///< A sign for each syllable: 1 a strong beat, 0 a weak one, x either.
    char rhyme = unrhymed;
    bool opens_stanza = false;
    std::string initial = {};    ///< If not empty, its first word starts so.
    std::string last_word = {};  ///< If not empty.
  };

  /// `scheme` has a letter or a dash for each line, and spaces between stanzas: "ABAB CC". `meters` has one pattern or
  /// several, between spaces, commas or slashes, which the lines take in turn.
  static Form parse(std::string_view scheme, std::string_view meters);

  struct Named {
    std::string_view name;
    std::string_view scheme;
    std::string_view meters;
  };
  static const std::vector<Named>& known();
  static const Named& find(std::string_view name);
  static Form named(std::string_view name) { return parse(find(name).scheme, find(name).meters); }

  /// Has the first letters of the lines spell a text, which must have one for each.
  Form& acrostic(std::string_view text);

  int syllables() const;
  /// The slot of a line's last syllable, which is the variable that holds its last word.
  int last_slot(std::size_t line) const;

  std::vector<Line> lines;
};

/// A form as constraints on a corpus: a grid with a slot for each syllable, and rhymes between the slots that end
/// lines. Without rhymes a `Sampler` draws poems exactly. With them, or with a user's own constraints, `solve` finds
/// them.
class Verse {
 public:
  /// Throws NoSolution if the fixed last words rule a rhyme out.
  Verse(const Model& corpus, const Lexicon& lexicon, Form form);

  const Constraints& constraints() const { return constraints_; }

  /// Of a solution.
  std::vector<Sequence> lines(const Sequence& poem) const;
  std::string text(const Sequence& poem) const;

 private:
  Form form_;
  Typesetter typesetter_;
  Constraints constraints_;
};

/// Whether a word's stresses fit a stretch of meter. One syllable fits either beat.
bool scans(const std::vector<Pronunciation::Stress>& stresses, std::string_view meter);

}  // namespace maxorder
