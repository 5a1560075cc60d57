#pragma once

#include "maxorder/constraints/constraints.hpp"
#include "maxorder/export/machine.hpp"
#include "maxorder/inference/sampler.hpp"

namespace maxorder {

enum class Propagator {
  automatic,    ///< Whichever is fastest for the problem and the search.
  native,       ///< `max_order`.
  extensional,  ///< Gecode's own.
  messages,     ///< `follow` alone: as `native` for search from the left, but shared between lengths.
};

enum class Branching {
  bp,      ///< Draws by the messages, and starts afresh for each solution.
  random,  ///< Draws evenly from the domain, and starts afresh likewise.
  lex,     ///< Depth first: the shortest, and the most frequent tokens, first.
};

/// What the engines take.
struct Problem {
  Automaton automaton;
  Constraints constraints;

  /// Whether a sequence is a solution. This is the definition, which every engine meets.
  bool accepts(std::span<const Token> sequence) const;
  /// The natural logarithm of the weight of a solution.
  double log_weight(std::span<const Token> solution) const {
    return automaton.log_weight(solution) + constraints.log_weight(solution);
  }
};

/// A constraint as a user types it, by its option: `{"prefix", "It was"}`, `{"fix", "-1=door"}` or `{"all-different"}`.
using Rule = Setting;

/// Constraints on tokens, under a name that explanations can use. The lengths of their `unary` are passed over.
struct Clause {
  Wording name;
  Constraints constraints;
};

/// All that a user can ask, as plain data. The fields are the options of the manual, and a command reads those that it
/// takes. Where one is empty or 0, the command chooses.
struct Request {
  Model corpus = {};                              ///< A `Corpus` will do, for a single request.
  AutomatonOptions options = AutomatonOptions();  // with braces, GCC 16 warns falsely in callers
  int min_length = 0;
  int max_length = 0;
  std::vector<Rule> rules = {};
  /// The steps to spend on making no-goods of cycles, which can then be counted. Beyond that they are rejected.
  std::uint64_t cycle_effort = 1'000'000;
  std::vector<Clause> clauses = {};
  int depth = 3;
  std::string dictionary = {};
  bool keeps_order = false;  ///< Even if it is the default, a command may not choose another.

  std::optional<std::uint64_t> count = {};
  std::uint64_t seed = 0;
  bool measures = true;  ///< Whether results have their weight and longest copy, which takes an index of the corpus.
  Source text = {"-"};   ///< To check, score or attribute.
  std::string output = {}, report = {}, symbols = {};

  // sample and solve
  Method method = Method::automatic;
  std::uint64_t first = 0;
  bool distinct = false, all = false, best = false, statistics = false;
  Propagator propagator = Propagator::automatic;
  std::optional<Branching> branching = {};
  // verse
  std::string form = {}, scheme = {}, meter = {}, acrostic = {};
  std::vector<std::pair<std::size_t, std::string>> last_words = {};  ///< By line, from 1.
  // melody
  int bars = 8;
  std::string time = {}, key = {}, range = {};
  std::optional<int> track = {};
  bool keep_keys = false, any_ending = false;
  // check, anti-patterns and compare
  bool each_line = false;
  std::optional<int> min_chunk = {};
  double threshold = 1;
  std::optional<double> budget = {}, memory_budget = {};
  // export
  Format format = Format::dot;
  std::optional<Machine::View> view = {};
  std::uint64_t max_transitions = Machine::usual_limit;
  // replica, template and attribute
  int chain = 0;
  std::string grammar = {}, tagger = {};
  std::vector<std::pair<std::string, std::string>> authors = {};  ///< Names and paths.
  std::optional<int> context_tokens = {}, common_tokens = {};
  std::optional<double> smoothing = {};

  bool has_own_order() const {
    return keeps_order || options.order != AutomatonOptions().order || options.highest_order != 0;
  }

  /// The same with its lengths chosen, and each rule read into a clause.
  Request resolved() const;
  /// Compiles it, on what the model has built already.
  Problem build() const;
};

}  // namespace maxorder
