#pragma once

#include <span>

#include "maxorder/automaton/model.hpp"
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
};

/// A constraint that checks, plans and posts itself. `holds` is enough to define one: the sampler then rejects what
/// breaks it, and search fails there. The rest makes it faster, or lets it be counted. Threads share it.
class Condition {
 public:
  virtual ~Condition() = default;

  /// What errors call it.
  virtual Wording::Part name() const = 0;
  virtual bool holds(std::span<const Token> sequence) const = 0;
  /// Whether so few samples meet it that only search should try.
  virtual bool needs_search() const { return false; }

  /// False only if no sequence of at least `length` tokens that starts so meets it. Shorter prefixes have passed.
  virtual bool may_go_on(std::span<const Token> /*prefix*/, std::size_t /*length*/) const { return true; }
  /// Tokens that cannot come next.
  virtual Sequence rules_out(std::span<const Token> /*prefix*/) const { return {}; }

  /// May put no-goods, weights or acceptors in its place, which messages follow exactly. Says whether it has.
  virtual bool plan(Blueprint& /*blueprint*/) const { return false; }
  /// May post propagators in its place. Says whether it has.
  virtual bool post(const Posting& /*posting*/) const { return false; }
};

using Conditions = std::vector<std::shared_ptr<const Condition>>;

}  // namespace maxorder
