#pragma once

#include <gecode/int.hh>

#include "maxorder/constraints/rhymes.hpp"

namespace maxorder {

/// Posts that the tokens all differ, and that one sound ends them all.
void rhyme(Gecode::Home home, const Gecode::IntVarArgs& group, const Rhymes& rhymes);

inline void rhyme(Gecode::Home home, const Gecode::IntVar& a, const Gecode::IntVar& b, const Rhymes& rhymes) {
  rhyme(home, Gecode::IntVarArgs{a, b}, rhymes);
}

}  // namespace maxorder
