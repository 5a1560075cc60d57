#include "maxorder/propagators.hpp"
#include "propagators/domains.hpp"
#include "src/support/ranges.hpp"

namespace maxorder {
namespace {

struct Sounds {
  Rhymes rhymes;
  unsigned int seen = ~0U;  // the size of the narrowest domain at the last look
};

class Rhyme : public OnDomains<Rhyme, Sounds> {
 public:
  using OnDomains::OnDomains;

  Gecode::ExecStatus filter(Gecode::Space& home) {
    const View narrowest = std::ranges::min(x, {}, &View::size);
    // A pass over a wide domain pays only once it has halved.
    if (narrowest.size() > few_values && narrowest.size() > seen / 2) return Gecode::ES_FIX;
    seen = narrowest.size();
    const bool is_settled = x.assigned();
    Sequence tokens = candidates(narrowest);
    for (const View variable : x)
      if (is_worth_pruning(variable, tokens.size()) || variable.size() <= few_values)
        if (!keep_only(home, variable, tokens)) return Gecode::ES_FAILED;
    return is_settled ? home.ES_SUBSUMED(*this) : Gecode::ES_NOFIX;
  }

 private:
  /// The tokens of every sound that the group can still share.
  Sequence candidates(View narrowest) const {
    std::vector<int> sounds;
    for (Gecode::Int::ViewValues<View> token(narrowest); token(); ++token) extend(sounds, rhymes.sounds(token.val()));
    sort_unique(sounds);
    Sequence tokens;
    for (const int sound : sounds) {
      const auto members = rhymes.tokens(sound);
      const auto can_be = [&](View variable) {
        return std::ranges::any_of(members, [&](Token token) { return variable.in(token); });
      };
      if (std::ssize(members) >= x.size() && std::ranges::all_of(x, can_be)) extend(tokens, members);
    }
    sort_unique(tokens);
    return tokens;
  }
};

}  // namespace

void rhyme(Gecode::Home home, const Gecode::IntVarArgs& group, const Rhymes& rhymes) {
  GECODE_POST;
  if (group.size() < 2) return;
  if (Gecode::same(group)) return home.fail();
  Gecode::dom(home, group, 0, rhymes.token_count() - 1);
  Gecode::distinct(home, group);
  if (!home.failed()) new (home) Rhyme(home, {rhymes}, Views(home, group));
}

}  // namespace maxorder
