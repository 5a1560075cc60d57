#include "maxorder/speech/lexicon.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "src/corpus/files.hpp"
#include "src/support/parallel.hpp"
#include "src/support/ranges.hpp"

namespace maxorder {
namespace {

using Stress = Pronunciation::Stress;
using Sayings = std::vector<Pronunciation>;

/// An ending of "s" or "d" takes its sound from the one before it.
void add_ending(Pronunciation& said, std::string_view phones) {
  const auto ends_in = [&](auto... some) { return ((said.phones.back().name == some) || ...); };
  const bool voiceless = ends_in("p", "t", "k", "f", "th", "s", "sh", "ch");
  if (phones == "s") phones = ends_in("s", "z", "sh", "zh", "ch", "jh") ? "ih z" : voiceless ? "s" : "z";
  if (phones == "d") phones = ends_in("t", "d") ? "ih d" : voiceless ? "t" : "d";
  for (const std::string_view phone : split(phones, " ")) said.phones.push_back({std::string(phone)});
}

class Deriver {
 public:
  explicit Deriver(const Dictionary& dictionary) : dictionary_(dictionary) {}

  Lexicon::Word word(const std::string& spelling) const {
    // The dictionary knows each letter by its name, but in a book one is a numeral or an initial.
    if (spelling.size() == 1 && spelling.find_first_of("aio") != 0) return {};
    if (Sayings listed = dictionary_.find(spelling); !listed.empty())
      return {Lexicon::Origin::dictionary, std::move(listed)};
    if (spelling.size() > longest_word) return {};
    if (Sayings derived = inflected(spelling, 2); !derived.empty())
      return {Lexicon::Origin::derived, std::move(derived)};
    if (Sayings joined = compound(spelling); !joined.empty()) return {Lexicon::Origin::compound, std::move(joined)};
    return {};
  }

 private:
  static constexpr std::size_t longest_word = 40;
  using Pairs = std::vector<std::pair<std::string_view, std::string_view>>;

  /// A word of the dictionary under an older, British or contracted spelling.
  Sayings respelt(const std::string& word) const {
    static const Dictionary irregular = Dictionary::from_text(
        "o'er AO1 R\ne'er EH1 R\nne'er N EH1 R\nwhate'er W AH0 T EH1 R\nwhene'er W EH0 N EH1 R\n"
        "where'er W EH0 R EH1 R\nta'en T EY1 N\ne'en IY1 N\ndon't D OW1 N T\nwon't W OW1 N T\n"
        "can't K AE1 N T\ni'm AY1 M\ndoth D AH1 TH\ndost D AH1 S T");
    static const Pairs changes{{"our", "or"},  {"ise", "ize"}, {"isi", "izi"}, {"ence", "ense"},
                               {"tre", "ter"}, {"ll", "l"},    {"ick", "ic"},  {"é", "e"}};
    if (Sayings listed = dictionary_.find(word); !listed.empty()) return listed;
    if (Sayings listed = irregular.find(word); !listed.empty()) return listed;
    for (const auto& [old, usual] : changes)
      if (word.size() > old.size() + 2 && word.find(old, 2) != std::string::npos)
        if (Sayings listed = dictionary_.find(boost::replace_last_copy(word, old, usual)); !listed.empty())
          return listed;
    return elided(word);
  }

  /// "heav'n" is "heaven" without the first weak vowel after its stress.
  Sayings elided(const std::string& word) const {
    const std::size_t gap = word.find('\'');
    if (gap == std::string::npos || gap < 3 || word.find_first_of("nrl", gap) != gap + 1) return {};
    for (const char vowel : std::string_view("eoiau")) {
      Sayings found;
      for (Pronunciation said : dictionary_.find(std::string(word).replace(gap, 1, 1, vowel))) {
        const auto stressed = std::ranges::find(said.phones, Stress::primary, &Pronunciation::Phone::stress);
        const auto weak = std::find_if(stressed, said.phones.end(), [](const auto& phone) {
          return phone.is_vowel() && phone.stress == Stress::none;
        });
        if (weak == said.phones.end()) continue;
        if (weak->name == "er")
          weak->name = "r";
        else
          said.phones.erase(weak);
        found.push_back(std::move(said));
      }
      if (!found.empty()) return found;
    }
    return {};
  }

