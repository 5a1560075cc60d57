#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>

#include "maxorder/support/error.hpp"

namespace maxorder {

/// Told what a long job is at, and how many of its steps are done. A `total` of 0 is unknown.
using Progress = std::function<void(const char* activity, std::uint64_t done, std::uint64_t total)>;

/// The limits of a job, and its ways to tell how it is doing. What is left out is as in the context around it.
struct Context {
  /// A budget of its own, for the large arrays that the job makes. Otherwise it shares that of `set_memory_limit`.
  std::optional<double> megabytes = {};
  /// After so many seconds, or once a stop is requested, the job throws `Stopped`. All that it used stays usable.
  std::optional<double> time_limit = {};
  std::stop_token stop = {};
  std::optional<int> threads = {};
  /// These two are called by one of the job's threads at a time. A note is something to know that is no error.
  Progress progress = {};
  std::function<void(const Wording&)> note = {};

  /// Does the work. Every call of the library inside it honours this context.
  void run(const std::function<void()>& work) const;
};

}  // namespace maxorder
