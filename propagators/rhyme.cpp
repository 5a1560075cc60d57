#include "maxorder/propagators.hpp"
#include "propagators/domains.hpp"
#include "src/support/ranges.hpp"

namespace maxorder {
namespace {

class Rhyme : public Gecode::NaryPropagator<View, Gecode::Int::PC_INT_DOM> {
 public:
  Rhyme(Gecode::Home home, Views& views, Rhymes rhymes) : NaryPropagator(home, views), rhymes_(std::move(rhymes)) {
    home.notice(*this, Gecode::AP_DISPOSE);
  }
  Rhyme(Gecode::Space& home, Rhyme& other) : NaryPropagator(home, other), rhymes_(other.rhymes_), seen_(other.seen_) {}

  Gecode::Actor* copy(Gecode::Space& home) override { return new (home) Rhyme(home, *this); }

  std::size_t dispose(Gecode::Space& home) override {
    home.ignore(*this, Gecode::AP_DISPOSE);
    rhymes_.~Rhymes();
    NaryPropagator::dispose(home);
    return sizeof(*this);
  }

  Gecode::ExecStatus propagate(Gecode::Space& home, const Gecode::ModEventDelta& /*events*/) override {
    const View narrowest = *std::min_element(x.begin(), x.end(), [](View a, View b) { return a.size() < b.size(); });
    if (!is_worth_a_look(narrowest.size())) return Gecode::ES_FIX;
    const bool is_settled = x.assigned();
    Sequence tokens = candidates(narrowest);
    for (View variable : x)
      if (is_worth_pruning(variable, tokens.size()) || variable.size() <= few_values)
        if (!keep_only(home, variable, tokens)) return Gecode::ES_FAILED;
    return is_settled ? home.ES_SUBSUMED(*this) : Gecode::ES_NOFIX;
  }

 private:
  /// A pass over a wide domain pays only once it has halved.
  bool is_worth_a_look(unsigned int size) {
    if (size > few_values && size > seen_ / 2) return false;
    seen_ = size;
    return true;
  }

  /// The tokens of every sound that the group can still share.
  Sequence candidates(View narrowest) const {
    std::vector<int> sounds;
    for (Gecode::Int::ViewValues<View> token(narrowest); token(); ++token) extend(sounds, rhymes_.sounds(token.val()));
    sort_unique(sounds);
    Sequence tokens;
    for (const int sound : sounds) {
      const auto members = rhymes_.tokens(sound);
      const auto can_be = [&](View variable) {
        return std::ranges::any_of(members, [&](Token token) { return variable.in(token); });
      };
      if (std::ssize(members) >= x.size() && std::all_of(x.begin(), x.end(), can_be)) extend(tokens, members);
    }
    sort_unique(tokens);
    return tokens;
  }

  static void sort_unique(std::vector<int>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
  }

  Rhymes rhymes_;
  unsigned int seen_ = ~0U;
};

}  // namespace

void rhyme(Gecode::Home home, const Gecode::IntVarArgs& group, const Rhymes& rhymes) {
  GECODE_POST;
  if (group.size() < 2) return;
  if (Gecode::same(group)) return home.fail();
  Gecode::dom(home, group, 0, rhymes.token_count() - 1);
  Gecode::distinct(home, group);
  if (home.failed()) return;
  Views views(home, group);
  new (home) Rhyme(home, views, rhymes);
}

}  // namespace maxorder
