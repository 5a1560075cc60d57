#include "maxorder/reports/report.hpp"

#include <fmt/ranges.h>
#include <sstream>

#include "maxorder/inference/ranking.hpp"
#include "maxorder/inference/sampler.hpp"
#include "maxorder/inference/totals.hpp"
#include "maxorder/support/error.hpp"
#include "reports/experiments.hpp"
#include "reports/html.hpp"
#include "src/corpus/text_reader.hpp"
#include "src/printing/proofreader.hpp"
#include "src/support/job.hpp"

namespace maxorder {
namespace {

using html::Plot;

// The paper's settings.
constexpr int chunk_length = 30;
constexpr int loss_order = 3;
constexpr int loss_length = 20;
constexpr int bias_length = 8;
constexpr std::uint64_t bias_samples = 20'000'000;
constexpr double bias_seconds = 10;

std::string names_of(const Corpus& corpus) {
  const std::string& first = corpus.files().front().name;
  const std::size_t others = corpus.files().back().source;
  return others == 0 ? first : fmt::format("{} and {} more", first, others);
}

std::string figure(std::string_view heading, const std::vector<Plot>& plots, std::string_view caption) {
  std::string drawn;
  for (const Plot& plot : plots) drawn += plot.svg();
  return fmt::format("<h2>{}</h2>\n<figure><div class=\"plots\">\n{}</div>\n<figcaption>{}</figcaption></figure>\n",
                     heading, drawn, caption);
}

class Reporter {
 public:
  Reporter(const Problem& problem, const CompareOptions& options) : problem_(problem), options_(options) {}

  std::string table(const std::vector<MethodResult>& results) const {
    const AutomatonOptions& given = problem_.automaton.options();
    const Unary& unary = problem_.constraints.unary;
    std::string markup = fmt::format(
        "<p>{}: {} tokens. Order {}, max order {}, {} to {} tokens a sequence.</p>\n<h2>The methods</h2>\n<div "
        "class=\"wide\"><table>\n",
        html::escaped(names_of(corpus_)), corpus_.learnt_size(), given.order,
        given.max_order ? std::to_string(*given.max_order) : "none", unary.min_length(), unary.max_length());
    const auto rows = comparison_table(results);
    for (const auto& row : rows) {
      const char* tag = &row == rows.data() ? "th" : "td";
      markup += "<tr>";
      for (const std::string& cell : row)
        markup += fmt::format("<{0}{1}>{2}</{0}>", tag, row.size() == 2 && &cell == &row[1] ? " colspan=\"11\"" : "",
                              html::escaped(cell));
      markup += "</tr>\n";
    }
    markup += fmt::format("</table></div>\n<p>{}</p>\n<p class=\"note\">", html::escaped(advice_on(results)));
    for (const auto& [heading, meaning] : comparison_columns())
      markup += fmt::format("<i>{}</i>: {}.<br>\n", heading, html::escaped(meaning));
    return markup += "</p>\n";
  }

  std::string chunks() const {
    const int max_order = problem_.automaton.options().max_order.value_or(6);
    std::vector<Plot> plots;
    for (int order = 1; order <= 3; ++order) {
      checkpoint("measuring chunks", plots.size(), 3);
      const Plot::Axis sizes{"Tokens in the chunk", 0, chunk_length, 5};
      Plot& plot =
          plots.emplace_back(Plot{fmt::format("Order {}", order), sizes, {"Share of the chunks (%)", 0, 10, 10}});
      for (const auto limit : {std::optional<int>(), std::optional(max_order)}) {
        const std::vector<double> shares =
            chunk_sizes(Automaton(corpus_, model(order, limit)), finder_, chunk_length, 2000, options_.seed);
        const std::string name = limit ? fmt::format("max order {}", *limit) : "no max order";
        Plot::Series& series = plot.series.emplace_back(Plot::Series{shares.empty() ? name + ": no solution" : name});
        for (std::size_t size = 1; size < shares.size() && (!limit || std::cmp_less_equal(size, *limit)); ++size) {
          series.points.emplace_back(size, 100 * shares[size]);
          plot.y.max = std::max(plot.y.max, 10 * std::ceil(10 * shares[size]));
        }
      }
    }
    return figure(
        "How much is copied", plots,
        "The sizes of the chunks in 2,000 sequences of 30 tokens; a chunk is a maximal run that the corpus has too. "
        "The further a curve reaches to the right, the longer the copies, and with the max order it stops short of "
        "that size.");
  }

