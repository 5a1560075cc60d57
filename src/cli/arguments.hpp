#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "maxorder/corpus/corpus.hpp"
#include "maxorder/export/formats.hpp"
#include "maxorder/inference/sampler.hpp"
#include "maxorder/models/attribution/attribution.hpp"
#include "maxorder/models/compare/compare.hpp"
#include "maxorder/models/sequence/solve.hpp"

namespace maxorder::cli {

struct Range {
  int min;
  int max;
};

/// Everything that a command line can say. Words stay text until there is a corpus to read them by.
struct Arguments {
  using Texts = std::vector<std::string>;

  // The corpus.
  Texts paths;
  CorpusOptions reading;
  Texts protect;
  Texts file_weights;

  // The automaton.
  std::optional<Range> order;
  AutomatonOptions model;

  // Constraints.
  std::optional<Range> length;
  std::optional<Range> characters;
  Texts fix, ban, forbid, forbid_files, require, require_any, patterns, weights, weights_at, rhymes;
  std::string prefix, suffix, balance, dictionary;
  int depth = 3;
  int min_copy = 0;
  int cycle_period = 0;
  std::optional<double> anti_patterns;
  bool all_different = false;

  // The run.
  std::optional<std::uint64_t> count;
  std::uint64_t first = 0;
  std::uint64_t seed = 0;
  bool show_seed = false;
  std::optional<int> threads;
  std::optional<double> time_limit;
  std::optional<double> megabytes;
  bool json = false;

  // Of one command or two.
  Method method = Method::automatic;
  bool distinct = false;
  bool all = false;
  bool best = false;
  Propagator propagator = Propagator::automatic;
  bool statistics = false;
  std::optional<Branching> branching;
  std::string text = "-";
  bool each_line = false;
  std::optional<int> min_chunk;
  double threshold = 1;
  std::string output;
  std::string form, scheme, meter, acrostic;
  Texts last_words;
  int bars = 8;
  std::string time, key, pitch_range;
  std::optional<int> track;
  bool keep_keys = false;
  bool any_ending = false;
  std::string report;
  CompareOptions comparison;
  std::string (*format)(const Machine&) = to_dot;
  std::optional<Machine::View> view;
  std::string symbols;
  std::uint64_t max_transitions = Machine::usual_limit;
  int chain = 0;
  std::string grammar, tagger;
  Texts authors;
  AttributionOptions attribution;
  bool dzn = false;
  std::string (*manual)() = nullptr;
};

}  // namespace maxorder::cli
