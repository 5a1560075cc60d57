#include "maxorder/request/explain.hpp"

#include <cmath>

#include "maxorder/inference/totals.hpp"
#include "maxorder/support/error.hpp"
#include "src/inference/countable.hpp"
#include "src/inference/rejection.hpp"
#include "src/support/job.hpp"

namespace maxorder {
namespace {

constexpr int longest_suggestion = 2000;
constexpr std::size_t lengths_to_try = 12;
constexpr double tokens_to_try = 200'000;

/// The value nearest to `fails`, on the way to `last`, that `works`. It takes ever longer strides, and then halves.
std::optional<int> nearest(int fails, int last, const std::function<bool(int)>& works) {
  const int direction = last < fails ? -1 : 1;
  int holds = last + direction;
  for (int stride = 1; std::abs(holds - fails) > 1; stride *= 2) {
    const int tried = fails + direction * std::min(stride, std::abs(holds - fails) / 2);
    (works(tried) ? holds : fails) = tried;
  }
  return holds == last + direction ? std::nullopt : std::optional(holds);
}

/// The whole sequence is no run of the corpus, however short.
class Novel : public Condition {
 public:
  explicit Novel(CopyFinder finder) : finder_(std::move(finder)) {}
  Wording::Part name() const override { return "the wish for a new sequence"; }
  bool holds(std::span<const Token> sequence) const override {
    return finder_.longest_copy(sequence) < sequence.size();
  }

 private:
  CopyFinder finder_;
};

std::optional<bool> has_mass_on(const Automaton& automaton, const Rung& rung) {
  const Screen screen(automaton, rung.checked);
  if (screen.tally().empty() && (!screen.is_needed() || rung.checked.needs_search())) {
    if (std::isinf(log_mass(automaton, Plan(automaton.vocabulary(), rung.followed)))) return false;
    return screen.is_needed() ? std::nullopt : std::optional(true);
  }
  const Rejection rejection(automaton, rung);
  if (rejection.is_refuted()) return false;
  return rejection.tokens_a_sample(tokens_to_try, /*enough=*/1) ? std::optional(true) : std::nullopt;
}

class Inquiry {
 public:
  Inquiry(const Request& resolved, const Judge& judge) : request_(resolved), judge_(judge) {}

  /// Leaves out one clause after another, for good if the rest still clash.
  std::vector<Wording> clash() {
    Request rest = request_;
    for (std::size_t i = rest.clauses.size(); i-- > 0;) {
      Request fewer = rest;
      fewer.clauses.erase(fewer.clauses.begin() + static_cast<std::ptrdiff_t>(i));
      if (works(fewer) == false) rest = std::move(fewer);
    }
    std::vector<Wording> names = mapped(rest.clauses, &Clause::name);
    const std::optional<int> max_order = std::exchange(rest.options.max_order, std::nullopt);
    if (max_order && works(rest) != false) names.push_back({Setting{"max-order", std::to_string(*max_order)}});
    return names;
  }

  bool opens_nowhere() {
    if (request_.options.start == Anchor::anywhere) return false;
    const Unary unary = request_.build().constraints.unary;
    const Corpus& corpus = request_.corpus;
    const std::span<const Token> tokens = corpus.tokens();
    std::vector<TokenWeights> opening;
    while (std::ssize(opening) < std::min(request_.options.order, unary.min_length()))
      opening.push_back(unary.at(static_cast<int>(opening.size())));
    const auto allows = [](const TokenWeights& weights, Token token) { return weights(token) > 0; };
    for (const Corpus::File& file : corpus.files())
      for (std::size_t i = file.begin; i < file.end && file.weight > 0; ++i)
        if ((corpus.marks()[i] & Mark::start_boundary) != 0 &&
            std::ranges::equal(opening, tokens.subspan(i, std::min(opening.size(), file.end - i)), allows))
          return false;
    return std::ranges::any_of(opening, [](const TokenWeights& weights) { return weights.otherwise == 0; });
  }

