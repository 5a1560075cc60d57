// Chooses the settings of `attribute` by leave-one-out on the undisputed Federalist papers, and only then tries the
// disputed ones. It takes Project Gutenberg's text number 18.

#include <algorithm>
#include <fmt/format.h>
#include <iostream>
#include <map>
#include <maxorder/applications/attribution.hpp>
#include <set>

#include "src/corpus/files.hpp"
#include "src/corpus/sentences.hpp"

namespace {

using maxorder::AttributionOptions;

struct Paper {
  std::string author;
  maxorder::Sequence tokens;
};

/// Each paper runs from the line that names its author to the next heading. Number 70 comes twice, and counts once.
std::vector<Paper> read_papers(const std::string& path) {
  const std::string book = maxorder::read_text(path);
  const std::set<std::string_view> signatures{"HAMILTON", "MADISON", "JAY", "HAMILTON OR MADISON",
                                              "HAMILTON AND MADISON"};
  std::set<std::string_view> headings;
  std::vector<maxorder::Source> sources;
  bool is_new = false;
  std::string* text = nullptr;
  for (const std::string_view line : maxorder::lines_of(maxorder::books_in(book).at(0))) {
    if (const std::size_t number = line.find("No. ");
        line.starts_with("FEDERALIST") && number != std::string_view::npos) {
      is_new = headings.insert(maxorder::trimmed(line.substr(number))).second;
      text = nullptr;
    } else if (is_new && text == nullptr && signatures.contains(maxorder::trimmed(line))) {
      text = &sources.emplace_back(maxorder::Source{std::string(maxorder::trimmed(line))}).text.emplace();
    } else if (text != nullptr) {
      (*text += line) += '\n';
    }
  }
  const auto corpus = maxorder::Corpus::from_sources(sources);
  std::vector<Paper> papers;
  for (const auto& file : corpus.files())
    papers.push_back({file.name, {corpus.tokens().data() + file.begin, corpus.tokens().data() + file.end}});
  return papers;
}

bool is_undisputed(const Paper& paper) { return paper.author.find(' ') == std::string::npos; }

maxorder::Attribution judge(const std::vector<Paper>& papers, const Paper& asked, const AttributionOptions& options) {
  std::vector<maxorder::Author> authors{{"HAMILTON", {}}, {"MADISON", {}}, {"JAY", {}}};
  for (const Paper& paper : papers)
    if (&paper != &asked && is_undisputed(paper))
      std::ranges::find(authors, paper.author, &maxorder::Author::name)->texts.push_back(paper.tokens);
  return maxorder::attribute(authors, asked.tokens, options);
}

/// The share right, with each author counting the same.
double leave_one_out(const std::vector<Paper>& papers, const AttributionOptions& options) {
  std::map<std::string, std::pair<int, int>> tallies;
  for (const Paper& paper : papers) {
    if (!is_undisputed(paper)) continue;
    tallies[paper.author].first += judge(papers, paper, options).ranking[0].author == paper.author ? 1 : 0;
    ++tallies[paper.author].second;
  }
  double mean = 0;
  fmt::print("order {} common {:4} smoothing {:5}:", options.order, options.common_tokens, options.smoothing);
  for (const auto& [author, tally] : tallies) {
    fmt::print("  {} {}/{}", author, tally.first, tally.second);
    mean += static_cast<double>(tally.first) / tally.second / static_cast<double>(tallies.size());
  }
  fmt::print("\n");
  return mean;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 2) throw std::invalid_argument("usage: federalist FILE");
  const std::vector<Paper> papers = read_papers(arguments[1]);
  AttributionOptions best;
  double best_share = 0;
  for (const int order : {1, 2})
    for (const int common : {50, 100, 200, 500, 1000, 2000})
      for (const double smoothing : {30, 300, 3000}) {
        const AttributionOptions options{order, common, smoothing};
        if (const double share = leave_one_out(papers, options); share > best_share) best = options, best_share = share;
      }
  fmt::print("The first of the best:\n");
  leave_one_out(papers, best);
  fmt::print("The disputed papers:");
  for (const Paper& paper : papers)
    if (paper.author == "HAMILTON OR MADISON") fmt::print(" {}", judge(papers, paper, best).ranking[0].author);
  fmt::print("\n");
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
