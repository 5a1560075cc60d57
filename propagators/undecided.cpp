// Counting the propagators that are left would not do: Gecode's own `sequence` stays when all its variables are
// assigned, and so may a user's. But a variable drops its subscribers when it is assigned, and a space counts those
// that remain. It shows the count only to its friend, the template `VarImp`.

#include "maxorder/support/error.hpp"
#include "propagators/domains.hpp"

namespace maxorder {

struct SubscriptionCounter;

}  // namespace maxorder

template <>
class Gecode::VarImp<maxorder::SubscriptionCounter> {
 public:
  static unsigned int count(const Space& space) { return space.pc.p.n_sub; }
};

void maxorder::require_decided(const Gecode::Space& space) {
  if (Gecode::VarImp<SubscriptionCounter>::count(space) > 0)
    throw InputError(
        "`post` made variables that are still open once the tokens are chosen, so its constraints may not hold; "
        "add a brancher for them, with Gecode::branch in `post`");
}
