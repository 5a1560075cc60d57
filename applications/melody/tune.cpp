#include "maxorder/applications/tune.hpp"

#include <bit>
#include <fmt/format.h>
#include <numeric>
#include <set>

#include "src/support/refuse.hpp"
#include "src/support/values.hpp"

namespace maxorder {
namespace {

/// A note's spelling is its place on the line of fifths, where F is -1, C is 0 and F sharp is 6.
constexpr std::string_view letters = "FCGDAEB";

int modulo(int value, int base) { return (value % base + base) % base; }
char letter_of(int fifths) { return letters[static_cast<std::size_t>(modulo(fifths + 1, 7))]; }
int accidental_of(int fifths) { return (fifths + 1 - modulo(fifths + 1, 7)) / 7; }

/// The spelling of a pitch that is nearest to a key signature.
int fifths_of(int pitch, int sharps) { return modulo(7 * pitch - sharps + 3, 12) + sharps - 3; }

std::string spelt(int fifths) {
  const int accidental = accidental_of(fifths);
  return fmt::format("{}{}", letter_of(fifths),
                     std::string(static_cast<std::size_t>(std::abs(accidental)), accidental > 0 ? '#' : 'b'));
}

/// Takes a letter and its accidental off the front.
std::optional<int> take_fifths(std::string_view& text) {
  const std::size_t letter = text.empty() ? std::string_view::npos : letters.find(static_cast<char>(text[0] & ~0x20));
  if (letter == std::string_view::npos) return std::nullopt;
  const int accidental = text.substr(1, 1) == "#" ? 1 : text.substr(1, 1) == "b" ? -1 : 0;
  text.remove_prefix(accidental == 0 ? 1 : 2);
  return static_cast<int>(letter) - 1 + 7 * accidental;
}

std::optional<int> small_number(std::string_view text) { return parse_number<std::int8_t>(text); }

/// `altered` holds the letters that have had an accidental in this bar.
std::string abc_pitch(int pitch, const Key& key, std::set<char>& altered) {
  const int fifths = fifths_of(pitch, key.sharps);
  const int accidental = accidental_of(fifths);
  std::string text;
  // Programs differ on how far an accidental reaches, so once a letter has had one, it always gets one.
  if (!key.holds(pitch) || altered.contains(letter_of(fifths))) {
    altered.insert(letter_of(fifths));
    text =
        accidental == 0 ? "=" : std::string(static_cast<std::size_t>(std::abs(accidental)), accidental > 0 ? '^' : '_');
  }
  const int octave = (pitch - accidental + 12) / 12 - 2;
  text += static_cast<char>(letter_of(fifths) | (octave > 4 ? 0x20 : 0));
  return text.append(static_cast<std::size_t>(octave > 4 ? octave - 5 : 4 - octave), octave > 4 ? '\'' : ',');
}

/// In eighth notes.
std::string abc_length(int ticks) {
  constexpr int unit = ticks_a_quarter / 2;
  const int common = std::gcd(ticks, unit);
  return fmt::format("{}{}", ticks == common ? "" : std::to_string(ticks / common),
                     common == unit ? "" : fmt::format("/{}", unit / common));
}

}  // namespace

std::string Note::name() const {
  return fmt::format("{}:{:.4g}", pitch ? fmt::format("{}{}", spelt(fifths_of(*pitch, 0)), *pitch / 12 - 1) : "r",
                     quarters());
}

int parse_pitch(std::string_view text) {
  std::string_view rest = text;
  const std::optional<int> fifths = take_fifths(rest);
  std::optional<int> pitch = small_number(rest);
  if (fifths && pitch)
    pitch = 12 * (*pitch + 1) + modulo(7 * (*fifths - 7 * accidental_of(*fifths)), 12) + accidental_of(*fifths);
  if (!pitch || *pitch < 0 || *pitch > 127) refuse("'{}' is not a pitch such as F#4, Bb3 or 60", text);
  return *pitch;
}

bool TimeSignature::is_valid() const {
  return beats >= 1 && beats <= 64 && unit <= 32 && std::has_single_bit(static_cast<unsigned>(unit)) && unit > 0;
}

TimeSignature TimeSignature::parse(std::string_view text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const TimeSignature time{small_number(text.substr(0, slash)).value_or(0),
                           small_number(text.substr(std::min(slash + 1, text.size()))).value_or(0)};
  if (!time.is_valid()) refuse("'{}' is not a time signature such as 6/8", text);
  return time;
}

Key Key::parse(std::string_view text) {
  std::string_view rest = text;
  const std::optional<int> fifths = take_fifths(rest);
  const Key key{fifths.value_or(0) - (rest == "m" ? 3 : 0), rest == "m"};
  if (!fifths || (!rest.empty() && !key.is_minor) || std::abs(key.sharps) > 7)
    refuse("'{}' is not a key such as D, Bb or F#m", text);
  return key;
}

std::string Key::name() const { return is_minor ? spelt(sharps + 3) + 'm' : spelt(sharps); }

std::string to_abc(const Tune& tune, int number) {
  const Key key = tune.key.value_or(Key());
  const int bar = tune.time.bar_ticks();
  const int beam = tune.time.unit == 8 && tune.time.beats % 3 == 0 ? 3 * ticks_a_quarter / 2 : ticks_a_quarter;
  std::string text =
      fmt::format("X:{0}\nT:Tune {0}\nM:{1}/{2}\nL:1/8\nK:{3}\n", number, tune.time.beats, tune.time.unit, key.name());
  std::set<char> altered;
  for (int time = 0; const Note& note : tune.notes) {
    if (time > 0 && time % bar == 0) {
      text += time % (4 * bar) == 0 ? " |\n" : " | ";
      altered.clear();
    } else if (time > 0 && time % bar % beam == 0) {
      text += ' ';
    }
    (text += note.pitch ? abc_pitch(*note.pitch, key, altered) : "z") += abc_length(note.ticks);
    time += note.ticks;
  }
  return text += " |]\n";
}

}  // namespace maxorder
