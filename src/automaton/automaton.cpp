#include "maxorder/automaton/automaton.hpp"

#include <cmath>

#include "src/automaton/circuit.hpp"
#include "src/automaton/states.hpp"
#include "src/printing/proofreader.hpp"
#include "src/support/refuse.hpp"
#include "src/support/wide.hpp"

namespace maxorder {
namespace {

void check_size(std::string_view what, long size) {
  if (size < 1) refuse("{} must be at least 1", what);
  if (size > longest_run) refuse<LimitError>("{} is {}, and the limit is {}", what, size, longest_run);
}

}  // namespace

void check(const AutomatonOptions& options, const Vocabulary& vocabulary) {
  check_size("the order", options.order);
  if (options.max_order) check_size("the max order", *options.max_order);
  if (options.highest_order != 0) check_size("the highest order", options.highest_order);
  if (!(options.min_count > 0)) refuse("the least count of a context must be above 0");
  if (!options.keys.empty() && options.keys.size() != vocabulary.size()) refuse("keys need one flag a token");
  if (options.tracked_copy != 0) check_size("the length of the required copy", options.tracked_copy);
  for (const Sequence& phrase : options.forbidden) {
    check_size("the length of a forbidden phrase", std::ssize(phrase));
    for (const Token token : phrase) vocabulary.check(token);
  }
}

struct Automaton::Data {
  Proofreader proofreader;
  AutomatonOptions options;
  States states = {};
  std::shared_ptr<Circuit> circuit = std::make_shared<Circuit>();
};

Automaton::Automaton(const Corpus& corpus, const AutomatonOptions& options) : Automaton(Proofreader(corpus), options) {}

Automaton::Automaton(const Proofreader& shared, const AutomatonOptions& options) {
  check(options, shared.corpus().vocabulary());
  const auto data = std::make_shared<Data>(Data{shared.with_max_order(options.max_order), options});
  lay_out(Trie(shared.corpus(), options), options, data->states, *data->circuit);
  data_ = data;
}

std::optional<Automaton> Automaton::without(const std::vector<Sequence>& phrases) const {
  auto data = std::make_shared<Data>(*data_);
  std::ranges::copy(phrases, std::back_inserter(data->options.forbidden));
  check(data->options, vocabulary());
  std::optional<States> fewer = masked(states(), phrases);
  if (!fewer) return std::nullopt;
  data->states = std::move(*fewer);
  Automaton derived = *this;
  derived.data_ = std::move(data);
  return derived;
}

const Corpus& Automaton::corpus() const { return data_->proofreader.corpus(); }
const AutomatonOptions& Automaton::options() const { return data_->options; }
const Proofreader& Automaton::proofreader() const { return data_->proofreader; }
const States& Automaton::states() const { return data_->states; }
const Circuit& Automaton::circuit() const { return *data_->circuit; }

State Automaton::size() const { return states().size(); }
State Automaton::start() const { return states().root(); }
Token Automaton::symbol(State state) const { return states().symbol[state]; }
double Automaton::probability(State state) const { return states().probability(state); }
double Automaton::ending(State state) const { return states().ending(state); }

std::optional<State> Automaton::next(State state, Token token) const {
  const State target = states().follow(state, token);
  return states().is_live(target) ? std::optional(target) : std::nullopt;
}

std::vector<State> Automaton::successors(State state) const {
  std::vector<State> targets = states().targets(state);
  std::erase_if(targets, [&](State target) { return !states().is_live(target); });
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