  /// The spellings that a stem may have had before an ending: "lov" was "love", "stopp" was "stop", "happi" was
  /// "happy".
  static std::vector<std::string> stems(const std::string& stem, std::string_view ending) {
    const auto is_vowel = [&](std::size_t from_end) {
      return stem.size() >= from_end && contains(std::string_view("aeiou"), stem[stem.size() - from_end]);
    };
    const bool drops_e = ending.starts_with('e') || ending.starts_with('i') || ending == "'d" || ending == "'st";
    const std::string shorter = stem.substr(0, stem.size() - 1);
    std::vector<std::string> found{stem};
    // After one vowel and one consonant, the stem would have doubled that, had it not ended in "e".
    const bool had_e = (!is_vowel(1) && is_vowel(2) && !is_vowel(3)) || stem.find_last_of("cgvsz") == stem.size() - 1;
    if (drops_e) found.insert(had_e && !shorter.ends_with(stem.back()) ? found.begin() : found.end(), stem + 'e');
    if (drops_e && shorter.ends_with(stem.back()))
      found.insert(stem.find_last_of("lsfz") == stem.size() - 1 ? found.end() : found.begin(), shorter);
    if (stem.size() > 2 && stem.ends_with('i')) found.insert(found.begin(), shorter + 'y');
    return found;
  }

  Sayings inflected(const std::string& word, int endings_left) const {
    static const Pairs endings{{"'s", "s"},        {"'d", "d"},        {"'st", "s t"},       {"'ll", "l"},
                               {"'ve", "v"},       {"'re", "r"},       {"n't", "ax n t"},    {"eth", "ax th"},
                               {"ness", "n ax s"}, {"less", "l ax s"}, {"est", "ax s t"},    {"ing", "ih ng"},
                               {"ed", "d"},        {"ful", "f ax l"},  {"ment", "m ax n t"}, {"s", "s"},
                               {"es", "s"},        {"ly", "l iy"},     {"er", "er"},         {"ish", "ih sh"}};
    if (Sayings found = respelt(word); !found.empty() || endings_left == 0) return found;
    for (const auto& [ending, phones] : endings) {
      if (!word.ends_with(ending) || word.size() < ending.size() + (ending.starts_with('\'') ? 1 : 3)) continue;
      for (const std::string& stem : stems(word.substr(0, word.size() - ending.size()), ending)) {
        Sayings found = inflected(stem, endings_left - 1);
        // After a consonant "'ll" and "'ve" are syllables of their own, and after a vowel "n't" is none.
        std::erase_if(found, [&, own = phones](const Pronunciation& said) {
          return said.phones.back().is_vowel() ? own == "ax n t" : own == "l" || own == "v" || own == "r";
        });
        for (Pronunciation& said : found) add_ending(said, phones);
        if (!found.empty()) return found;
      }
    }
    return {};
  }

  Sayings compound(const std::string& word) const {
    constexpr std::size_t shortest = 4;
    for (std::size_t size = 2; size + shortest <= word.size(); ++size) {
      const std::string head = word.substr(0, size);
      const bool is_prefix = contains(std::array{"un", "be", "out", "mis", "dis", "o'er"}, head);
      if (size < shortest && !is_prefix && head != "sea" && head != "sun" && head != "eye") continue;
      static const Sayings un{{{{"ah"}, {"n"}}}};
      const Sayings first = head == "un" ? un : respelt(head);
      const Sayings second = first.empty() ? Sayings() : inflected(word.substr(size), 1);
      if (second.empty()) continue;
      Pronunciation said = first[0];
      Pronunciation rest = second[0];
      for (Pronunciation::Phone& phone : (is_prefix ? said : rest).phones)
        phone.stress = std::min(phone.stress, Stress::secondary);
      extend(said.phones, rest.phones);
      return {said};
    }
    return {};
  }

  const Dictionary& dictionary_;
};

}  // namespace

Lexicon::Lexicon(const Vocabulary& vocabulary, const Dictionary& dictionary) : words_(vocabulary.size()) {
  in_parallel(words_.size(), 1024, [&](std::size_t i) {
    words_[i] = Deriver(dictionary).word(std::string(vocabulary.spelling(static_cast<Token>(i))));
  });
}

Lexicon::Coverage Lexicon::coverage(const Corpus& corpus) const {
  Coverage sums{};
  double distinct = 0;
  for (Token token = 0; const std::size_t count : corpus.counts()) {
    const Origin origin = (*this)[token++].origin;
    distinct += count > 0 ? 1 : 0;
    if (count == 0 || origin == Origin::unknown) continue;
    sums.tokens += static_cast<double>(count);
    ++sums.distinct;
    if (origin != Origin::dictionary) ++sums.derived;
  }
  return {sums.tokens / static_cast<double>(corpus.learnt_size()), sums.distinct / distinct, sums.derived / distinct};
}

Rhymes Lexicon::rhymes() const {
  std::map<std::string, int> numbers;
  std::vector<std::vector<int>> sounds(words_.size());
  for (Token token = 0; token < size(); ++token) {
    if ((*this)[token].origin == Origin::compound) continue;
    std::vector<int>& own = sounds[static_cast<std::size_t>(token)];
    for (const Pronunciation& said : (*this)[token].pronunciations) {
      const int sound = numbers.try_emplace(said.rhyme(), numbers.size()).first->second;
      if (!contains(own, sound)) own.push_back(sound);
    }
  }
  return Rhymes(std::move(sounds));
}

}  // namespace maxorder
