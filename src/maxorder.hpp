#pragma once

// All of maxorder::core. The Boost.Graph view is in <maxorder/automaton/graph.hpp>.

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/automaton/no_goods.hpp"
#include "maxorder/automaton/structure.hpp"
#include "maxorder/constraints/constraints.hpp"
#include "maxorder/constraints/patterns.hpp"
#include "maxorder/corpus/copies.hpp"
#include "maxorder/corpus/corpus.hpp"
#include "maxorder/corpus/phrases.hpp"
#include "maxorder/export/formats.hpp"
#include "maxorder/inference/distinct.hpp"
#include "maxorder/inference/marginals.hpp"
#include "maxorder/inference/ranking.hpp"
#include "maxorder/inference/sampler.hpp"
#include "maxorder/inference/totals.hpp"
#include "maxorder/printing/typesetter.hpp"
#include "maxorder/request/explain.hpp"
#include "maxorder/request/request.hpp"
#include "maxorder/support/error.hpp"
#include "maxorder/support/memory.hpp"
