// The index is a suffix automaton (Blumer and others, 1985): a node stands for the runs that end at the same places,
// and its link for their longest suffix that ends at more. The no-good automaton stops at the max order, and so
// cannot say how long a longer copy is.
//
// A text that splits into words in several ways is followed along all of them at once, with a match for each.

#include "maxorder/corpus/copies.hpp"

#include <algorithm>

#include "src/corpus/lattice.hpp"
#include "src/support/hash.hpp"
#include "src/support/job.hpp"
#include "src/support/lazy.hpp"

namespace maxorder {

class CopyFinder::Index {
 public:
  explicit Index(const Corpus& corpus) : corpus_(corpus) {
    const auto tokens = corpus.tokens();
    const auto marks = corpus.marks();
    nodes_.reserve(tokens.size() * 3 / 2);
    more_.reserve(tokens.size());
    nodes_.push_back({.length = 0, .link = none, .end = 0});
    Id last = 0;
    for (Id i = 0; i < tokens.size(); ++i) {
      checkpoint_at(i);
      last = extend(last, tokens[i], i + 1);
      if ((marks[i] & Mark::closes_passage) != 0) last = extend(last, separator, i + 1);
    }
  }

  const Vocabulary& vocabulary() const { return corpus_.vocabulary(); }

  /// Calls `visit` with each chunk of at least `min_length` tokens.
  void scan(std::span<const Token> text, std::size_t min_length, const auto& visit) const {
    Match match;
    for (std::size_t i = 0; i <= text.size(); ++i) {
      const Match last = std::exchange(match, advance(match, i < text.size() ? text[i] : unknown_token));
      if (last.length > 0 && last.length >= min_length && match.length <= last.length)
        visit(Chunk{i - last.length, last.length, nodes_[last.node].end - last.length});
    }
  }

  /// Calls `visit(offset, end, length)`, in order of offset, with each longest run of the corpus that the letters up to
  /// an offset end with. `end` is the run's, in the corpus.
  void scan(const Lattice& lattice, const auto& visit) const {
    std::vector<std::pair<std::uint32_t, Match>> ahead;  // with the offset that each has reached
    std::vector<Match> here;
    const auto reach = [&](std::uint32_t offset) {
      here.assign(1, Match());
      std::ranges::sort(ahead, std::greater());
      for (; !ahead.empty() && ahead.back().first <= offset; ahead.pop_back()) {
        const auto [at, match] = ahead.back();
        visit(at, nodes_[match.node].end, match.length);
        if (at < offset) continue;
        if (here.back().node == match.node || here.back().length == 0) here.pop_back();
        here.push_back(match);
      }
    };
    std::uint32_t offset = 0;
    reach(offset);
    for (const Lattice::Arc& arc : lattice.arcs) {
      if (arc.from > offset) reach(offset = arc.from);
      for (const Match& match : here)
        if (const Match longer = advance(match, arc.token); longer.length > 0) ahead.emplace_back(arc.to, longer);
    }
    reach(lattice.words.back());
  }

  /// The bytes in the spellings of the corpus's tokens from one position to another.
  std::uint32_t letters(std::size_t begin, std::size_t end) const {
    const Buffer<std::uint32_t>& before = letters_before_.get([&] {
      Buffer<std::uint32_t> sums(corpus_.tokens().size() + 1, 0);
      for (std::size_t i = 0; i + 1 < sums.size(); ++i)
        sums[i + 1] = sums[i] + static_cast<std::uint32_t>(vocabulary().spelling(corpus_.tokens()[i]).size());
      return sums;
    });
    return before[end] - before[begin];
  }

 private:
  using Id = std::uint32_t;
  static constexpr Id none = ~Id{0};
  static constexpr Token separator = unknown_token - 1;

  /// The longest run of the corpus that some tokens end with.
  struct Match {
    Id node = 0;
    Id length = 0;
    auto operator<=>(const Match&) const = default;
  };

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

  Id next(Id from, Token token) const {
    const Node& node = nodes_[from];
    if (node.token == token) return node.target;
    if (node.further == none) return none;
    const auto edge = more_.find({from, token});
    return edge == more_.end() ? none : edge->second;
  }

