// Until it has chosen a token, the brancher offers whole sequences from its proposer: the first alternative takes one,
// and the second remembers that it was tried. So even depth-first search gives a fresh draw for each solution.
//
// When the proposer has no more, or if there is none, it decides the length and then each token from the left, by the
// messages. The messages only order the values, so search is complete whatever has been learnt.

#include "propagators/branching/brancher.hpp"

#include "maxorder/propagators.hpp"
#include "propagators/branching/decision.hpp"
#include "propagators/branching/tried.hpp"
#include "propagators/max_order.hpp"
#include "propagators/trail.hpp"

namespace maxorder {
namespace {

using Kind = Decision::Kind;

/// What all clones share. They count their draws together, so that a restart does not repeat the last run.
struct Advice {
  std::shared_ptr<const Guide> guide;  // or else
  std::shared_ptr<Proposer> proposer;
  std::optional<std::uint64_t> seed;
  std::uint64_t stream = 0;
  std::atomic<std::uint64_t> draws = 0;

  /// An index by its mass, of which some must be above zero.
  std::size_t choose(std::vector<Wide> masses) {
    if (!seed) return index_of_greatest(masses);
    Random random = Random(*seed, draws++).for_attempt(stream);
    return pick(std::move(masses), random);
  }
};

/// Ends a dive at its first sequence, or after so many failures.
struct DiveStop : Gecode::Search::Stop {
  explicit DiveStop(unsigned long failures) : cutoff(failures) {}

  bool stop(const Gecode::Search::Statistics& statistics, const Gecode::Search::Options& /*options*/) override {
    return found || statistics.fail > cutoff || must_stop();
  }

  unsigned long cutoff;
  std::optional<Values> found;
};

/// What each clone has for itself.
struct Place {
  std::shared_ptr<Advice> advice;
  Tried tried = {};
  bool is_at_root = true;  // no token has been chosen
  std::optional<Trail> trail = {};
  int read = 0;              // by the trail
  DiveStop* dive = nullptr;  // if this space is part of one
};

class ByMessages : public Gecode::Brancher {
 public:
  ByMessages(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<Advice> advice)
      : Brancher(home), x_(home, x), own_{std::move(advice)} {
    home.notice(*this, Gecode::AP_DISPOSE);
  }
  ByMessages(Gecode::Space& home, ByMessages& other) : Brancher(home, other), open_(other.open_), own_(other.own_) {
    x_.update(home, other.x_);
  }

  Gecode::Actor* copy(Gecode::Space& home) override { return new (home) ByMessages(home, *this); }
  std::size_t dispose(Gecode::Space& home) override {
    home.ignore(*this, Gecode::AP_DISPOSE);
    std::destroy_at(&own_);
    return sizeof(*this);
  }

  bool status(const Gecode::Space& /*home*/) const override {
    while (open_ < x_.size() && x_[open_].assigned()) ++open_;
    return open_ < x_.size() || own_.dive != nullptr || (!own_.tried.empty() && own_.tried.contains(values()));
  }

  const Gecode::Choice* choice(Gecode::Space& home) override {
    if (open_ == x_.size()) {
      if (own_.dive != nullptr && !own_.tried.contains(values())) own_.dive->found = values();
      return new Decision(*this, Kind::dead_end);
    }
    Proposer* proposer = own_.advice->proposer.get();
    if (proposer != nullptr && own_.is_at_root) {
      auto [whole, is_refuted] = propose(home, *proposer);
      if (whole) return new Decision(*this, Kind::whole_sequence, 0, std::move(*whole));
      if (is_refuted) return new Decision(*this, Kind::dead_end);
      own_.trail.reset();  // the proposer may have better messages by now
    }
    if (proposer != nullptr && own_.dive == nullptr) proposer->count_node();
    const Uninterruptible inside_gecode;  // messages may be worked out again, in one of Gecode's threads
    if (!own_.trail) {
      const std::shared_ptr<const Guide> guide = proposer != nullptr ? proposer->guide() : own_.advice->guide;
      const int length = guide->plan().has_grid ? x_.size() : least_length();
      if (length < x_.size() && !x_[length].assigned()) return end_or_go_on(*guide, length);
      own_.trail.emplace(guide, length);
      own_.read = 0;
    }
    return new Decision(*this, Kind::token, open_, {next_token()});
  }

