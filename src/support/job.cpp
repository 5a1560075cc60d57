#include "src/support/job.hpp"

#include <algorithm>
#include <chrono>
#include <tbb/task_arena.h>

namespace maxorder {

struct Job {
  using Clock = std::chrono::steady_clock;

  bool is_late() const {
    return context.time_limit && std::chrono::duration<double>(Clock::now() - began).count() >= *context.time_limit;
  }

  const Context& context;
  Job* outer;
  std::shared_ptr<Account> account;
  Clock::time_point began = Clock::now();
  std::recursive_mutex telling = {};
};

namespace {

constexpr double most_megabytes = 1e12;

/// The innermost job that passes a test, or null.
Job* innermost(const auto& passes) {
  Job* job = current_job;
  while (job != nullptr && !passes(*job)) job = job->outer;
  return job;
}

const Job* stopped_job() {
  return innermost([](const Job& job) { return job.context.stop.stop_requested() || job.is_late(); });
}

void tell(auto Context::* callback, const auto&... arguments) {
  Job* job = innermost([&](const Job& outer) { return outer.context.*callback != nullptr; });
  if (job == nullptr) return;
  const std::scoped_lock lock(job->telling);
  (job->context.*callback)(arguments...);
}

}  // namespace

std::shared_ptr<Account> own_account() { return current_job != nullptr ? current_job->account : nullptr; }

void Context::run(const std::function<void()>& work) const {
  Job job{*this, current_job, own_account()};
  if (megabytes) {
    job.account = std::make_shared<Account>();
    job.account->limit = static_cast<std::size_t>(std::clamp(*megabytes, 0.0, most_megabytes) * (1 << 20));
  }
  const auto as_job = [&] {
    const Scoped joined(current_job, &job);
    work();
  };
  if (threads)
    tbb::task_arena(std::clamp(*threads, 1, tbb::this_task_arena::max_concurrency())).execute(as_job);
  else
    as_job();
}

bool has_time_limit() {
  return innermost([](const Job& job) { return job.context.time_limit; }) != nullptr;
}
bool must_stop() { return stopped_job() != nullptr; }

void checkpoint() {
  const Job* job = stopped_job();
  if (job == nullptr || is_uninterruptible) return;
  throw job->is_late() ? Stopped(job->context.time_limit.value_or(0)) : Stopped();
}

void checkpoint(const char* activity, std::uint64_t done, std::uint64_t total) {
  tell(&Context::progress, activity, done, total);
  checkpoint();
}

std::unique_lock<std::timed_mutex> lock_unless_stopped(std::timed_mutex& mutex) {
  constexpr std::chrono::milliseconds between_checks(10);
  // By the system's clock, since the thread sanitizer does not see a lock that is timed by the steady one.
  while (!mutex.try_lock_until(std::chrono::system_clock::now() + between_checks)) checkpoint();
  return {mutex, std::adopt_lock};
}

void note(const Wording& wording) { tell(&Context::note, wording); }

}  // namespace maxorder
