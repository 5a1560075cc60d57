#include "src/corpus/lattice.hpp"

#include <span>
#include <utility>
#include <vector>

#include "src/corpus/compounds.hpp"
#include "src/corpus/unicode.hpp"

namespace maxorder {
namespace {

/// Works through the stretches between firm breaks, which most often are single words.
class Builder {
 public:
  Builder(const Vocabulary& vocabulary, Lattice& lattice, Lattice::Unknown unknown)
      : vocabulary_(vocabulary), lattice_(lattice), splits_unknown_(unknown == Lattice::Unknown::split) {}

  void add(Token token, std::string_view word, bool is_hyphenated) {
    if (!is_loose(std::exchange(last_word_, word), word, is_hyphenated)) end_stretch();
    const std::uint32_t begin = size();
    lattice_.letters += word;
    lattice_.words.push_back(size());
    cuts_.push_back({begin, size(), token});
    if ((token == unknown_token && splits_unknown_) || unicode::starts_unspaced(word)) {
      for (std::size_t at = 0; unicode::next(word, at), at < word.size();)
        cuts_.push_back({begin + static_cast<std::uint32_t>(at)});
    } else {
      for (const std::uint32_t at : vocabulary_.compounds().breaks(word)) cuts_.push_back({begin + at});
    }
  }

  void end_stretch() {
    const bool has_choice = cuts_.size() > 1;
    cuts_.push_back({size()});
    for (std::span<const Cut> rest = cuts_; rest.size() > 1; rest = rest.subspan(1)) {
      if (rest[0].word_end != 0) lattice_.arcs.push_back({rest[0].at, rest[0].word_end, rest[0].token});
      if (has_choice) add_other_arcs(rest[0], rest.subspan(1));
    }
    cuts_.clear();
  }

 private:
  /// A place where a token may begin, with the word of the reading that does, if any.
  struct Cut {
    std::uint32_t at;
    std::uint32_t word_end = 0;
    Token token = unknown_token;
  };

  std::uint32_t size() const { return static_cast<std::uint32_t>(lattice_.letters.size()); }

  /// A hyphen is a firm break only where the corpus has it too, between words that it never closes up.
  bool is_loose(std::string_view left, std::string_view right, bool is_hyphenated) const {
    if (unicode::ends_unspaced(left) || unicode::starts_unspaced(right)) return true;
    return vocabulary_.compounds().is_solid(left, right).value_or(is_hyphenated);
  }

  void add_other_arcs(const Cut& from, std::span<const Cut> later) {
    for (const Cut& to : later) {
      const std::string_view letters = Extent{from.at, to.at}.in(lattice_.letters);
      const Token token = to.at == from.word_end ? unknown_token : vocabulary_.find(letters);
      if (token != unknown_token) lattice_.arcs.push_back({from.at, to.at, token});
      if (&to == &later.back() || !vocabulary_.has_prefix(letters)) return;
    }
  }

  const Vocabulary& vocabulary_;
  Lattice& lattice_;
  bool splits_unknown_;
  std::string_view last_word_;
  std::vector<Cut> cuts_;  // of the stretch under way
};

}  // namespace

Lattice::Lattice(const Vocabulary& vocabulary, const Reading& reading, Unknown unknown) {
  words.reserve(reading.tokens.size() + 1);
  arcs.reserve(reading.tokens.size());
  words.push_back(0);
  Builder builder(vocabulary, *this, unknown);
  auto unknown_word = reading.unknown_words.begin();
  auto hyphenated = reading.hyphenated.begin();
  for (std::uint32_t i = 0; i < reading.tokens.size(); ++i) {
    const Token token = reading.tokens[i];
    const bool is_hyphenated = hyphenated != reading.hyphenated.end() && *hyphenated == i;
    if (is_hyphenated) ++hyphenated;
    std::string_view word = token == unknown_token ? "?" : vocabulary.spelling(token);
    if (token == unknown_token && unknown_word != reading.unknown_words.end()) word = *unknown_word++;
    builder.add(token, word, is_hyphenated);
  }
  builder.end_stretch();
}

}  // namespace maxorder
