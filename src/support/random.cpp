#include "src/support/random.hpp"

#include <Random123/philox.h>
#include <algorithm>

namespace maxorder {

void Random::refill() {
  const auto block = r123::Philox4x64()({{stream_, drawn_, 0, 0}}, {{seed_, 0}});
  std::copy(block.begin(), block.end(), batch_.begin());
}

}  // namespace maxorder
