#pragma once

// The automaton forbids copies of tokens, but people read text. Tokens that are no copy can print as one where their
// letters split into words in another way: in a script without spaces, and where a corpus has all of "mast-head",
// "masthead" and "mast head". The generators reject those.

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "maxorder/corpus/copies.hpp"
#include "maxorder/printing/typesetter.hpp"

namespace maxorder {

/// Judges printed tokens as `check` would. What that takes is built on first use. Cheap to copy and to share.
class Proofreader {
 public:
  using Breaks = std::span<const Typesetter::Break>;

  /// Without a max order.
  explicit Proofreader(const Corpus& corpus);
  /// Shares all that either builds.
  Proofreader with_max_order(std::optional<int> max_order) const;

  /// Whether the automaton can accept a sequence that does not pass.
  bool is_needed() const;
  /// Whether tokens that the model wrote can only be read as themselves.
  bool reads_as_drawn(std::span<const Token> tokens) const;
  /// Whether a text with these tokens, in any order, can be read as other tokens.
  bool doubts(std::span<const Token> tokens) const;

  /// For a sequence that the automaton accepts: whether its text copies no run of the max order, and neither does the
  /// text of any prefix.
  bool passes(std::span<const Token> sequence, Breaks breaks = {}) const;
  /// False if the last token of a prefix keeps every sequence that starts so from passing.
  bool may_go_on(std::span<const Token> prefix) const;
  /// Whether any text copies no run of the max order.
  bool passes(std::string_view text) const;

  /// Of a sequence or of its text, whichever is longer.
  std::size_t longest_copy(std::span<const Token> sequence, Breaks breaks = {}) const;

  /// How many tokens are enough to hold a copy, however it is split.
  std::size_t reach() const;
  const Corpus& corpus() const;
  const Typesetter& typesetter() const;
  const CopyFinder& finder() const;

 private:
  struct Data;
  std::span<const Token> tail(std::span<const Token> prefix) const;

  std::shared_ptr<const Data> data_;
  std::size_t max_order_ = 0;  // 0 for none
};

}  // namespace maxorder
