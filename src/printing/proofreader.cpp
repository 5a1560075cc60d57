#include "src/printing/proofreader.hpp"

#include <algorithm>
#include <set>

#include "src/corpus/compounds.hpp"
#include "src/corpus/unicode.hpp"
#include "src/support/lazy.hpp"

namespace maxorder {
namespace {

/// A word of the corpus is seldom spelt by more tokens than this.
constexpr std::size_t tokens_a_word = 4;

/// Where a sequence of tokens has more than one way through its lattice.
class Doubts {
 public:
  explicit Doubts(const Corpus& corpus) {
    if (corpus.files().front().text.empty()) return;
    const Vocabulary& vocabulary = corpus.vocabulary();
    flags_.resize(vocabulary.size());
    for (Token token = 0; std::cmp_less(token, vocabulary.size()); ++token) {
      const std::string_view word = vocabulary.spelling(token);
      const std::size_t breaks = vocabulary.compounds().breaks(word).size();
      if (breaks > 0) flag(token, in_any_order);
      if (breaks > 1 || unicode::starts_unspaced(word) || unicode::ends_unspaced(word)) flag(token, always);
    }
    std::set<Pair> halves;
    vocabulary.compounds().for_each_solid([&](std::string_view left, std::string_view right) {
      flag(halves.emplace(vocabulary.find(left), vocabulary.find(right)).first->second, in_any_order);
    });
    // The model writes two halves apart only if the corpus does.
    const std::span<const Token> tokens = corpus.tokens();
    for (std::size_t i = 1; i < tokens.size() && !halves.empty(); ++i) {
      if (!has(tokens[i], in_any_order) || !halves.contains({tokens[i - 1], tokens[i]})) continue;
      apart_.emplace(tokens[i - 1], tokens[i]);
      flag(tokens[i], as_second_half);
      flag(vocabulary.find(std::string(vocabulary.spelling(tokens[i - 1])) += vocabulary.spelling(tokens[i])), always);
    }
  }

  bool can_arise() const { return (all_flags_ & (always | as_second_half)) != 0; }

  /// In a sequence that the model can write.
  bool arise_in(std::span<const Token> tokens) const {
    for (std::size_t i = 0; i < tokens.size() && can_arise(); ++i)
      if (has(tokens[i], always) ||
          (i > 0 && has(tokens[i], as_second_half) && apart_.contains({tokens[i - 1], tokens[i]})))
        return true;
    return false;
  }

  bool arise_in_any_order(std::span<const Token> tokens) const {
    return all_flags_ != 0 &&
           std::ranges::any_of(tokens, [&](Token token) { return has(token, always | in_any_order); });
  }

 private:
  using Pair = std::pair<Token, Token>;
  static constexpr std::uint8_t always = 1, as_second_half = 2, in_any_order = 4;

  bool has(Token token, unsigned int flags) const { return (flags_[static_cast<std::size_t>(token)] & flags) != 0; }
  void flag(Token token, std::uint8_t flag) {
    if (token == unknown_token) return;
    flags_[static_cast<std::size_t>(token)] |= flag;
    all_flags_ |= flag;
  }

  std::vector<std::uint8_t> flags_;  // by token
  std::uint8_t all_flags_ = 0;
  std::set<Pair> apart_;
};

}  // namespace

struct Proofreader::Data {
  Corpus corpus;
  Lazy<Doubts> found_doubts = {};
  Lazy<Typesetter> typesetter = {};
  Lazy<CopyFinder> finder = {};

  const Doubts& doubts() const { return found_doubts.from(corpus); }
};

Proofreader::Proofreader(const Corpus& corpus) : data_(new Data{corpus}) {}

Proofreader Proofreader::with_max_order(std::optional<int> max_order) const {
  Proofreader other = *this;
  other.max_order_ = static_cast<std::size_t>(max_order.value_or(0));
  return other;
}

const Corpus& Proofreader::corpus() const { return data_->corpus; }
bool Proofreader::is_needed() const { return max_order_ > 0 && data_->doubts().can_arise(); }
bool Proofreader::reads_as_drawn(std::span<const Token> tokens) const { return !data_->doubts().arise_in(tokens); }
bool Proofreader::doubts(std::span<const Token> tokens) const { return data_->doubts().arise_in_any_order(tokens); }

bool Proofreader::passes(std::span<const Token> sequence, Breaks breaks) const {
  if (max_order_ == 0 || reads_as_drawn(sequence)) return true;
  // Printing and reading again is slow, and most sequences have no copy in any splitting.
  const std::vector<std::size_t> suspects = finder().suspects(sequence, max_order_);
  const auto may_end = [&](std::size_t last) { return passes(typesetter().text(tail(sequence.first(last + 1)))); };
  return suspects.empty() || (passes(typesetter().text(sequence, breaks)) && std::ranges::all_of(suspects, may_end));
}

bool Proofreader::may_go_on(std::span<const Token> prefix) const {
  const std::span<const Token> last = tail(prefix);
  if (reads_as_drawn(last)) return true;
  const std::vector<std::size_t> suspects = finder().suspects(last, max_order_);
  return suspects.empty() || suspects.back() + 1 < last.size() || passes(typesetter().text(last));
}

bool Proofreader::passes(std::string_view text) const {
  return max_order_ == 0 || finder().chunks(data_->corpus.vocabulary().read(text), max_order_).empty();
}

std::size_t Proofreader::longest_copy(std::span<const Token> sequence, Breaks breaks) const {
  const std::size_t drawn = finder().longest_copy(sequence);
  if (reads_as_drawn(sequence) || finder().suspects(sequence, drawn + 1).empty()) return drawn;
  return std::max(drawn, finder().longest_copy(data_->corpus.vocabulary().read(typesetter().text(sequence, breaks))));
}

std::size_t Proofreader::reach() const { return tokens_a_word * max_order_; }
const Typesetter& Proofreader::typesetter() const { return data_->typesetter.from(corpus()); }
const CopyFinder& Proofreader::finder() const { return data_->finder.from(corpus()); }

std::span<const Token> Proofreader::tail(std::span<const Token> prefix) const {
  return prefix.last(std::min(prefix.size(), reach()));
}

}  // namespace maxorder