  const Gecode::Choice* choice(const Gecode::Space& /*home*/, Gecode::Archive& archive) override {
    return Decision::read(*this, archive);
  }

  Gecode::ExecStatus commit(Gecode::Space& home, const Gecode::Choice& choice, unsigned int alternative) override {
    const auto& decision = static_cast<const Decision&>(choice);
    if (decision.kind == Kind::dead_end) return Gecode::ES_FAILED;
    own_.is_at_root = own_.is_at_root && alternative > 0;
    if (decision.affirms(alternative)) {
      for (int i = decision.position; const int value : decision.values) GECODE_ME_CHECK(x_[i++].eq(home, value));
    } else if (decision.kind == Kind::whole_sequence) {
      // A recomputed space may have pruned more than the first, and be past this brancher already.
      if (x_.assigned() && values() == decision.values) return Gecode::ES_FAILED;
      const Uninterruptible inside_gecode;
      own_.tried.add(decision.values);
    } else {
      GECODE_ME_CHECK(x_[decision.position].nq(home, decision.values[0]));
    }
    return Gecode::ES_OK;
  }

  /// As with Gecode's own branchers, the last alternative needs none.
  Gecode::NGL* ngl(Gecode::Space& home, const Gecode::Choice& choice, unsigned int alternative) const override {
    const auto& decision = static_cast<const Decision&>(choice);
    if (alternative + 1 == decision.alternatives()) return nullptr;
    if (decision.kind == Kind::whole_sequence) return new (home) SequenceLiteral(home, x_, decision.values);
    const View variable = x_[decision.position];
    if (decision.affirms(0)) return new (home) Gecode::Int::Branch::EqNGL<View>(home, variable, decision.values[0]);
    return new (home) Gecode::Int::Branch::NqNGL<View>(home, variable, decision.values[0]);
  }

  void print(const Gecode::Space& /*home*/, const Gecode::Choice& choice, unsigned int alternative,
             std::ostream& out) const override {
    const auto& decision = static_cast<const Decision&>(choice);
    if (decision.kind == Kind::dead_end) return void(out << "dead end");
    out << (decision.kind == Kind::whole_sequence ? "var" : "var[" + std::to_string(decision.position) + "]")
        << (decision.affirms(alternative) ? " =" : " !=");
    for (const int value : decision.values) out << ' ' << value;
  }

  /// Those of this kind in a space.
  static std::vector<ByMessages*> all_in(const Gecode::Space& space) {
    std::vector<ByMessages*> found;
    for (Gecode::Branchers each(space, Gecode::BrancherGroup::all); each(); ++each)
      if (const auto* brancher = dynamic_cast<const ByMessages*>(&each.brancher()))
        found.push_back(const_cast<ByMessages*>(brancher));
    return found;
  }

 private:
  Values values() const { return mapped(x_, &View::val); }

  int least_length() const {
    return static_cast<int>(std::ranges::find_if(x_, [](View variable) { return variable.min() < 0; }) - x_.begin());
  }

  const Decision* end_or_go_on(const Guide& guide, int length) const {
    std::vector<Wide> masses(2);
    for (std::size_t start = 0; const Wide mass : guide.masses()) {
      const int own = guide.plan().starts[start++].length;
      if (own < length || own > x_.size() || x_[own - 1].max() < 0) continue;
      Wide& sum = masses[own == length ? 0 : 1];
      sum = guide.add(sum, mass);
    }
    const bool ends = masses[1] == 0 || own_.advice->choose(std::move(masses)) == 0;
    return new Decision(*this, ends ? Kind::token : Kind::other_token, length, {x_[length].min()});
  }

