#pragma once

// All of maxorder::gecode.

#include "maxorder/models/attribution/attribution.hpp"
#include "maxorder/models/compare/compare.hpp"
#include "maxorder/models/compare/experiments.hpp"
#include "maxorder/models/compare/report.hpp"
#include "maxorder/models/grammar/tagger.hpp"
#include "maxorder/models/grammar/templates.hpp"
#include "maxorder/models/melody/midi.hpp"
#include "maxorder/models/melody/tunebook.hpp"
#include "maxorder/models/replica/chains.hpp"
#include "maxorder/models/replica/replica.hpp"
#include "maxorder/models/sequence/model.hpp"
#include "maxorder/models/sequence/solve.hpp"
#include "maxorder/models/verse/verse.hpp"
#include "maxorder/propagators/branch.hpp"
#include "maxorder/propagators/max_order.hpp"
#include "maxorder/propagators/prefix.hpp"
#include "maxorder/propagators/regular.hpp"
#include "maxorder/propagators/rhyme.hpp"
