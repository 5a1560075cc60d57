// Counting the propagators that are left would not do: Gecode's own `sequence` stays when all its variables are
// assigned, and so may a user's. But a variable drops its subscribers when it is assigned, and a space counts those
// that remain. It shows the count only to its friend, the template `VarImp`.

#include "propagators/domains.hpp"

namespace maxorder {

struct SubscriptionCounter;

}  // namespace maxorder

template <>
class Gecode::VarImp<maxorder::SubscriptionCounter> {
 public:
  static unsigned int count(const Space& space) { return space.pc.p.n_sub; }
};

bool maxorder::is_undecided(const Gecode::Space& space) {
  return Gecode::VarImp<SubscriptionCounter>::count(space) > 0;
}