  std::string loss() const {
    const std::vector<Loss> losses = solution_loss(corpus_, model(loss_order, {}), loss_length, 5);
    if (losses.empty())
      return figure("What the max order costs", {}, "This corpus has no sequence of 20 tokens at order 3.");
    Plot plot{"Order 3, 20 tokens", {"Max order L", 5, loss_length, 5}, {"Share lost", 0, 1, 0.2}};
    plot.series = {{"of the solutions"}, {"of the probability"}};
    for (const auto& [max_order, solutions, mass] : losses) {
      plot.series[0].points.emplace_back(max_order, solutions);
      plot.series[1].points.emplace_back(max_order, mass);
    }
    std::string caption =
        "The share of all Markov sequences, and of their probability, that a max order rules out. "
        "At 1, nothing or next to nothing is left. ";
    const auto half = std::ranges::find_if(losses, [](const Loss& loss) { return loss.solutions < 0.5; });
    if (half != losses.end()) caption += fmt::format("Most solutions survive from L = {} on.", half->max_order);
    return figure("What the max order costs", {plot}, caption);
  }

  std::string bias() const {
    const Automaton automaton(corpus_, model(1, 4));
    const int length = visible_length(automaton);
    if (length == 0) return figure("Bias", {}, "This corpus has no short sequence at order 1 and max order 4.");
    const Bias found = measure_bias(automaton, length, bias_samples, bias_seconds, options_.seed);
    double least = 1;
    double most = 0;
    for (const Bias::Point& point : found.points)
      for (const double share : {point.probability, point.bp, point.walk})
        if (share > 0) least = std::min(least, share), most = std::max(most, share);
    Plot::Axis axis{"Exact probability", std::pow(10, std::ceil(std::log10(least)) - 1),
                    std::pow(10, std::ceil(std::log10(most)))};
    const auto plot = [&](const char* title, double Bias::Point::* frequency, std::uint64_t samples) {
      Plot::Series dots{fmt::format("{:.1f} million samples", static_cast<double>(samples) / 1e6)};
      for (const Bias::Point& point : found.points) dots.points.emplace_back(point.probability, point.*frequency);
      return Plot{title, axis, {"Observed frequency", axis.min, axis.max}, {dots}, /*is_scatter=*/true};
    };
    const Plot walk = plot("The walk", &Bias::Point::walk, found.walk_samples);
    const std::string caption = fmt::format(
        "Each dot is one of the {} most probable sequences of {} tokens, at order 1 and max order 4; one never drawn "
        "lies on the lower edge. An exact sampler keeps to the diagonal, within the noise of counting. The walk's KL "
        "divergence from the exact distribution is {:.3f} nats.",
        found.points.size(), length, found.divergence);
    return figure("Bias", {walk, plot("Belief propagation", &Bias::Point::bp, found.bp_samples)}, caption);
  }

  std::string samples() const {
    std::ostringstream markup;
    markup << "<h2>Samples</h2>\n<p class=\"note\">Hover over a chunk to see the line that it comes from.</p>\n"
           << html::colour_legend();
    const Typesetter& typesetter = problem_.automaton.proofreader().typesetter();
    const int order = problem_.automaton.options().order;
    const auto show = [&](std::string_view heading, const Automaton& automaton, const Constraints& constraints) {
      markup << "<h3>" << heading << "</h3>\n";
      try {
        for (const Sequence& sample : Sampler(automaton, constraints).samples(options_.seed, 5)) {
          const std::string text = typesetter.text(sample);
          html::write_coloured(markup, text, corpus_.vocabulary().read(text), corpus_, finder_);
        }
      } catch (const NoSolution&) {
        markup << "<p>There is no solution.</p>\n";
      }
    };
    show(problem_.constraints.conditions().empty() ? "As asked" : "As asked, less what needs rejection or search",
         problem_.automaton, problem_.constraints.relaxed());
    show(fmt::format("At order {} with no max order", order), Automaton(corpus_, model(order, {})),
         Unary(chunk_length));
    return markup.str();
  }

 private:
  AutomatonOptions model(int order, std::optional<int> max_order) const {
    const AutomatonOptions& given = problem_.automaton.options();
    return {.order = order, .max_order = max_order, .start = given.start, .end = given.end};
  }

