#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace maxorder {

/// Durations count in these parts of a quarter note, which hold thirty-second notes and triplets.
inline constexpr int ticks_a_quarter = 24;

struct Note {
  std::optional<int> pitch;  ///< As in MIDI, where 60 is C4. Nothing for a rest.
  int ticks = 0;

  double quarters() const { return static_cast<double>(ticks) / ticks_a_quarter; }
  /// Such as "F#4:0.5" or "r:1", in quarter notes.
  std::string name() const;
  auto operator<=>(const Note&) const = default;
};

/// From "F#4", "Bb3" or a MIDI number.
int parse_pitch(std::string_view text);

struct TimeSignature {
  int beats = 4;
  int unit = 4;

  /// From "6/8".
  static TimeSignature parse(std::string_view text);
  bool is_valid() const;
  int bar_ticks() const { return beats * 4 * ticks_a_quarter / unit; }
  auto operator<=>(const TimeSignature&) const = default;
};

struct Key {
  int sharps = 0;  ///< Negative for flats.
  bool is_minor = false;

  /// From "D", "Bb" or "F#m".
  static Key parse(std::string_view text);
  std::string name() const;
  /// A pitch class: 0 is C.
  int tonic() const { return ((7 * sharps + (is_minor ? 9 : 0)) % 12 + 12) % 12; }
  bool holds(int pitch) const { return ((7 * pitch + 1 - sharps) % 12 + 12) % 12 < 7; }
  auto operator<=>(const Key&) const = default;
};

/// One voice.
struct Tune {
  std::string name;
  std::vector<Note> notes;
  TimeSignature time = {};
  std::optional<Key> key = {};
  int lead_in = 0;  ///< The ticks of silence before the first note.
};

/// In ABC notation.
std::string to_abc(const Tune& tune, int number = 1);

/// The top voice of a track of a standard MIDI file, without drums. Tracks count from 1; by default it is the first
/// that has notes. Throws InputError, with `name` and the cause, on a file that cannot be read.
Tune read_midi(std::string_view bytes, const std::string& name, std::optional<int> track = {});

/// How many tracks have notes, without drums.
int count_voices(std::string_view bytes);

/// The bytes of a standard MIDI file.
std::string to_midi(const Tune& tune);

}  // namespace maxorder
