#include <boost/algorithm/string/replace.hpp>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphviz.hpp>
#include <fmt/ranges.h>
#include <sstream>

#include "maxorder/export/machine.hpp"
#include "maxorder/support/error.hpp"
#include "src/corpus/unicode.hpp"
#include "src/support/job.hpp"

namespace maxorder {
namespace {

constexpr UChar32 control_pictures = 0x2400;

/// A string literal for Graphviz or MiniZinc. Control characters become their pictures, such as ␉.
std::string literal(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) {
    if (byte == '"' || byte == '\\') quoted += '\\';
    quoted += byte >= 0 && byte < ' ' ? unicode::encode(control_pictures + byte) : std::string(1, byte);
  }
  return quoted += '"';
}

/// Graphviz also reads HTML's entities in a label.
std::string dot_label(const std::string& text) { return literal(boost::replace_all_copy(text, "&", "&amp;")); }

}  // namespace

std::string to_dot(const Machine& machine) {
  using Graph =
      boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, boost::no_property, Machine::Arc>;
  Graph graph(machine.nodes.size());
  for (const Machine::Arc& arc : machine.arcs) boost::add_edge(arc.from, arc.to, arc, graph);
  std::ostringstream text;
  boost::write_graphviz(
      text, graph,
      [&](std::ostream& out, std::size_t state) {
        checkpoint();
        const auto& [run, ending] = machine.nodes[state];
        if (state == 0) return void(out << R"( [label="start", shape=plaintext])");
        out << " [label=" << dot_label(machine.vocabulary.join(run)) << (ending > 0 ? ", peripheries=2]" : "]");
      },
      [&](std::ostream& out, Graph::edge_descriptor edge) {
        checkpoint();
        const Machine::Arc& arc = graph[edge];
        const std::string token(machine.vocabulary.spelling(arc.token));
        out << "[label="
            << dot_label(machine.view == Machine::View::nfa ? token : fmt::format("{} {:.2g}", token, arc.probability))
            << ']';
      },
      [](std::ostream& out) { out << "rankdir=LR;\n"; });
  return text.str();
}

std::string to_att(const Machine& machine) {
  std::string text;
  for (const auto& [from, to, token, probability] : machine.arcs) {
    checkpoint();
    fmt::format_to(std::back_inserter(text), "{0}\t{1}\t{2}\t{2}\t{3:.9g}\n", from, to, token + 1,
                   0 - std::log(probability));
  }
  for (std::size_t state = 0; state < machine.nodes.size(); ++state)
    if (const double ending = machine.nodes[state].ending; ending > 0)
      text += fmt::format("{}\t{:.9g}\n", state, 0 - std::log(ending));
  return text;
}

std::string att_symbols(const Vocabulary& vocabulary) {
  std::string text = "<eps>\t0\n";
  for (Token token = 0; std::cmp_less(token, vocabulary.size()); ++token) {
    for (const char byte : vocabulary.spelling(token))
      text += (byte >= 0 && byte <= ' ') || byte == '%' || byte == '<' ? fmt::format("%{:02X}", int{byte})
                                                                       : std::string(1, byte);
    text += fmt::format("\t{}\n", token + 1);
  }
  return text;
}

std::string dzn_tokens(const Vocabulary& vocabulary) {
  std::vector<std::string> spellings;
  for (Token token = 0; std::cmp_less(token, vocabulary.size()); ++token)
    spellings.push_back(literal(vocabulary.spelling(token)));
  return fmt::format("tokens = [{}];\n", fmt::join(spellings, ", "));
}

std::string to_dzn(const Machine& machine) {
  if (machine.view == Machine::View::nfa)
    throw InputError("MiniZinc's regular takes no repeated transitions; use the dfa view");
  const std::size_t tokens = machine.vocabulary.size();
  if (const std::uint64_t cells = machine.nodes.size() * tokens; cells > machine.limit)
    throw LimitError(fmt::format("the table would have {} states by {} tokens, or {} transitions, and the limit is {}",
                                 machine.nodes.size(), tokens, cells, machine.limit),
                     {Remedy::raise("max-transitions")});
  std::string table;
  std::vector<std::size_t> finals;
  auto arc = machine.arcs.begin();
  for (std::size_t state = 0; state < machine.nodes.size(); ++state) {
    checkpoint();
    std::vector<State> row(tokens);
    for (; arc != machine.arcs.end() && arc->from == state; ++arc)
      row[static_cast<std::size_t>(arc->token)] = arc->to + 1;
    table += fmt::format("{}\n   |", fmt::join(row, ","));
    if (machine.nodes[state].ending > 0) finals.push_back(state + 1);
  }
  return fmt::format("Q = {};\nS = {};\nq0 = 1;\nF = {{{}}};\n{}d = [|{}];\n", machine.nodes.size(), tokens,
                     fmt::join(finals, ","), dzn_tokens(machine.vocabulary), table);
}

std::string to_grammar(const Machine& machine) {
  const auto name = [](std::size_t state) { return state == 0 ? std::string("S") : fmt::format("Q{}", state); };
  std::string text;
  auto arc = machine.arcs.begin();
  for (std::size_t state = 0; state < machine.nodes.size(); ++state) {
    checkpoint();
    for (; arc != machine.arcs.end() && arc->from == state; ++arc)
      text += fmt::format("{} -> {} {} [{:.9g}]\n", name(state), literal(machine.vocabulary.spelling(arc->token)),
                          name(arc->to), arc->probability);
    if (const double ending = machine.nodes[state].ending; ending > 0)
      text += fmt::format("{} -> [{:.9g}]\n", name(state), ending);
  }
  return text;
}

}  // namespace maxorder
