#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <span>
#include <string>

#include "maxorder/automaton/model.hpp"
#include "src/corpus/unicode.hpp"
#include "src/printing/proofreader.hpp"
#include "src/support/ranges.hpp"

namespace maxorder {

/// The end of a work that grows piece by piece, which keeps the max order across the seams between the pieces.
class Seams {
 public:
  Seams(const Model& corpus, std::optional<int> max_order)
      : proofreader_(corpus.proofreader().with_max_order(max_order)), max_order_(max_order) {
    if (corpus.vocabulary().kind() == Tokens::chars) between_ = {corpus.vocabulary().find(" ")};
  }

  /// Whether the tokens can come next without making a copy, and `then` after them.
  bool allows(std::span<const Token> tokens, std::span<const Token> then = {}) const {
    if (!max_order_) return true;
    Sequence work = tail_;
    append(tokens, work);
    extend(work, then);
    return std::cmp_less(proofreader_.finder().longest_copy(work), *max_order_);
  }

  /// Takes a piece that it `allows` into the work, unless its text makes a copy all the same.
  bool add(std::span<const Token> tokens, std::string text) {
    if (!max_order_) return true;
    const auto is_doubtful = [&](const Piece& piece) {
      return proofreader_.doubts(piece.tokens) || unicode::is_hyphen(unicode::last(piece.text));
    };
    last_.push_back({{tokens.begin(), tokens.end()}, std::move(text)});
    if (std::ranges::any_of(last_, is_doubtful)) {
      std::string printed;
      for (const Piece& piece : last_) (printed += piece.text) += ' ';
      if (!proofreader_.passes(printed)) {
        last_.pop_back();
        return false;
      }
    }
    for (last_tokens_ += tokens.size(); last_tokens_ - last_.front().tokens.size() >= proofreader_.reach();
         last_.pop_front())
      last_tokens_ -= last_.front().tokens.size();
    append(tokens, tail_);
    tail_.erase(tail_.begin(), tail_.end() - std::min<std::ptrdiff_t>(std::ssize(tail_), *max_order_ - 1));
    return true;
  }

 private:
  struct Piece {
    Sequence tokens;
    std::string text;
  };

  void append(std::span<const Token> tokens, Sequence& work) const {
    if (tokens.empty()) return;
    extend(work, tokens);
    extend(work, between_);
  }

  Proofreader proofreader_;
  std::optional<int> max_order_;
  Sequence between_;        // what a line end reads as
  Sequence tail_;           // the last tokens, one fewer than the max order
  std::deque<Piece> last_;  // enough to hold any copy that the next piece completes
  std::size_t last_tokens_ = 0;
};

}  // namespace maxorder
