#include "maxorder/constraints/patterns.hpp"

#include <deque>
#include <map>
#include <set>

#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

constexpr std::size_t most_nodes = 20'000;
constexpr std::size_t most_entries = 20'000'000;
constexpr std::size_t longest_pattern = 100'000;
constexpr int deepest_choice = 100;

/// Builds the part of an acceptor that can be reached. `describe(key, node_of)` gives the node that a key stands for.
template <class Key>
Acceptor explore(std::string_view what, const Key& start, const auto& describe) {
  std::map<Key, int> numbers;
  std::deque<const Key*> keys;
  std::size_t entries = 0;
  const auto node_of = [&](const Key& key) {
    const auto [entry, added] = numbers.try_emplace(key, keys.size());
    if (added) keys.push_back(&entry->first);
    if (keys.size() > most_nodes || (entries += key.size() + 1) > most_entries)
      refuse<LimitError>("{} would take too large an automaton; the limit is {} states", what, most_nodes);
    return entry->second;
  };
  Acceptor acceptor;
  for (node_of(start); acceptor.nodes.size() < keys.size();)
    acceptor.nodes.push_back(describe(*keys[acceptor.nodes.size()], node_of));
  return acceptor;
}

/// A nondeterministic automaton that starts in node 0. Each `add` goes on from a node, and returns where that leads.
class Nfa {
 public:
  std::size_t add_node() {
    nodes_.emplace_back();
    return nodes_.size() - 1;
  }
  std::size_t add_phrase(std::size_t from, const Choices& phrase) {
    for (const Sequence& choice : phrase) {
      const std::size_t to = add_node();
      for (const Token token : choice) nodes_[from].edges.emplace_back(token, to);
      from = to;
    }
    return from;
  }
  std::size_t add_any(std::size_t from) { return add_phrase(from, {{any}}); }
  std::size_t add_run(std::size_t from) {
    const std::size_t loop = join(from, add_node());
    nodes_[loop].edges.emplace_back(any, loop);
    return loop;
  }
  std::size_t join(std::size_t from, std::size_t to) {
    nodes_[from].free.push_back(to);
    return to;
  }

  Acceptor determinise(std::string_view what, std::size_t last) const {
    const bool absorbs = contains(nodes_[last].edges, std::pair(any, last));
    const auto close = [&](Nodes open) {
      std::set<std::size_t> all(open.begin(), open.end());
      for (std::size_t i = 0; i < open.size(); ++i)
        for (const std::size_t next : nodes_[open[i]].free)
          if (all.insert(next).second) open.push_back(next);
      return absorbs && all.contains(last) ? Nodes{last} : Nodes(all.begin(), all.end());
    };
    return explore(what, close({0}), [&](const Nodes& here, const auto& node_of) {
      std::map<Token, Nodes> targets;
      for (const std::size_t node : here)
        for (const auto& [token, target] : nodes_[node].edges) targets[token].push_back(target);
      const Nodes usual = targets[any];
      targets.erase(any);
      Acceptor::Node node{{usual.empty() ? Acceptor::reject : node_of(close(usual))},
                          std::ranges::binary_search(here, last)};
      for (auto& [token, own] : targets) {
        extend(own, usual);
        node.next.listed.emplace_back(token, node_of(close(own)));
      }
      return node;
    });
  }

 private:
  using Nodes = std::vector<std::size_t>;
  static constexpr Token any = -1;
  struct Node {
    std::vector<std::pair<Token, std::size_t>> edges;
    Nodes free;
  };
  std::vector<Node> nodes_{1};
};

class PatternParser {
 public:
  PatternParser(std::string_view pattern, const Lookup& lookup) : rest_(pattern), lookup_(lookup) {}

  Acceptor parse() {
    const std::size_t last = choice(0, 0);
    if (!rest_.empty()) refuse("the pattern has a ')' that no '(' opens");
    return nfa_.determinise("the pattern", last);
  }

 private:
  bool take(char sign) {
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::size_t choice(std::size_t from, int depth) {
    if (depth > deepest_choice) refuse<LimitError>("the pattern nests deeper than {}, the limit", deepest_choice);
    std::vector<std::size_t> ends{sequence(from, depth)};
    while (take('|')) ends.push_back(sequence(from, depth));
    if (ends.size() == 1) return ends[0];
    const std::size_t to = nfa_.add_node();
    for (const std::size_t end : ends) nfa_.join(end, to);
    return to;
  }

  std::size_t sequence(std::size_t at, int depth) {
    while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') {
      if (take('*')) {
        at = nfa_.add_run(at);
      } else if (take('?')) {
        at = nfa_.add_any(at);
      } else if (take('(')) {
        at = choice(at, depth + 1);
        if (!take(')')) refuse("the pattern has a '(' that no ')' closes");
      } else {
        at = nfa_.add_phrase(at, lookup_(literal()));
      }
    }
    return at;
  }

  std::string literal() {
    std::string text;
    for (; !rest_.empty() && !contains(std::string_view("*?(|)"), rest_[0]); rest_.remove_prefix(1)) {
      if (take('\\') && rest_.empty()) refuse("the pattern ends in a backslash");
      text += rest_[0];
    }
    return text;
  }

  std::string_view rest_;
  const Lookup& lookup_;
  Nfa nfa_;
};

Choices without_choice(const Sequence& phrase) {
  return mapped(phrase, [](Token token) { return Sequence{token}; });
}

}  // namespace

Lookup lookup_in(const Vocabulary& vocabulary) {
  return [vocabulary](std::string_view text) {
    return vocabulary.read(text).tokens.empty() ? Choices() : without_choice(vocabulary.parse(text));
  };
}

Acceptor matching(std::string_view pattern, const Vocabulary& vocabulary) {
  return matching(pattern, lookup_in(vocabulary));
}

Acceptor matching(std::string_view pattern, const Lookup& lookup) {
  if (pattern.size() > longest_pattern) refuse<LimitError>("a pattern has at most {} bytes", longest_pattern);
  return PatternParser(pattern, lookup).parse();
}

Acceptor containing(const std::vector<Sequence>& phrases) { return containing_any(mapped(phrases, without_choice)); }

Acceptor containing_any(const std::vector<Choices>& phrases) {
  Nfa nfa;
  const std::size_t before = nfa.add_run(0);
  const std::size_t found = nfa.add_node();
  for (const Choices& phrase : phrases) {
    for (const Sequence& choice : phrase)
      if (!choice.empty() && std::ranges::min(choice) < 0) refuse("a phrase has an unknown token");
    nfa.join(nfa.add_phrase(before, phrase), found);
  }
  return nfa.determinise("the set of required phrases", nfa.add_run(found));
}

Acceptor balanced(const std::vector<Brackets>& pairs, int depth) {
  if (depth < 0) refuse("the depth of nesting cannot be negative");
  return explore("that depth of nesting", std::vector<std::size_t>(), [&](const auto& open, const auto& node_of) {
    std::map<Token, int> next;
    const bool quoted = !open.empty() && pairs[open.back()].open == pairs[open.back()].close;
    for (std::size_t i = 0; i < pairs.size() && !quoted; ++i) {
      auto deeper = open;
      deeper.push_back(i);
      next[pairs[i].close] = Acceptor::reject;
      next[pairs[i].open] = std::ssize(open) < depth ? node_of(deeper) : Acceptor::reject;
    }
    if (!open.empty()) next[pairs[open.back()].close] = node_of({open.begin(), open.end() - 1});
    return Acceptor::Node{{node_of(open), {next.begin(), next.end()}}, open.empty()};
  });
}

}  // namespace maxorder
