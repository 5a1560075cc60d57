#pragma once

#include <span>

#include "maxorder/automaton/model.hpp"
#include "maxorder/constraints/total.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder {

struct Constraints;

/// A problem that is being compiled.
struct Blueprint {
  const Model& model;
  const AutomatonOptions& options;  ///< Without any no-goods.
  std::vector<Sequence>& no_goods;
  Constraints& constraints;
  std::uint64_t effort;  ///< The steps that a condition may spend on finding no-goods.
};

/// Gecode's constraints on a whole sequence, for code that does not link to Gecode.
struct Posting {
  std::function<void()> distinct;
  std::function<void(const std::vector<int>& positions, const Rhymes& rhymes)> rhyme;
  std::function<void(int position, int other)> same;
};

/// What a condition has to do with totals, from which weights can be made that lead towards it.
struct Implied {
  std::vector<Total> totals = {};  ///< Every sequence that meets the condition meets these.
  bool is_all = false;             ///< Whether the reverse holds too, so that it can be counted.
  bool uses_tokens_up = false;     ///< Whether they say that each token comes at most once.
  std::vector<Total> likely = {};  ///< Most such sequences meet these, which is enough to guide search.
};

/// A constraint that checks, plans and posts itself. `holds` is enough to define one: the sampler then rejects what
/// breaks it, and search fails there. The rest makes it faster, or lets it be counted. Threads share it.
class Condition {
 public:
  virtual ~Condition() = default;

  /// What errors call it.
  virtual Wording::Part name() const = 0;
  virtual bool holds(std::span<const Token> sequence) const = 0;
  /// Whether so few samples meet it that search suits it better than rejection.
  virtual bool needs_search() const { return false; }
  /// Whether a token narrows the choice at a position far ahead, so that search must look that far.
  virtual bool reaches_ahead() const { return false; }

  /// False only if no sequence of at least `length` tokens that starts so meets it. Shorter prefixes have passed.
  virtual bool may_go_on(std::span<const Token> /*prefix*/, std::size_t /*length*/) const { return true; }
  /// Tokens that cannot come next.
  virtual Sequence rules_out(std::span<const Token> /*prefix*/) const { return {}; }

  /// For sequences of up to `longest` tokens.
  virtual Implied implies(const Vocabulary& /*vocabulary*/, int /*longest*/) const { return {}; }

  /// May put no-goods, weights, acceptors or totals in its place, which messages can follow. Says whether it has.
  virtual bool plan(Blueprint& /*blueprint*/) const { return false; }
  /// May post propagators in its place. Says whether it has.
  virtual bool post(const Posting& /*posting*/) const { return false; }
};

using Conditions = std::vector<std::shared_ptr<const Condition>>;

}  // namespace maxorder