  Match advance(Match match, Token token) const {
    if (token < 0) return {};
    for (;; match = {nodes_[match.node].link, nodes_[nodes_[match.node].link].length}) {
      if (const Id target = next(match.node, token); target != none) return {target, match.length + 1};
      if (match.node == 0) return {};
    }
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

  Corpus corpus_;
  Lazy<Buffer<std::uint32_t>> letters_before_;  // by position
  Buffer<Node> nodes_;
  Buffer<Listed> listed_;
  HashMap<std::pair<Id, Token>, Id> more_;
};

namespace {

/// Nothing for a text that can only be split as it was read.
std::optional<Lattice> lattice_with_choices(const Vocabulary& vocabulary, const Reading& text) {
  if (vocabulary.kind() != Tokens::words) return std::nullopt;
  Lattice lattice(vocabulary, text);
  return lattice.is_plain() ? std::nullopt : std::optional(std::move(lattice));
}

/// Whether one chunk leaves nothing to say of another.
bool holds(const Chunk& outer, const Chunk& inner) {
  return outer.start <= inner.start && inner.end <= outer.end && inner.length <= outer.length;
}

}  // namespace

std::size_t longest(std::span<const Chunk> chunks) {
  return chunks.empty() ? 0 : std::ranges::max_element(chunks, {}, &Chunk::length)->length;
}

CopyFinder::CopyFinder(const Corpus& corpus) : index_(std::make_shared<Index>(corpus)) {}

/// Calls `visit` with the longest runs that end at each word of the text, as chunks that are measured in letters.
void CopyFinder::scan(const Lattice& lattice, std::size_t min_length, const auto& visit) const {
  std::vector<bool> is_break(lattice.letters.size() + 1);
  for (const std::uint32_t offset : lattice.words) is_break[offset] = true;
  index_->scan(lattice, [&](std::uint32_t offset, std::size_t end, std::size_t length) {
    if (!is_break[offset]) return;
    while (length >= min_length && !is_break[offset - index_->letters(end - length, end)]) --length;
    if (length >= min_length && length > 0)
      visit(Chunk{offset - index_->letters(end - length, end), length, end - length, offset});
  });
}

Buffer<Chunk> CopyFinder::chunks(const Reading& text, std::size_t min_length) const {
  Buffer<Chunk> found;
  const std::optional<Lattice> lattice = lattice_with_choices(index_->vocabulary(), text);
  if (!lattice) {
    index_->scan(text.tokens, min_length, [&](const Chunk& chunk) { found.push_back(chunk); });
    return found;
  }
  scan(*lattice, min_length, [&](const Chunk& chunk) {
    while (!found.empty() && holds(chunk, found.back())) found.pop_back();
    if (found.empty() || !holds(found.back(), chunk)) found.push_back(chunk);
  });
  for (Chunk& chunk : found)
    for (std::size_t* offset : {&chunk.start, &chunk.end})
      *offset = static_cast<std::size_t>(std::ranges::lower_bound(lattice->words, *offset) - lattice->words.begin());
  std::ranges::sort(found, {}, [](const Chunk& chunk) { return std::pair(chunk.start, chunk.end); });
  return found;
}

std::size_t CopyFinder::longest_copy(const Reading& text) const {
  const std::optional<Lattice> lattice = lattice_with_choices(index_->vocabulary(), text);
  if (!lattice) return longest_copy(text.tokens);
  std::size_t longest = 0;
  scan(*lattice, 1, [&](const Chunk& chunk) { longest = std::max(longest, chunk.length); });
  return longest;
}

std::vector<Chunk> CopyFinder::chunks(std::span<const Token> tokens, std::size_t min_length) const {
  std::vector<Chunk> found;
  index_->scan(tokens, min_length, [&](const Chunk& chunk) { found.push_back(chunk); });
  return found;
}

std::size_t CopyFinder::longest_copy(std::span<const Token> tokens) const {
  std::size_t longest = 0;
  index_->scan(tokens, 1, [&](const Chunk& chunk) { longest = std::max(longest, chunk.length); });
  return longest;
}

std::vector<std::size_t> CopyFinder::suspects(std::span<const Token> tokens, std::size_t length) const {
  const Lattice lattice(index_->vocabulary(), Reading{{tokens.begin(), tokens.end()}});
  std::vector<std::size_t> found;
  std::size_t index = 0;
  index_->scan(lattice, [&](std::uint32_t offset, std::size_t /*end*/, std::size_t matched) {
    while (lattice.words[index + 1] < offset) ++index;
    if (matched >= length && (found.empty() || found.back() != index)) found.push_back(index);
  });
  return found;
}

}  // namespace maxorder
