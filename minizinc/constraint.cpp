#include "minizinc/constraint.hpp"

#include <gecode/flatzinc/registry.hh>
#include <maxorder/maxorder.hpp>
#include <maxorder/propagators.hpp>

#include "src/support/random.hpp"
#include "src/support/refuse.hpp"
#include "src/support/values.hpp"

namespace maxorder::minizinc {
namespace {

namespace fz = Gecode::FlatZinc;

constexpr char hidden_quote = 'q';  // after a backslash

struct Search {
  Gecode::IntVarArgs tokens;
  Automaton automaton;
  std::optional<std::uint64_t> seed;  // none for the best first
};

/// Gecode's registry takes plain functions, so they have nowhere else to leave these.
std::vector<Search>& searches() {
  static std::vector<Search> asked;
  return asked;
}

/// Of a string, which Gecode leaves escaped.
std::string text_of(fz::AST::Node* node) {
  const std::string escaped = node->getString();
  std::string text;
  for (std::size_t i = 0; i < escaped.size(); ++i) {
    const bool is_escape = escaped[i] == '\\' && i + 1 < escaped.size();
    const char sign = escaped[is_escape ? ++i : i];
    text += !is_escape ? sign : sign == hidden_quote ? '"' : sign == 'n' ? '\n' : sign == 't' ? '\t' : sign;
  }
  return text;
}

Automaton automaton_for(const fz::ConExpr& call, fz::AST::Node& annotations) {
  Call options;
  for (fz::AST::Node* annotation : annotations.getArray()->a) {
    if (!annotation->isCall("maxorder_option")) continue;
    const std::vector<fz::AST::Node*>& arguments = annotation->getCall()->getArgs(2)->a;
    const std::string name = text_of(arguments[0]);
    if (!std::ranges::contains(std::array{"tokens", "split", "encoding", "start", "end"}, name))
      refuse("maxorder_option takes tokens, split, encoding, start or end, not '{}'", name);
    find_option(name, "solve")->set(options, text_of(arguments[1]));
  }
  options.request.options.order = call[1]->getInt();
  options.request.options.max_order = call[2]->getInt();
  const std::string path = text_of(annotations.getCall("maxorder_corpus")->args);
  return Automaton(Corpus::from_file(path, options.files.reading), options.request.options);
}

void post(fz::FlatZincSpace& space, const fz::ConExpr& call, fz::AST::Node* annotations) {
  if (annotations == nullptr || !annotations->hasCall("maxorder_corpus")) refuse("max_order needs its corpus");
  const Automaton automaton = automaton_for(call, *annotations);
  Gecode::rel(space, space.arg2BoolVar(call[4]), Gecode::IRT_EQ, 1);
  Gecode::IntVarArgs tokens;
  for (const Gecode::IntVar& from_one : space.arg2intvarargs(call[0])) {
    tokens << Gecode::IntVar(space, 0, static_cast<int>(automaton.vocabulary().size()) - 1);
    Gecode::linear(space, Gecode::IntArgs{1, -1}, Gecode::IntVarArgs{from_one, tokens[tokens.size() - 1]},
                   Gecode::IRT_EQ, 1, Gecode::IPL_DOM);
  }
  if (const Gecode::IntVarArgs cost = space.arg2intvarargs(call[3]); cost.size() > 0)
    max_order(space, tokens, automaton, cost[0], space.ann2ipl(annotations));
  else
    max_order(space, tokens, automaton, space.ann2ipl(annotations));
  if (const std::string search = text_of(annotations->getCall("maxorder_search")->args); search != "none")
    searches().push_back({tokens, automaton, parse_number<std::uint64_t>(search)});
}

}  // namespace

std::string with_quotes_hidden(std::string flatzinc) {
  for (std::size_t i = 0; i + 1 < flatzinc.size(); ++i) {
    if (flatzinc[i] != '\\') continue;
    if (flatzinc[++i] == '"') flatzinc[i] = hidden_quote;
  }
  return flatzinc;
}

void register_constraint() { fz::registry().add("maxorder_post", post); }

void post_branchers(fz::FlatZincSpace& space, std::uint64_t solver_seed) {
  for (const auto& [tokens, automaton, seed] : std::exchange(searches(), {})) {
    if (space.status() == Gecode::SS_FAILED) return;
    if (seed)
      branch(space, tokens, automaton, solver_seed == 0 ? *seed : Random(*seed, solver_seed).bits());
    else
      branch_best(space, tokens, automaton);
  }
}

}  // namespace maxorder::minizinc
