#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <thread>

namespace maxorder::cli {

enum class Status { done = 0, no_solution = 1, bad_input = 2, limit = 3 };

/// Writes results, in whole lines. Throws LimitError if they cannot be written.
void print(std::string_view lines);
void flush();

/// Writes whole lines to standard error.
void tell(const std::string& lines);

/// Whether results go to a terminal that wants colour.
bool has_colour();

/// A `Progress`, for the bar.
void progress(const char* activity, std::uint64_t done, std::uint64_t total);

/// While it lives, shows progress on a terminal after the first second, and ends the process with `last_words` if the
/// library has not stopped soon after the time limit.
class Monitor {
 public:
  Monitor(double time_limit, const std::string& last_words);

 private:
  std::jthread back_up_;
  std::jthread watch_;
};

}  // namespace maxorder::cli
