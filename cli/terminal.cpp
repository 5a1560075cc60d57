#include "cli/terminal.hpp"

#include <array>
#include <atomic>
#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <fmt/format.h>
#include <mutex>
#include <poll.h>
#include <unistd.h>
#include <utility>

#include "maxorder/support/error.hpp"

namespace maxorder::cli {
namespace {

using Seconds = std::chrono::duration<double>;

/// How long the library gets to stop by itself, which leaves no file half written. Reading a pipe, for one, cannot
/// stop.
constexpr Seconds grace(0.2);

struct Screen {
  bool prints_here = isatty(STDOUT_FILENO) != 0;
  std::mutex mutex;
  bool has_bar = false;
  std::atomic<const char*> activity = "working";
  std::atomic<std::uint64_t> done = 0;
  std::atomic<std::uint64_t> total = 0;

  void erase_bar() {
    if (std::exchange(has_bar, false)) std::fputs("\r\033[K", stderr);
  }

  void draw_bar(Seconds elapsed) {
    constexpr std::size_t width = 24;
    std::string bar;
    if (const auto whole = static_cast<double>(total); whole > 0) {
      const double share = std::min(static_cast<double>(done) / whole, 1.0);
      bar = fmt::format(" [{:{}}] {:3.0f}%", std::string(static_cast<std::size_t>(share * width), '#'), width,
                        100 * share);
    }
    fmt::print(stderr, "\r{}{} {:.0f} s\033[K", activity.load(), bar, elapsed.count());
    has_bar = true;
  }
};

Screen screen;

void check_written(bool written) {
  if (!written) throw LimitError("cannot write the output: " + std::generic_category().message(errno));
}

/// Says whether the time passed without a request to stop.
bool waits(const std::stop_token& stop, Seconds time) {
  constexpr Seconds longest(1e9);  // the clock counts nanoseconds
  std::mutex mutex;
  std::unique_lock lock(mutex);
  return !std::condition_variable_any().wait_for(lock, stop, std::min(time, longest),
                                                 [&] { return stop.stop_requested(); });
}

/// Standard error may be as blocked as standard output is.
[[noreturn]] void give_up(const std::string& last_words) {
  static std::mutex once;
  once.lock();
  if (pollfd error{STDERR_FILENO, POLLOUT, 0}; poll(&error, 1, 0) > 0) std::fputs(last_words.c_str(), stderr);
  std::_Exit(static_cast<int>(Status::limit));
}

/// Keeps results coming and the bar moving. Past the limit it ends the process between two lines.
void watch(const std::stop_token& stop, Seconds limit, const std::string& last_words, bool shows_bar) {
  const auto began = std::chrono::steady_clock::now();
  for (bool goes_on = true; goes_on;) {
    goes_on = waits(stop, Seconds(0.05));
    const std::scoped_lock lock(screen.mutex);
    std::fflush(stdout);
    const Seconds elapsed = std::chrono::steady_clock::now() - began;
    screen.erase_bar();
    if (goes_on && elapsed >= limit + grace) give_up(last_words);
    if (goes_on && shows_bar && elapsed > Seconds(1)) screen.draw_bar(elapsed);
  }
}

/// Ends the process if `watch` cannot, because nothing reads the output.
void back_up(const std::stop_token& stop, Seconds limit, const std::string& last_words) {
  if (waits(stop, limit + 2 * grace)) give_up(last_words);
}

}  // namespace

void print(std::string_view lines) {
  const std::scoped_lock lock(screen.mutex);
  if (screen.prints_here) screen.erase_bar();
  check_written(std::fwrite(lines.data(), 1, lines.size(), stdout) == lines.size());
}

void flush() { check_written(std::fflush(stdout) == 0 && std::ferror(stdout) == 0); }

void tell(const std::string& lines) {
  const std::scoped_lock lock(screen.mutex);
  screen.erase_bar();
  std::fflush(stdout);
  std::fputs(lines.c_str(), stderr);
}

bool has_colour() {
  const char* refusal = std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return screen.prints_here && (refusal == nullptr || *refusal == '\0');
}

void progress(const char* activity, std::uint64_t done, std::uint64_t total) {
  screen.activity.store(activity, std::memory_order_relaxed);
  screen.done.store(done, std::memory_order_relaxed);
  screen.total.store(total, std::memory_order_relaxed);
}

Monitor::Monitor(double time_limit, const std::string& last_words) {
  static std::array<char, 1 << 16> buffer;
  if (!screen.prints_here) std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size());
  const bool shows_bar = isatty(STDERR_FILENO) != 0;
  if (std::isfinite(time_limit)) back_up_ = std::jthread(back_up, Seconds(time_limit), last_words);
  if (std::isfinite(time_limit) || shows_bar) watch_ = std::jthread(watch, Seconds(time_limit), last_words, shows_bar);
}

}  // namespace maxorder::cli
