#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "maxorder/models/melody/tune.hpp"

namespace maxorder {

/// The top voice of a track of a standard MIDI file, without drums. Tracks count from 1; by default it is the first
/// that has notes. Throws InputError, with `name` and the cause, on a file that cannot be read.
Tune read_midi(std::string_view bytes, const std::string& name, std::optional<int> track = {});

/// How many tracks have notes, without drums.
int count_voices(std::string_view bytes);

/// The bytes of a standard MIDI file.
std::string to_midi(const Tune& tune);

}  // namespace maxorder
