#include "printer.hpp"

#include <fmt/compile.h>

#include "json.hpp"
#include "maxorder/support/parallel.hpp"

namespace maxorder::cli {

Printer::Printer(const Request& request, const Arguments& arguments) : proofreader_(request.corpus, std::nullopt) {
  const Vocabulary& vocabulary = request.corpus.vocabulary();
  const auto build = [&] { problem_ = request.build(); };
  const auto prepare = [&] {
    if (!arguments.characters) typesetter_ = proofreader_.typesetter();
    if (!arguments.json) return;
    proofreader_.finder();
    for (Token token = 0; std::cmp_less(token, vocabulary.size()); ++token)
      quoted_.push_back(dump(vocabulary.spelling(token)));
  };
  side_by_side(arguments.json || vocabulary.kind() == Tokens::words, build, prepare);
  if (const auto& characters = problem_->constraints.characters) typesetter_ = characters->typesetter;
}

void Printer::append(const Sequence& solution, std::string& lines) const {
  if (quoted_.empty()) {
    typesetter_->append(solution, lines);
    lines += '\n';
    return;
  }
  lines += R"({"tokens":[)";
  for (const Token token : solution) (lines += quoted_[static_cast<std::size_t>(token)]) += ',';
  lines.back() = ']';
  fmt::format_to(std::back_inserter(lines), FMT_COMPILE(",\"text\":{},\"logp\":{},\"longest_copy\":{}}}\n"),
                 dump(typesetter_->text(solution)), problem_->log_weight(solution),
                 proofreader_.longest_copy(solution));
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
