#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <thread>

namespace maxorder::cli {

/// Writes results, in whole lines. Throws LimitError if they cannot be written.
void print(std::string_view lines);
void flush();

/// Writes a line to standard error.
void note(std::string_view message);

/// Whether results go to a terminal that wants colour.
bool has_colour();

/// Says what is under way. `activity` must last, and a `total` of 0 is unknown.
void progress(const char* activity, std::uint64_t done = 0, std::uint64_t total = 0);

/// While it lives, shows progress on a terminal after the first second, and ends the process at the time limit.
class Monitor {
 public:
  explicit Monitor(std::optional<double> time_limit);

 private:
  std::jthread back_up_;
  std::jthread watch_;
};

}  // namespace maxorder::cli
