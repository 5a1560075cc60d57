// The index is a suffix automaton (Blumer and others, 1985): a node stands for the runs that end at the same places,
// and its link for their longest suffix that ends at more. The no-good automaton stops at the max order, and so
// cannot say how long a longer copy is.

#include "maxorder/corpus/copies.hpp"

#include <algorithm>

#include "maxorder/support/hash.hpp"

namespace maxorder {

class CopyFinder::Index {
 public:
  explicit Index(const Corpus& corpus) {
    const auto tokens = corpus.tokens();
    const auto marks = corpus.marks();
    nodes_.reserve(tokens.size() * 3 / 2);
    more_.reserve(tokens.size());
    nodes_.push_back({.length = 0, .link = none, .end = 0});
    Id last = 0;
    for (Id i = 0; i < tokens.size(); ++i) {
      last = extend(last, tokens[i], i + 1);
      if ((marks[i] & Mark::closes_passage) != 0) last = extend(last, separator, i + 1);
    }
  }

  /// Calls `visit` with each chunk.
  template <class Visit>
  void scan(std::span<const Token> text, const Visit& visit) const {
    Id node = 0;
    std::size_t length = 0;
    for (std::size_t i = 0; i <= text.size(); ++i) {
      const Token token = i < text.size() ? std::max(text[i], unknown_token) : unknown_token;
      Id target = next(node, token);
      if (target == none && length > 0) visit(Chunk{i - length, length, nodes_[node].end - length});
      while (target == none && node != 0) {
        node = nodes_[node].link;
        length = nodes_[node].length;
        target = next(node, token);
      }
      if (target != none) node = target, ++length;
    }
  }

 private:
  using Id = std::uint32_t;
  static constexpr Id none = ~Id{0};
  static constexpr Token separator = unknown_token - 1;

  /// Most nodes have one edge, which they hold themselves. Further ones are hashed, and listed for cloning.
  struct Node {
    Id length;
    Id link;
    Id end;
    Token token = 0;
    Id target = none;
    Id further = none;
  };
  struct Listed {
    Token token;
    Id next;
  };
  struct Key {
    Id node;
    Token token;
    bool operator==(const Key&) const = default;
  };

  Id next(Id from, Token token) const {
    const Node& node = nodes_[from];
    if (node.token == token) return node.target;
    if (node.further == none) return none;
    const auto edge = more_.find({from, token});
    return edge == more_.end() ? none : edge->second;
  }

  void connect(Id from, Token token, Id to) {
    Node& node = nodes_[from];
    if (node.target == none || node.token == token) {
      node.token = token;
      node.target = to;
    } else if (more_.insert_or_assign({from, token}, to).second) {
      listed_.push_back({token, node.further});
      node.further = static_cast<Id>(listed_.size() - 1);
    }
  }

  Id add(const Node& node) {
    nodes_.push_back(node);
    return static_cast<Id>(nodes_.size() - 1);
  }

  Id extend(Id last, Token token, Id end) {
    const Id added = add({.length = nodes_[last].length + 1, .link = 0, .end = end});
    Id suffix = last;
    Id known = none;
    for (; suffix != none && (known = next(suffix, token)) == none; suffix = nodes_[suffix].link)
      connect(suffix, token, added);
    if (suffix == none) return added;

    if (nodes_[known].length != nodes_[suffix].length + 1) {
      const Node old = nodes_[known];
      const Id clone = add({nodes_[suffix].length + 1, old.link, old.end, old.token, old.target});
      for (Id i = old.further; i != none; i = listed_[i].next)
        connect(clone, listed_[i].token, next(known, listed_[i].token));
      for (; suffix != none && next(suffix, token) == known; suffix = nodes_[suffix].link)
        connect(suffix, token, clone);
      nodes_[known].link = clone;
      known = clone;
    }
    nodes_[added].link = known;
    return added;
  }

  Buffer<Node> nodes_;
  Buffer<Listed> listed_;
  HashMap<Key, Id> more_;
};

CopyFinder::CopyFinder(const Corpus& corpus) : index_(std::make_shared<Index>(corpus)) {}

std::vector<Chunk> CopyFinder::chunks(std::span<const Token> text, std::size_t min_length) const {
  std::vector<Chunk> found;
  index_->scan(text, [&](const Chunk& chunk) {
    if (chunk.length >= min_length) found.push_back(chunk);
  });
  return found;
}

std::size_t CopyFinder::longest_copy(std::span<const Token> text) const {
  std::size_t longest = 0;
  index_->scan(text, [&](const Chunk& chunk) { longest = std::max(longest, chunk.length); });
  return longest;
}

}  // namespace maxorder
