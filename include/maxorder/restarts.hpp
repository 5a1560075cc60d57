#pragma once

#include <functional>
#include <gecode/int.hh>
#include <gecode/search.hh>
#include <memory>

namespace maxorder {

/// What `Restarts` does, for a space of any type.
class RestartEngine {
 public:
  using Variables = std::function<Gecode::IntVarArgs(const Gecode::Space&)>;

  RestartEngine(Gecode::Space& model, Variables tokens, const Gecode::Search::Options& options);
  RestartEngine(RestartEngine&& other) noexcept;
  ~RestartEngine();

  /// Whether the options' `stop` ended the last call of `next`.
  bool stopped() const;
  Gecode::Search::Statistics statistics() const;

 protected:
  std::unique_ptr<Gecode::Space> next_space();

 private:
  class Runs;
  std::unique_ptr<Runs> runs_;
};

/// A search in which each solution starts from the root with fresh draws, and no sequence comes twice. It is complete.
///
///     maxorder::Restarts search(model, &Sentence::x);
///     while (const std::unique_ptr<Sentence> solution = search.next()) { ... }
///
/// It runs Gecode's `RBS`, with Luby's cutoffs and no-goods. A model's own `constrain` is honoured, so a model that
/// minimises gives ever better solutions.
template <class Model>
class Restarts : public RestartEngine {
 public:
  /// `tokens` is a member of the model, or a function that gives the variables in which solutions must differ. Of the
  /// options, `cutoff`, `nogoods_limit` and `clone` are not read.
  Restarts(Model& model, auto tokens, const Gecode::Search::Options& options = {})
      : RestartEngine(
            model,
            [tokens](const Gecode::Space& space) {
              return Gecode::IntVarArgs(std::invoke(tokens, static_cast<const Model&>(space)));
            },
            options) {}

  /// Null if there are no more, or if the search was stopped.
  std::unique_ptr<Model> next() { return std::unique_ptr<Model>(static_cast<Model*>(next_space().release())); }
};

}  // namespace maxorder