  Token next_token() {
    while (own_.read < open_) own_.trail->read(x_[own_.read++].val());
    const std::vector<Cursor::Option> options = own_.trail->values();
    Membership in_domain(x_[open_]);
    std::vector<Wide> masses = mapped(options, [&](const auto& some) { return in_domain(some.token) ? some.mass : 0; });
    // The messages may know nothing of what is left, if no propagator has removed it.
    if (masses.empty() || std::ranges::max(masses) == 0) return x_[open_].min();
    return options[own_.advice->choose(std::move(masses))].token;
  }

  /// This brancher in a clone.
  ByMessages& twin_in(Gecode::Space& clone) const {
    const std::vector<ByMessages*> all = all_in(clone);
    return **std::ranges::find(all, id(), &ByMessages::id);
  }

  Proposer::Proposal propose(Gecode::Space& home, Proposer& proposer) const {
    // Beside `extensional`, each trial would copy every edge of the automaton.
    if (propagators_of<LightAutomaton>(home).empty()) return {};
    const auto locate = [this](Gecode::Space& clone) { return std::span<View>(twin_in(clone).x_); };
    return proposer.propose({Trials(home, locate), [this](const Values& some) { return own_.tried.contains(some); },
                             [&](unsigned long failures) { return dive(home, failures); }});
  }

  Proposer::Dive dive(Gecode::Space& home, unsigned long failures) const {
    DiveStop stop(failures);
    Gecode::Space* const root = home.clone();
    twin_in(*root).own_ = {.advice = own_.advice, .tried = own_.tried, .is_at_root = false, .dive = &stop};
    Gecode::Search::Options options;
    options.clone = false;  // so the engine frees it
    options.stop = &stop;
    options.c_d = clone_distance(x_.size());
    Gecode::DFS<Gecode::Space> engine(root, options);
    engine.next();  // which is null, as each sequence of a dive is a dead end
    return {stop.found, static_cast<double>(engine.statistics().node), !stop.found && !engine.stopped()};
  }

  Views x_;
  mutable int open_ = 0;  // all variables before it are assigned
  Place own_;
};

/// Each brancher of a space has random numbers of its own.
std::uint64_t next_stream(const Gecode::Space& home) { return ByMessages::all_in(home).size(); }

void post(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Guide> guide,
          std::shared_ptr<Proposer> proposer, std::optional<std::uint64_t> seed) {
  if (home.failed()) return;
  new (home)
      ByMessages(home, x, std::make_shared<Advice>(std::move(guide), std::move(proposer), seed, next_stream(home)));
}

Unary domains_of(const Gecode::IntVarArgs& x, const Automaton& automaton) {
  return maxorder::domains_of(std::vector<View>(x.begin(), x.end()), static_cast<int>(automaton.vocabulary().size()));
}

}  // namespace

void branch(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Guide> guide,
            std::optional<std::uint64_t> seed) {
  post(home, x, std::move(guide), nullptr, seed);
}

void branch(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<Proposer> proposer, std::uint64_t seed) {
  post(home, x, nullptr, std::move(proposer), seed);
}

void branch(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, std::uint64_t seed) {
  if (home.failed() || x.size() == 0) return;
  Random random(seed, ~next_stream(home));
  const Problem problem{automaton, domains_of(x, automaton)};
  const Draws draws = draws_for(problem, Guide::Use::search, /*length=*/0, Random(random.bits(), 0));
  const Study study(problem, Guide::Use::search, draws, Random(random.bits(), 0));
  branch(home, x, std::make_shared<Proposer>(study, random, Proposer::Terms()), seed);
}

void branch_best(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton) {
  if (home.failed() || x.size() == 0) return;
  const Plan plan(automaton.vocabulary(), domains_of(x, automaton), Plan::Lengths::apart);
  branch(home, x, Guide::make(automaton, plan, Guide::Use::best), std::nullopt);
}

}  // namespace maxorder
