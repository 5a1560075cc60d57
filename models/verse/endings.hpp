#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "maxorder/constraints/constraints.hpp"
#include "maxorder/models/verse/verse.hpp"
#include "maxorder/speech/lexicon.hpp"

namespace maxorder {

/// Works out how the lines of a rhyme group can end: on a word that scans in its own line, with a sound that every
/// other line can end on too. The grid then allows no other, so the messages steer every line towards a fixed word.
class Endings {
 public:
  struct Line {
    std::string_view meter;
    Token last_word;  ///< `unknown_token` if any will do.
    auto operator<=>(const Line&) const = default;
  };
  /// The words that can end a line, with their syllables.
  using Words = std::set<std::pair<Token, std::size_t>>;
  struct Group {
    Constraints::Rhyme rhyme;  ///< Without its positions.
    std::vector<Words> words;  ///< By line.
  };

  explicit Endings(const Lexicon& lexicon);

  const Group& of(const std::vector<Line>& lines);

 private:
  struct Saying {
    Token token;
    std::vector<Pronunciation::Stress> stresses;
  };

  Group work_out(const std::vector<Line>& lines) const;

  std::size_t tokens_;
  std::vector<std::vector<Saying>> by_sound_;
  std::map<std::vector<Line>, Group> groups_;
};

}  // namespace maxorder
