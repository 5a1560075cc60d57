#pragma once

#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "maxorder/models/compare/compare.hpp"

namespace maxorder {

/// The results as cells of text, under a row of headings. The row of a method that failed has its name and the reason.
std::vector<std::vector<std::string>> comparison_table(const std::vector<MethodResult>& results);

struct Column {
  const char* heading;
  const char* meaning;
};
/// Those of that table, in order.
std::span<const Column> comparison_columns();

/// One HTML page: the comparison, the paper's three experiments on this corpus, and samples with their chunks coloured.
std::string comparison_report(const Problem& problem, const std::vector<MethodResult>& results,
                              const CompareOptions& options = {});

/// One HTML page: the texts with their chunks coloured.
std::string copy_report(const Corpus& corpus, std::span<const std::string_view> texts);
/// The same, written as it is made: a page is up to fifty times the size of its text.
void write_copy_report(std::ostream& out, const Corpus& corpus, const CopyFinder& finder,
                       std::span<const std::string_view> texts, std::size_t longest_copy);

}  // namespace maxorder