  bool cannot_recombine() {
    Request bare{request_.corpus, request_.options, 1, longest_tried()};
    bare.options.max_order.reset();
    return works(novel(bare)) == false && works(bare) == true;
  }

  std::optional<int> other_length() try {
    Request changed = request_;
    const int shortest = std::exchange(changed.min_length, 1);
    const int longest = std::exchange(changed.max_length, longest_tried());
    const Problem problem = changed.build();
    std::vector<int> lengths = possible_lengths(problem.automaton, problem.constraints);
    const auto distance = [&](int length) { return std::max(shortest - length, length - longest); };
    // A sequence that is no longer than one step of the model is a run of the corpus.
    std::erase_if(lengths, [&](int length) { return distance(length) <= 0 || length <= request_.options.order + 1; });
    std::ranges::stable_sort(lengths, {}, distance);
    lengths.resize(std::min(lengths.size(), lengths_to_try));
    for (const int length : lengths)
      if (helps([&](Request& other) { other.min_length = other.max_length = length; })) return length;
    return std::nullopt;
  } catch (const Error&) {
    checkpoint();
    return std::nullopt;
  }

  int longest_tried() const {
    return std::max(std::min(2 * request_.max_length + 20, longest_suggestion), request_.max_length);
  }

  static Request novel(Request request) {
    Constraints& own = request.clauses.emplace_back(Clause{{}, Unary(1)}).constraints;
    own.others.push_back(std::make_shared<Novel>(request.corpus.finder()));
    return request;
  }

  /// Whether a change is worth advising.
  bool helps(const auto& change) {
    Request changed = novel(request_);
    change(changed);
    return works(changed) == true;
  }

  std::optional<bool> works(const Request& request) try { return judge_(request.build()); } catch (const Error&) {
    checkpoint();
    return std::nullopt;  // the changed request is past a limit, or has a position out of range
  }

 private:
  const Request& request_;
  const Judge& judge_;
};

}  // namespace

std::optional<bool> has_mass(const Problem& problem) {
  const Ladder ladder(problem.automaton, problem.constraints);
  const std::optional<bool> known = has_mass_on(problem.automaton, ladder.rung(0));
  if (known || ladder.size() == 1 || !ladder.reaches_whole()) return known;
  return has_mass_on(problem.automaton, ladder.whole_or_first());
}

Explanation explain(const Request& request, const Judge& judge) {
  const Request resolved = request.resolved();
  const AutomatonOptions& given = request.options;
  Inquiry inquiry(resolved, judge);
  const auto helps_with = [&](auto option, auto value) {
    return given.*option != value && inquiry.helps([&](Request& changed) { changed.options.*option = value; });
  };
  const auto max_order_helps = [&](std::optional<int> value) {
    return helps_with(&AutomatonOptions::max_order, value);
  };
  const auto order_helps = [&](int order) {
    return inquiry.helps([&](Request& other) { other.options.order = order, other.options.highest_order = 0; });
  };

  Explanation found;
  found.culprits = inquiry.clash();
  for (const Wording& name : found.culprits) found.clash.push_back(name.text());
  found.opens_nowhere = inquiry.opens_nowhere();
  found.length = inquiry.other_length();
  if (given.max_order && max_order_helps(std::nullopt)) {
    const int most = std::max(std::min(resolved.max_length, longest_run), *given.max_order);
    found.max_order = nearest(*given.max_order, most, max_order_helps);
    found.without_max_order = !found.max_order;
  }
  found.order = nearest(given.order, 1, order_helps);
  found.start_anywhere = helps_with(&AutomatonOptions::start, Anchor::anywhere);
  found.end_anywhere = helps_with(&AutomatonOptions::end, Anchor::anywhere);
  found.cannot_recombine = !found.length && !found.max_order && inquiry.cannot_recombine();
  return found;
}

}  // namespace maxorder
