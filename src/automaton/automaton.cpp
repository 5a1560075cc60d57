#include "maxorder/automaton/automaton.hpp"

#include <cmath>
#include <fmt/format.h>

#include "maxorder/automaton/layout.hpp"
#include "maxorder/support/error.hpp"
#include "maxorder/support/wide.hpp"

namespace maxorder {
namespace {

void check_size(std::string_view what, long size) {
  if (size < 1) throw InputError(fmt::format("{} must be at least 1", what));
  if (size > longest_run) throw LimitError(fmt::format("{} is {}, and the limit is {}", what, size, longest_run));
}

}  // namespace

void check(const AutomatonOptions& options, const Vocabulary& vocabulary) {
  check_size("the order", options.order);
  if (options.max_order) check_size("the max order", *options.max_order);
  if (options.highest_order != 0) check_size("the highest order", options.highest_order);
  if (!(options.min_count > 0)) throw InputError("the least count of a context must be above 0");
  if (!options.keys.empty() && options.keys.size() != vocabulary.size()) throw InputError("keys need one flag a token");
  if (options.tracked_copy != 0) check_size("the length of the required copy", options.tracked_copy);
  for (const Sequence& phrase : options.forbidden) {
    check_size("the length of a forbidden phrase", std::ssize(phrase));
    for (const Token token : phrase) vocabulary.check(token);
  }
}

struct Automaton::Data {
  Data(Corpus source, AutomatonOptions settings)
      : corpus(std::move(source)), options(std::move(settings)), proofreader(corpus, options.max_order) {
    check(options, corpus.vocabulary());
    lay_out(Trie(corpus, options), options, states, circuit);
  }

  Corpus corpus;
  AutomatonOptions options;
  Proofreader proofreader;
  States states;
  Circuit circuit;
};

Automaton::Automaton(const Corpus& corpus, const AutomatonOptions& options)
    : data_(std::make_shared<Data>(corpus, options)), states_(&data_->states) {}

const Corpus& Automaton::corpus() const { return data_->corpus; }

const AutomatonOptions& Automaton::options() const { return data_->options; }

const Proofreader& Automaton::proofreader() const { return data_->proofreader; }

const Circuit& Automaton::circuit() const { return data_->circuit; }

std::vector<State> Automaton::successors(State state) const {
  std::vector<State> targets = states_->targets(state);
  std::erase_if(targets, [&](State target) { return !states_->is_live(target); });
  return targets;
}

bool Automaton::accepts(std::span<const Token> sequence) const { return std::isfinite(log_weight(sequence)); }

double Automaton::log_weight(std::span<const Token> sequence) const {
  State state = start();
  Wide weight = 1;
  for (const Token token : sequence) {
    const auto target = next(state, token);
    if (!target) return Wide().log();
    state = *target;
    weight = weight * probability(state);
  }
  return (weight * ending(state)).log();
}

}  // namespace maxorder
