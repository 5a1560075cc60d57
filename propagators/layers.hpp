#pragma once

#include <memory>
#include <vector>

#include "propagators/domains.hpp"
#include "propagators/state_set.hpp"

namespace maxorder {

/// What a space believes of each position: the states that can stand there. The sets may be out of date, which is
/// sound, since they are only ever too large. Immutable, so that clones share it.
class Layers {
 public:
  using Ref = std::shared_ptr<const Layers>;

  /// A quick revision takes in the domains that have halved, and passes on the large changes. A thorough one leaves
  /// only what lies on a solution.
  enum class Effort { quick, thorough };

  struct Revised {
    Ref layers;        ///< Null if no solution is left.
    std::size_t work;  ///< In states visited.
  };

  Layers(const Automaton& automaton, std::size_t length);

  const Automaton& automaton() const { return *automaton_; }
  /// The states that can stand before that many more tokens.
  const StateSet& before(int tokens) const { return *at_.end()[-1 - tokens].states; }
  /// The work of one step between each two layers of the rest.
  std::size_t work(const Views& x) const;

  bool is_revised() const { return support_ != Support::none; }
  bool is_stale(const Views& x, Effort effort) const;
  /// Brings the domains and the layers into line. `x` is what follows an assigned prefix, which leads to `state`.
  Revised revise(Gecode::Space& home, const Views& x, State state, Effort effort) const;

 private:
  class Revision;

  struct Layer {
    StateSet::Ref states;  // after this many tokens
    unsigned int tokens;   // how many values the last of those had when it was last looked at

    bool is_behind(View x, bool thorough) const { return x.size() <= (thorough ? tokens - 1 : tokens / 2); }
  };
  /// What is known of the states in the layers.
  enum class Support {
    none,
    leads_on,  ///< Each had a way to finish, which is all that search from the left needs.
    stale,     ///< Each had a way from the start too.
    exact,     ///< Each lies on a solution within the domains that were last seen.
  };

  Layers(const Layers& other);
  std::size_t position(const Views& x) const { return at_.size() - 1 - static_cast<std::size_t>(x.size()); }
  // These pay only if the layers are revised again. So they are made on demand, once for all spaces.
  const Layers& with_forward_support() const;
  const Layers& with_own_circuits(std::size_t& work) const;

  std::shared_ptr<const Automaton> automaton_;
  std::vector<Layer> at_;
  std::size_t first_ = 0;  // the layers before it lie behind the prefix
  Support support_ = Support::none;
  Lazy<std::unique_ptr<const Layers>> improved_;
};

}  // namespace maxorder