  /// The paper's length, or less if too few sequences of that length would be drawn often enough to plot. 0 if none has
  /// any.
  static int visible_length(const Automaton& automaton) {
    int shortest = 0;
    for (int length = bias_length; length > 0; --length) {
      Ranking ranking = Ranking::best_first(automaton, Unary(length));
      double weight = -HUGE_VAL;
      for (int rank = 0; const auto next = rank < 50 ? ranking.next() : std::nullopt; ++rank)
        weight = automaton.log_weight(*next);
      if (std::isinf(weight)) continue;
      shortest = length;
      if (std::exp(weight - log_mass(automaton, Unary(length))) * bias_samples >= 20) break;
    }
    return shortest;
  }

  const Problem& problem_;
  const CompareOptions& options_;
  const Corpus& corpus_ = problem_.automaton.corpus();
  const CopyFinder& finder_ = problem_.automaton.proofreader().finder();
};

}  // namespace

std::span<const Column> comparison_columns() {
  static constexpr auto columns = std::to_array<Column>({
      {"method", "bp and reject are exact samplers, walk is a biased one, and the rest are searches"},
      {"sequences", "how many it gave within its budget, on one thread"},
      {"set-up s", "the seconds up to its first sequence"},
      {"a second", "the sequences a second from then on"},
      {"MB", "the large arrays that it held, beside the automaton"},
      {"nodes", "the size of its search tree"},
      {"failures", "the dead ends in that tree"},
      {"distinct", "the share of its sequences that differ"},
      {"mean logp", "their mean log weight, which is higher for likelier ones"},
      {"distance", "how far its token frequencies lie from the exact ones, from 0 to 1"},
      {"noise", "the same for as many exact samples, so a distance well above it is bias"},
      {"posted", "the propagators that stood for the automaton"},
  });
  return columns;
}

std::vector<std::vector<std::string>> comparison_table(const std::vector<MethodResult>& results) {
  std::vector<std::vector<std::string>> rows{
      mapped(comparison_columns(), [](const Column& column) { return std::string(column.heading); })};
  const auto whole = [](std::optional<std::uint64_t> value) { return value ? std::to_string(*value) : "-"; };
  const auto share = [](std::optional<double> value) { return value ? fmt::format("{:.3f}", *value) : "-"; };
  for (const MethodResult& result : results) {
    if (!result.failure.empty())
      rows.push_back({result.method, result.failure});
    else
      rows.push_back({result.method, whole(result.sequences), share(result.setup_seconds),
                      fmt::format("{:.0f}", result.per_second), fmt::format("{:.1f}", result.megabytes),
                      whole(result.nodes), whole(result.failures), share(result.distinct),
                      fmt::format("{:.2f}", result.mean_logp), share(result.marginal_distance),
                      share(result.noise_distance), result.posted.empty() ? "-" : result.posted});
  }
  return rows;
}

std::string comparison_report(const Problem& problem, const std::vector<MethodResult>& results,
                              const CompareOptions& options) {
  const Reporter reporter(problem, options);
  std::vector<std::string> parts;
  Context{.progress = options.progress}.run([&] {
    parts = {reporter.table(results), reporter.chunks(), reporter.loss(), reporter.bias(), reporter.samples()};
  });
  return fmt::format("{}{}{}", html::page_start("Search beside sampling"), fmt::join(parts, ""), html::page_end);
}

std::string copy_report(const Corpus& corpus, std::span<const std::string_view> texts) {
  const CopyFinder finder(corpus);
  std::size_t longest = 0;
  for (const Reading& reading : corpus.vocabulary().read(texts))
    longest = std::max(longest, finder.longest_copy(reading));
  std::ostringstream page;
  write_copy_report(page, corpus, finder, texts, longest);
  return std::move(page).str();
}

void write_copy_report(std::ostream& out, const Corpus& corpus, const CopyFinder& finder,
                       std::span<const std::string_view> texts, std::size_t longest_copy) {
  out << html::page_start("What the text copies") << "<p>The longest copy from " << html::escaped(names_of(corpus))
      << " is " << longest_copy << " tokens. Hover over a chunk to see the line that it comes from.</p>\n"
      << html::colour_legend() << "<hr>\n";
  TextReader reader(corpus.vocabulary());
  for (const std::string_view text : texts) html::write_coloured(out, text, reader.read(text), corpus, finder);
  out << html::page_end;
}

}  // namespace maxorder
