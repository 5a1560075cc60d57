#include "printer.hpp"

#include <fmt/compile.h>

#include "json.hpp"
#include "maxorder/support/parallel.hpp"

namespace maxorder::cli {

Printer::Printer(const Problem& problem, bool json)
    : problem_(problem),
      typesetter_(problem.constraints.characters ? problem.constraints.characters->typesetter
                                                 : Typesetter(problem.automaton.corpus())) {
  if (!json) return;
  copies_.emplace(problem.automaton.corpus());
  const Vocabulary& vocabulary = problem.automaton.vocabulary();
  for (Token token = 0; token < static_cast<Token>(vocabulary.size()); ++token)
    quoted_.push_back(dump(vocabulary.spelling(token)));
}

void Printer::append(const Sequence& solution, std::string& lines) const {
  if (!copies_) {
    typesetter_.append(solution, lines);
    lines += '\n';
    return;
  }
  lines += R"({"tokens":[)";
  for (const Token token : solution) (lines += quoted_[static_cast<std::size_t>(token)]) += ',';
  lines.back() = ']';
  fmt::format_to(std::back_inserter(lines), FMT_COMPILE(",\"text\":{},\"logp\":{},\"longest_copy\":{}}}\n"),
                 dump(typesetter_.text(solution)), problem_.log_weight(solution), copies_->longest_copy(solution));
}

void Printer::print(const Sequence& solution) {
  line_.clear();
  append(solution, line_);
  cli::print(line_);
}

void Printer::print(std::span<const Sequence> solutions) const {
  constexpr std::size_t piece = 256;
  std::vector<std::string> pieces((solutions.size() + piece - 1) / piece);
  in_parallel(std::size_t{0}, pieces.size(), 1, [&](std::size_t from, std::size_t to) {
    for (std::size_t i = from * piece; i < std::min(to * piece, solutions.size()); ++i)
      append(solutions[i], pieces[i / piece]);
  });
  for (const std::string& lines : pieces) cli::print(lines);
}

}  // namespace maxorder::cli
