#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "src/corpus/unicode.hpp"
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
  void break_joint(std::string_view space) {
    const std::size_t old = text_.rfind(' ');
    const bool has_space = old != std::string::npos && old >= joint_;
    const std::size_t opened = opened_.empty() || opened_.back().offset < joint_ ? text_.size() : opened_.back().offset;
    replace(has_space ? old : opened, has_space ? 1 : 0, space);
  }

  /// Signs that stand between two words.
  void add_joint(const Joint& joint) {
    if (joint.signs.size() == 1 && joint.signs[0].role == Role::space) return text_.push_back(' ');
    const std::size_t before = text_.size();
    if (joint.ends_sentence) {
      add_signs(joint.closing());
      const auto bracket = std::ranges::find_if(opened_, [](const Opened& opened) { return opened.sign->bracket; });
      close_down_to(static_cast<std::size_t>(bracket - opened_.begin()));
      ended_ = true;
      quoted_ = false;
      add_signs(std::span(joint.signs).subspan(joint.closing().size()));
      ended_ = false;
      sentence_ = text_.size();
    } else {
      add_signs(joint.signs);
    }
    // A dropped sign must not join two words into one.
    if (text_.size() == before && !joint.signs.empty() && !unicode::ends_unspaced(text_)) text_ += ' ';
  }

  void add_signs(std::span<const Joint::Sign> signs) {
    for (const Joint::Sign& sign : signs) {
      if (sign.role == Role::open)
        open(sign);
      else if (sign.role == Role::close)
        close(sign);
      else if (sign.role != Role::space || !text_.ends_with(' '))
        text_ += sign.text;
    }
  }

  /// Closes whatever is still open.
  void finish() {
    close_down_to(0);
    while (text_.ends_with(' ')) text_.pop_back();
  }

 private:
  using Role = Joint::Role;

  struct Opened {
    const Joint::Sign* sign;
    std::size_t offset;
  };

  /// Whether the word would read as one with the last. What parted them in the corpus may be lost, with a quote that is
  /// dropped or an apostrophe that went with another form of a word.
  bool would_run_into(std::string_view word) const {
    std::size_t end = text_.size();
    std::size_t begin = 0;
    UChar32 last = unicode::previous(text_, end);
    UChar32 first = unicode::next(word, begin);
    UChar32 between = 0;
    if (u_isalnum(last) == 0 && end > 0)
      between = std::exchange(last, unicode::previous(text_, end));
    else if (u_isalnum(first) == 0 && begin < word.size())
      between = std::exchange(first, unicode::next(word, begin));
    const auto is_wide = [](UChar32 sign) { return u_getIntPropertyValue(sign, UCHAR_EAST_ASIAN_WIDTH) == U_EA_WIDE; };
    if (u_isalnum(last) == 0 || u_isalnum(first) == 0 || unicode::is_unspaced(last) || unicode::is_unspaced(first) ||
        is_wide(last) != is_wide(first))
      return false;
    if (between == 0) return true;
    if (u_isdigit(last) != u_isdigit(first)) return false;
    return unicode::is_apostrophe(between) ||
           (u_isdigit(last) != 0 && (between == ',' || between == '.' || between == ';'));
  }

  void open(const Joint::Sign& sign) {
    if (const std::size_t depth = depth_of(sign.text); depth < opened_.size()) {
      if (!ended_) return;
      close_down_to(depth);  // someone else speaks
    }
    opened_.push_back({&sign, text_.size()});
    text_ += sign.text;
    quoted_ = true;
  }

  void close(const Joint::Sign& sign) {
    if (const std::size_t depth = depth_of(sign.partner); depth < opened_.size()) {
      close_down_to(depth + 1);
      opened_.pop_back();
    } else {
      // A quote that closes after punctuation ends a speech, which may as well begin with the sentence.
      if (sign.bracket || quoted_ || !opened_.empty() || text_.empty() || u_isalnum(unicode::last(text_)) != 0) return;
      replace(sentence_, 0, sign.partner);
    }
    text_ += sign.text;
    quoted_ = true;
  }

  void close_down_to(std::size_t depth) {
    for (; opened_.size() > depth; opened_.pop_back()) {
      const auto [sign, offset] = opened_.back();
      if (sign->bracket && offset > sentence_ && text_[offset - 1] == ' ')
        replace(offset, sign->text.size(), "");  // an aside that never ends reads better without its bracket
      else
        text_.insert(text_.find_last_not_of(' ') + 1, sign->partner);
    }
  }

  /// Keeps the offsets right.
  void replace(std::size_t at, std::size_t size, std::string_view text) {
    text_.replace(at, size, text);
    const auto move = [&](std::size_t& offset) { offset = offset >= at + size ? offset + text.size() - size : offset; };
    for (Opened& opened : opened_) move(opened.offset);
    if (sentence_ > at) move(sentence_);
    if (joint_ > at) move(joint_);
  }

  std::size_t depth_of(std::string_view opener) const {
    const auto found = std::ranges::find_if(opened_, [&](const Opened& opened) { return opened.sign->text == opener; });
    return static_cast<std::size_t>(found - opened_.begin());
  }

  std::string& text_;
  std::vector<Opened> opened_;
  std::size_t sentence_;   // where the sentence under way begins
  std::size_t joint_ = 0;  // where the joint under way begins
  bool quoted_ = false;    // whether it holds a quote or bracket
  bool ended_ = false;     // whether the joint under way ends it
};

}  // namespace maxorder
