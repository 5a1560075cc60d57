#include "minizinc/constraint.hpp"

#include <gecode/flatzinc/registry.hh>
#include <maxorder/maxorder.hpp>
#include <maxorder/propagators.hpp>

#include "src/support/random.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"
#include "src/support/values.hpp"

namespace maxorder::minizinc {
namespace {

namespace fz = Gecode::FlatZinc;

constexpr char hidden_quote = 'q';  // after a backslash

/// A constraint that has been posted.
// NOLINTNEXTLINE(bugprone-exception-escape): Gecode's arrays are copied where others would move
struct Chain {
  Gecode::IntVarArgs from_one;  // the model's own variables
  Gecode::IntVarArgs tokens;
  Gecode::IntVarArgs cost;  // one or none
  Automaton automaton;
  std::string search;  // "none", "best" or a seed
};

struct Notes {
  std::vector<Chain> chains;
  std::vector<Gecode::IntVarArgs> all_different;
};

/// Gecode's registry takes plain functions, so they have nowhere else to leave these.
Notes& notes() {
  static Notes taken;
  return taken;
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
  Chain chain{space.arg2intvarargs(call[0]),
              {},
              space.arg2intvarargs(call[3]),
              automaton,
              text_of(annotations->getCall("maxorder_search")->args)};
  for (const Gecode::IntVar& from_one : chain.from_one) {
    const Gecode::IntVar token(space, 0, static_cast<int>(automaton.vocabulary().size()) - 1);
    Gecode::linear(space, Gecode::IntArgs{1, -1}, Gecode::IntVarArgs{from_one, token}, Gecode::IRT_EQ, 1,
                   Gecode::IPL_DOM);
    chain.tokens << token;
  }
  if (chain.cost.size() > 0)
    max_order(space, chain.tokens, automaton, chain.cost[0], space.ann2ipl(annotations));
  else
    max_order(space, chain.tokens, automaton, space.ann2ipl(annotations));
  notes().chains.push_back(std::move(chain));
}

void post_all_different(fz::FlatZincSpace& space, const fz::ConExpr& call, fz::AST::Node* annotations) {
  Gecode::IntVarArgs x = space.arg2intvarargs(call[0]);
  notes().all_different.push_back(x);
  Gecode::unshare(space, x);
  Gecode::distinct(space, x, space.ann2ipl(annotations));
}

/// Whether each variable of `part` is one of `whole`, in a place of its own. A constant is a new variable each time.
bool lies_within(const Gecode::IntVarArgs& part, const Gecode::IntVarArgs& whole) {
  const auto identities = [](const Gecode::IntVarArgs& variables) {
    auto all = mapped(variables, [](const Gecode::IntVar& x) {
      return x.assigned() ? std::pair<const void*, int>(nullptr, x.val()) : std::pair<const void*, int>(x.varimp(), 0);
    });
    std::ranges::sort(all);
    return all;
  };
  return std::ranges::includes(identities(whole), identities(part));
}

}  // namespace

std::string with_quotes_hidden(std::string flatzinc) {
  for (std::size_t i = 0; i + 1 < flatzinc.size(); ++i) {
    if (flatzinc[i] != '\\') continue;
    if (flatzinc[++i] == '"') flatzinc[i] = hidden_quote;
  }
  return flatzinc;
}

void register_constraints() {
  fz::registry().add("maxorder_post", post);
  fz::registry().add("maxorder_all_different", post_all_different);
}

void complete(fz::FlatZincSpace& space, std::uint64_t solver_seed) {
  const Notes taken = std::exchange(notes(), {});
  for (const Chain& chain : taken.chains) {
    if (space.status() == Gecode::SS_FAILED) return;
    const auto covers = [&](const Gecode::IntVarArgs& x) { return lies_within(chain.from_one, x); };
    if (chain.cost.size() > 0 && std::ranges::any_of(taken.all_different, covers))
      all_different(space, chain.tokens, chain.automaton, chain.cost[0]);
    if (chain.search == "best") branch_best(space, chain.tokens, chain.automaton);
    if (const auto seed = parse_number<std::uint64_t>(chain.search))
      branch(space, chain.tokens, chain.automaton, solver_seed == 0 ? *seed : Random(*seed, solver_seed).bits());
  }
}

}  // namespace maxorder::minizinc
