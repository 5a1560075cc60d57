#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>

#include "src/printing/proofreader.hpp"

namespace maxorder {

/// The end of a work that grows piece by piece, which keeps the max order across the seams between the pieces.
class Seams {
 public:
  Seams(const Corpus& corpus, std::optional<int> max_order);

  const Typesetter& typesetter() const { return proofreader_.typesetter(); }

  /// Whether the tokens can come next without making a copy, and `then` after them.
  bool allows(std::span<const Token> tokens, std::span<const Token> then = {}) const;
  /// Takes a piece that it `allows` into the work, unless its text makes a copy all the same.
  bool add(std::span<const Token> tokens, std::string text);

 private:
  struct Piece {
    Sequence tokens;
    std::string text;
  };

  void append(std::span<const Token> tokens, Sequence& work) const;

  Proofreader proofreader_;
  std::optional<int> max_order_;
  Sequence between_;        // what a line end reads as
  Sequence tail_;           // the last tokens, one fewer than the max order
  std::deque<Piece> last_;  // enough to hold any copy that the next piece completes
  std::size_t last_tokens_ = 0;
};

}  // namespace maxorder
