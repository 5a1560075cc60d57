#pragma once

// All of maxorder::gecode.

#include "maxorder/models/sequence/model.hpp"
#include "maxorder/models/sequence/solve.hpp"
#include "maxorder/propagators/branch.hpp"
#include "maxorder/propagators/max_order.hpp"
#include "maxorder/propagators/prefix.hpp"
#include "maxorder/propagators/regular.hpp"
#include "maxorder/propagators/rhyme.hpp"
