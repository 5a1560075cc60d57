// Reading only indexes the lines by word. A corpus needs few of them, and those are parsed when asked for.

#include "maxorder/speech/dictionary.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <span>

#include "src/corpus/files.hpp"
#include "src/corpus/unicode.hpp"
#include "src/support/interner.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

using Stress = Pronunciation::Stress;

/// `W ER1 D` has a stress after each vowel, and `(((w er d) 1))` after each syllable.
std::optional<Pronunciation> parse(std::string_view text) {
  Pronunciation said;
  std::size_t vowel = std::string_view::npos;
  for (std::size_t i = 0; i < text.size() && text[i] != '#'; ++i) {
    if (unicode::is_ascii_letter(text[i])) {
      if (i == 0 || !unicode::is_ascii_letter(text[i - 1])) said.phones.emplace_back();
      said.phones.back().name += static_cast<char>(text[i] | 0x20);
      if (said.phones.back().is_vowel()) vowel = said.phones.size() - 1;
    } else if (text[i] >= '0' && text[i] <= '2') {
      if (vowel < said.phones.size())
        said.phones[vowel].stress =
            std::array{Stress::none, Stress::primary, Stress::secondary}[static_cast<std::size_t>(text[i] - '0')];
      vowel = std::string_view::npos;
    } else if (!contains(std::string_view(" \t()"), text[i])) {
      return std::nullopt;
    }
  }
  const auto is_phone = [](const Pronunciation::Phone& phone) { return phone.name.size() <= 3; };
  const bool is_whole =
      vowel == std::string_view::npos && !said.phones.empty() && std::ranges::all_of(said.phones, is_phone);
  return is_whole ? std::optional(said) : std::nullopt;
}

/// The word and its phones, or nothing for a comment.
std::pair<std::string_view, std::string_view> split_entry(std::string_view line) {
  if (line.empty() || line.starts_with(";;") || line.starts_with("# ") || line == "MNCL") return {};
  if (line.starts_with("(\""))
    return {line.substr(2, line.find('"', 2) - 2), line.substr(std::min(line.find("(("), line.size()))};
  const std::size_t space = unicode::find_space(line, 0);
  return {line.substr(0, std::min(space, line.find('(', 1))),
          line.substr(unicode::skip_space(line, space))};  // WORD(2)
}

/// Whether a pronunciation only names the word's letters, as "you-ess" does for "us".
bool is_spelled_out(std::string_view word, const Pronunciation& said) {
  static const std::vector<std::string_view> names = lines_of(
      "ey\nb iy\ns iy\nd iy\niy\neh f\njh iy\ney ch\nay\njh ey\nk ey\neh l\neh m\n"
      "eh n\now\np iy\nk y uw\naa r\neh s\nt iy\ny uw\nv iy\nd ah b ah l y uw\neh k s\nw ay\nz iy");
  const bool is_possessive = word.ends_with("'s");
  if (is_possessive) word.remove_suffix(2);
  std::string spelled;
  for (const char letter : word) {
    if (letter < 'a' || letter > 'z') return false;
    (spelled += names[static_cast<std::size_t>(letter - 'a')]) += ' ';
  }
  std::string phones;
  for (const Pronunciation::Phone& phone : std::span(said.phones).first(said.phones.size() - (is_possessive ? 1 : 0)))
    (phones += phone.name) += ' ';
  return word.size() > 1 && phones == spelled;
}

}  // namespace

bool Pronunciation::Phone::is_vowel() const { return contains(std::string_view("aeiou"), name[0]); }

std::vector<Stress> Pronunciation::stresses() const {
  std::vector<Stress> found;
  for (const Phone& phone : phones)
    if (phone.is_vowel()) found.push_back(phone.stress);
  return found;
}

std::string Pronunciation::rhyme() const {
  auto from = std::ranges::find_if(phones.rbegin(), phones.rend(),
                                   [](const Phone& phone) { return phone.stress != Stress::none; });
  if (from == phones.rend()) from = std::ranges::find_if(phones.rbegin(), phones.rend(), &Phone::is_vowel);
  std::string sound;
  for (auto phone = from == phones.rend() ? phones.begin() : std::prev(from.base()); phone != phones.end(); ++phone)
    (sound += phone->name) += ' ';
  return sound;
}

struct Dictionary::Data {
  struct Entry {
    std::string_view phones;
    std::size_t line;
    std::size_t earlier;  // of the same word, counted from 1; 0 if there is none
  };

  Pronunciation read(const Entry& entry) const {
    if (auto said = parse(entry.phones)) return std::move(*said);
    refuse("{}:{}: not a pronunciation such as 'WORD  W ER1 D'", name, entry.line);
  }

  std::string name;
  std::string text;
  Interner words;
  std::vector<std::size_t> last_entry;  // by word
  std::vector<Entry> entries;
};

Dictionary Dictionary::from_file(const std::string& path, const std::string& encoding) {
  if (std::error_code unknown; path == usual_path && !std::filesystem::exists(path, unknown))
    throw InputError("there is no pronouncing dictionary, as Debian's festlex-cmu is not installed",
                     {Remedy::give("dictionary")});
  // CMUdict 0.7 is in Latin-1.
  return from_text(read_text(path, encoding.empty() ? "latin1" : encoding), display_name(path));
}

Dictionary Dictionary::from_text(std::string text, const std::string& name) {
  auto data = std::make_shared<Data>();
  data->name = name;
  data->text = std::move(text);
  for (std::size_t number = 0; const std::string_view line : lines_of(data->text)) {
    ++number;
    const auto [word, phones] = split_entry(trimmed(line));
    if (word.empty()) continue;
    const std::uint32_t id = data->words.add(unicode::fold(word));
    data->last_entry.resize(data->words.size());
    data->entries.push_back({phones, number, std::exchange(data->last_entry[id], data->entries.size() + 1)});
  }
  if (data->entries.empty()) refuse("{} holds no pronunciations", name);
  data->read(data->entries.front());  // throws if this is some other file
  return Dictionary(std::move(data));
}

std::vector<Pronunciation> Dictionary::find(std::string_view word) const {
  std::vector<Pronunciation> found;
  const auto id = data_->words.find(word);
  for (std::size_t entry = id ? data_->last_entry[*id] : 0; entry != 0; entry = data_->entries[entry - 1].earlier)
    if (Pronunciation said = data_->read(data_->entries[entry - 1]); !said.stresses().empty())
      found.insert(found.begin(), std::move(said));
  const auto names_letters = [&](const Pronunciation& said) { return is_spelled_out(word, said); };
  if (found.size() > 1 && !std::ranges::all_of(found, names_letters)) std::erase_if(found, names_letters);
  return found;
}

}  // namespace maxorder
