// A refrain: the tokens from one position on are those from another.

#include <ranges>

#include "src/constraints/rules/rules.hpp"
#include "src/corpus/files.hpp"

namespace maxorder::rules {
namespace {

class Refrain : public Condition {
 public:
  Refrain(int first, int second, int size) : first_(first), second_(second), size_(size) {}

  Wording::Part name() const override { return Setting{"same"}; }
  bool needs_search() const override { return true; }
  bool reaches_ahead() const override { return true; }

  bool holds(std::span<const Token> sequence) const override {
    const auto length = static_cast<int>(sequence.size());
    if (length < std::max(tokens_needed(first_, size_), tokens_needed(second_, size_))) return false;
    const auto run = [&](int position) {
      return sequence | std::views::drop(from_start(position, length)) | std::views::take(size_);
    };
    return std::ranges::equal(run(first_), run(second_));
  }

  /// Positions that count from the end have to wait for it.
  bool may_go_on(std::span<const Token> prefix, std::size_t /*length*/) const override {
    const auto [earlier, later] = std::minmax(first_, second_);
    const auto offset = static_cast<int>(prefix.size()) - 1 - later;
    return earlier < 0 || offset < 0 || offset >= size_ || prefix.back() == prefix.begin()[earlier + offset];
  }

  bool post(const Posting& posting) const override {
    for (int offset = 0; offset < size_; ++offset) posting.same(first_ + offset, second_ + offset);
    return true;
  }

  /// The shortest sequence that holds so many tokens from a position on.
  static std::int64_t tokens_needed(int position, int size) {
    return position < 0 ? -position : std::int64_t{position} + size;
  }

 private:
  int first_;
  int second_;
  int size_;
};

}  // namespace

void same(Reader& reader, Constraints& into) {
  const Given given = reader.given();
  const auto parts = split(given.text, ",");
  if (parts.size() < 2 || parts.size() > 3 || given.text.ends_with(','))
    given.refuse(" takes POS,POS or POS,POS,N, not '{}'", given.text);
  const auto part = [&](std::size_t index) { return Given{given.option, trimmed(parts[index])}; };
  const int size = parts.size() == 3 ? part(2).number(1) : 1;
  const auto start = [&](Given place) {
    const int position = reader.position(place);
    if (Refrain::tokens_needed(position, size) > reader.max_length || (position < 0 && position + size > 0))
      given.refuse(": the {} tokens from position {} run past the end", size, place.text);
    return position;
  };
  const int first = start(part(0));
  into.others.push_back(std::make_shared<Refrain>(first, start(part(1)), size));
}

}  // namespace maxorder::rules
