#pragma once

// The commands of the manual, with their defaults, fallbacks and advice. Each writes the files that its request names,
// and tells the rest to the `Context`. Given a `receive`, a command hands its results over in batches as they come, and
// returns none of them.

#include "maxorder/applications/replica.hpp"
#include "maxorder/applications/tune.hpp"
#include "maxorder/automaton/no_goods.hpp"
#include "maxorder/inference/marginals.hpp"
#include "maxorder/models/compare/compare.hpp"
#include "maxorder/request/request.hpp"

namespace maxorder::commands {

template <class Item>
using Receive = std::function<void(std::span<const Item>)>;

struct Solution {
  Sequence tokens;
  std::string text;
  double log_weight = 0;  ///< These two if the request `measures`.
  std::size_t longest_copy = 0;
};

std::vector<Solution> sample(const Request& request, const Receive<Solution>& receive = {});
std::vector<Solution> solve(const Request& request, const Receive<Solution>& receive = {});
/// `finished` hears the results before the report is made, which takes much longer.
std::vector<MethodResult> compare(const Request& request, const Receive<MethodResult>& finished = {});

struct Poem {
  std::vector<std::vector<std::string>> lines;
  std::string text;
  std::vector<std::string> derived_rhymes;  ///< Rhymed by rule, as the dictionary lacks them.
  std::size_t longest_copy = 0;             ///< If the request `measures`.
};

std::vector<Poem> verse(const Request& request, const Receive<Poem>& receive = {});

struct Melody {
  Tune tune;
  std::size_t longest_copy = 0;  ///< In any transposition, if the request `measures`.
};

std::vector<Melody> melody(const Request& request, const Receive<Melody>& receive = {});
std::vector<Passage> replica(const Request& request, const Receive<Passage>& receive = {});

struct Filling {
  std::vector<std::string> tokens;
  std::string text;
  std::vector<std::string> tags;
  double log_template;
  double log_words;
};

/// The command `template`.
std::vector<Filling> fill_templates(const Request& request, const Receive<Filling>& receive = {});

struct Count {
  std::string solutions;  ///< In decimal.
  double log_mass;
  /// If there are none: what `sample` would throw, which takes a while to work out.
  std::function<NoSolution()> why_not = {};
};

Count count(const Request& request);

struct Position {
  std::size_t possible;
  std::vector<Marginal> likeliest;  ///< All, unless the request has a `count`.
};

std::vector<Position> marginals(const Request& request);

struct Score {
  std::string text;
  double log_weight;
  double log_probability;
};

std::vector<Score> score(const Request& request, const Receive<Score>& receive = {});
std::vector<AntiPattern> anti_patterns(const Request& request);

/// A chunk, as a reader would look it up. Positions count from 1.
struct Copy {
  std::size_t start;
  std::size_t length;
  std::string_view file;
  std::size_t line;  ///< Of the file.
  std::size_t note;  ///< Of the file, if that is a tune. Then the rest is empty.
  std::size_t text_line = 0;
  std::string_view before = {}, words = {}, after = {};
};

/// What one text, or one line of it, copies.
struct Finding {
  std::size_t longest_copy;
  Buffer<Copy> copies;
  std::shared_ptr<const void> owner;  ///< Keeps alive what the copies point into.
};

struct Verdict {
  std::size_t longest_copy = 0;
  bool breaks_max_order = false;
  std::vector<Finding> findings = {};
};

Verdict check(const Request& request, const Receive<Finding>& receive = {});

struct Candidate {
  std::string author;
  double score;
  double margin;                                        ///< Over the best of the others.
  std::vector<std::pair<std::string, double>> phrases;  ///< That favour one of the first two over the other, in nats.
};

std::vector<Candidate> attribute(const Request& request);

/// Sizes by name. The max order, and the longest sequence, may have none.
std::vector<std::pair<std::string, std::optional<std::uint64_t>>> info(const Request& request);
/// The rest of `info`: how the request's totals and conditions are met.
std::vector<Sampler::Choice> encodings(const Request& request);
/// The tokens that are learnt, and how often each occurs, the commonest first.
std::vector<std::pair<std::string, std::size_t>> vocabulary(const Request& request);
/// The command `export`. Returns the text, unless the request has an `output`.
std::string export_automaton(const Request& request);

}  // namespace maxorder::commands
