#pragma once

#include "maxorder/commands.hpp"
#include "src/corpus/files.hpp"
#include "src/support/job.hpp"

namespace maxorder::commands {

/// Hands results on, or keeps them if nothing receives them.
template <class Item>
struct Sink {
  void add(std::span<const Item> items) {
    if (receive) return receive(items);
    kept.insert(kept.end(), items.begin(), items.end());
  }
  void add(const Item& item) { add({&item, 1}); }

  const Receive<Item>& receive;
  std::vector<Item> kept = {};
};

/// Throws InputError if two of the request's files are standard input.
void check_inputs(const Request& request, bool reads_text = false);
/// `check_inputs`, and then `Request::resolved`.
Request prepared(const Request& request);
/// The same where rejection cannot answer, so that it is worth more to make no-goods of the cycles.
Request prepared_for_sums(const Request& request);
/// Knows every file that the request reads, which must not be overwritten.
Outputs outputs(const Request& request, bool prints = true);
/// The request's `text`, before and after it is decoded.
std::string given_bytes(const Request& request);
std::string decoded(const Request& request, std::string bytes);

std::vector<std::string> spell(const Vocabulary& vocabulary, std::span<const Token> tokens);

/// Why a prepared request has no solution, and what would have one. `work` names a poem or a tune, which has no length
/// to advise.
NoSolution why_not(const Request& request, std::string_view work = {});

/// Does the work, and explains if that finds no solution.
template <class Work>
auto explaining(const Request& request, const Work& work) try {
  return work();
} catch (const NoSolution&) {
  throw why_not(request);
}

/// The part of `check` for MIDI files.
Finding check_tune(const Request& request, std::string_view bytes, std::size_t min_chunk);

}  // namespace maxorder::commands
