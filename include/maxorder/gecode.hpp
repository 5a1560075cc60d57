#pragma once

// All of maxorder::gecode.

#include "maxorder/applications/attribution.hpp"
#include "maxorder/applications/grammar.hpp"
#include "maxorder/applications/replica.hpp"
#include "maxorder/applications/tune.hpp"
#include "maxorder/applications/tunebook.hpp"
#include "maxorder/commands.hpp"
#include "maxorder/models/compare/compare.hpp"
#include "maxorder/models/sequence/model.hpp"
#include "maxorder/models/sequence/post.hpp"
#include "maxorder/models/sequence/solve.hpp"
#include "maxorder/models/verse/verse.hpp"
#include "maxorder/propagators.hpp"
#include "maxorder/reports/report.hpp"
