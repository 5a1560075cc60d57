#pragma once

#include <map>
#include <set>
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

  explicit Endings(const Lexicon& lexicon) : tokens_(static_cast<std::size_t>(lexicon.size())) {
    std::map<std::string, std::vector<Saying>> by_name;
    for (Token token = 0; token < lexicon.size(); ++token)
      if (lexicon[token].origin != Lexicon::Origin::compound)
        for (const Pronunciation& said : lexicon[token].pronunciations)
          by_name[said.rhyme()].push_back({token, said.stresses()});
    for (auto& [name, sayings] : by_name)
      if (sayings.size() > 1) by_sound_.push_back(std::move(sayings));
  }

  const Group& of(const std::vector<Line>& lines) {
    const auto known = groups_.find(lines);
    return (known != groups_.end() ? known : groups_.emplace(lines, work_out(lines)).first)->second;
  }

 private:
  /// A rhyme needs a beat that is not weak.
  static bool can_end(const std::vector<Pronunciation::Stress>& stresses, std::string_view meter) {
    if (stresses.size() > meter.size()) return false;
    const std::string_view beats = meter.substr(meter.size() - stresses.size());
    return beats.find_first_not_of('0') != std::string_view::npos && scans(stresses, beats);
  }

  struct Saying {
    Token token;
    std::vector<Pronunciation::Stress> stresses;
  };

  Group work_out(const std::vector<Line>& lines) const {
    std::set<Token> fixed;
    for (const Line& line : lines) fixed.insert(line.last_word);
    const auto fits = [&](const Saying& saying, const Line& line) {
      const bool is_allowed =
          line.last_word == unknown_token ? !fixed.contains(saying.token) : saying.token == line.last_word;
      return is_allowed && can_end(saying.stresses, line.meter);
    };
    std::vector<Words> words(lines.size());
    std::vector<std::vector<int>> sounds(tokens_);
    std::map<Constraints::Rhyme::Ending, std::vector<int>> sounds_by_ending;
    for (int sound = 0; sound < std::ssize(by_sound_); ++sound) {
      std::vector<Constraints::Rhyme::Ending> endings;
      std::set<Token> tokens;
      std::set<std::size_t> members;
      for (const Saying& saying : by_sound_[static_cast<std::size_t>(sound)])
        for (std::size_t member = 0; member < lines.size(); ++member) {
          if (!fits(saying, lines[member])) continue;
          endings.push_back({member, saying.token, static_cast<int>(saying.stresses.size())});
          tokens.insert(saying.token);
          members.insert(member);
        }
      if (tokens.size() < lines.size() || members.size() < lines.size()) continue;
      for (const Token token : tokens) sounds[static_cast<std::size_t>(token)].push_back(sound);
      for (const Constraints::Rhyme::Ending& ending : endings) {
        words[ending.member].emplace(ending.token, ending.width);
        if (std::vector<int>& own = sounds_by_ending[ending]; own.empty() || own.back() != sound) own.push_back(sound);
      }
    }
    std::erase_if(sounds_by_ending, [&](const auto& entry) {
      return entry.second == sounds[static_cast<std::size_t>(entry.first.token)];
    });
    return {{Rhymes(std::move(sounds)), {}, std::move(sounds_by_ending)}, std::move(words)};
  }

  std::size_t tokens_;
  std::vector<std::vector<Saying>> by_sound_;
  std::map<std::vector<Line>, Group> groups_;
};

}  // namespace maxorder
