#pragma once

#include <span>
#include <string>
#include <vector>

#include "src/printing/punctuation.hpp"

namespace maxorder {

/// Writes words and joints that come from different places of a book, and keeps their quotes and brackets balanced.
class Line {
 public:
  explicit Line(std::string& text) : text_(text), sentence_(text.size()) {}

  void add_word(std::string_view word) {
    if (joint_ > 0 && !text_.ends_with(' ') && would_run_into(word)) text_ += ' ';
    text_ += word;
    joint_ = text_.size();
  }
  /// Puts other white space in the place of the last joint's.
  void break_joint(std::string_view space);
  /// Signs that stand between two words.
  void add_joint(const Joint& joint);
  void add_signs(std::span<const Joint::Sign> signs);
  /// Closes whatever is still open.
  void finish();

 private:
  struct Opened {
    const Joint::Sign* sign;
    std::size_t offset;
  };

  bool would_run_into(std::string_view word) const;
  void open(const Joint::Sign& sign);
  void close(const Joint::Sign& sign);
  void close_down_to(std::size_t depth);
  /// Keeps the offsets right.
  void replace(std::size_t at, std::size_t size, std::string_view text);
  std::size_t depth_of(std::string_view opener) const;

  std::string& text_;
  std::vector<Opened> opened_;
  std::size_t sentence_;   // where the sentence under way begins
  std::size_t joint_ = 0;  // where the joint under way begins
  bool quoted_ = false;    // whether it holds a quote or bracket
  bool ended_ = false;     // whether the joint under way ends it
};

}  // namespace maxorder
