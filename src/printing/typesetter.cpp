#include "maxorder/printing/typesetter.hpp"

#include "src/corpus/unicode.hpp"
#include "src/printing/habits.hpp"
#include "src/printing/line.hpp"

namespace maxorder {

struct Typesetter::Kept {
  Lazy<Widths> widths;
};

Typesetter::Typesetter(const Corpus& corpus) : vocabulary_(corpus.vocabulary()), kept_(std::make_shared<Kept>()) {
  if (!corpus.files().front().text.empty()) habits_ = std::make_shared<Habits>(corpus);
}

std::string Typesetter::text(std::span<const Token> tokens, std::span<const Break> breaks) const {
  std::string result;
  append(tokens, result, breaks);
  return result;
}

std::size_t Typesetter::characters(std::span<const Token> tokens) const { return unicode::length(text(tokens)); }

bool Typesetter::is_spaced() const {
  return habits_ ? habits_->always_parts_words() : vocabulary_.kind() != Tokens::chars;
}

const Typesetter::Widths& Typesetter::widths() const {
  return kept_->widths.get([&] { return measure_widths(); });
}

Typesetter::Widths Typesetter::measure_widths() const {
  Widths widths{.least = {}, .space = is_spaced() ? 1 : 0};
  for (Token token = 0; std::cmp_less(token, vocabulary_.size()); ++token)
    widths.least.push_back(static_cast<int>(unicode::length(vocabulary_.spelling(token))) + widths.space);
  if (!habits_) return widths;
  double words = 0;
  double counted = 0;
  double printed = 0;
  double squares = 0;
  habits_->for_each_length([&](Token token, int word, std::optional<int> joint) {
    int& least = widths.least[static_cast<std::size_t>(token)];
    least = std::min(least, word + widths.space);
    if (!joint) return;
    ++words;
    counted += word + widths.space;
    printed += word + *joint;
    squares += 1.0 * (word + *joint) * (word + *joint);
  });
  if (words == 0) return widths;
  widths.share = counted / printed;
  widths.mean = printed / words;
  widths.variance = std::max(squares / words - widths.mean * widths.mean, 0.0);
  return widths;
}

std::size_t Typesetter::least_characters(std::span<const Token> prefix, std::size_t length) const {
  const bool is_spaced = this->is_spaced();
  // How a word is set depends on the next. Quotes and brackets may be dropped, but a space between words never is.
  const std::size_t known = habits_ && !prefix.empty() ? prefix.size() - 1 : prefix.size();
  std::size_t sum = (length - known) * (is_spaced ? 2 : 1) - (is_spaced && known == 0 && length > 0 ? 1 : 0);
  if (!habits_) return sum + characters(prefix);
  for (std::size_t i = 0; i < known; ++i) {
    const Habits::Setting setting = habits_->at(prefix, i);
    const bool has_space =
        is_spaced || std::ranges::count(setting.joint.signs, Joint::Role::space, &Joint::Sign::role) > 0;
    sum += unicode::length(setting.word) + (i > 0 && has_space ? 1 : 0);
  }
  return sum;
}

std::string Typesetter::sentence(std::span<const Token> tokens) const {
  if (!habits_) return text(tokens);
  std::string result;
  set_words(tokens, result, {}, /*is_one_sentence=*/true);
  return result;
}

void Typesetter::append(std::span<const Token> tokens, std::string& text, std::span<const Break> breaks) const {
  if (!habits_) return vocabulary_.append(tokens, text);
  set_words(tokens, text, breaks, /*is_one_sentence=*/false);
}

void Typesetter::set_words(std::span<const Token> tokens, std::string& text, std::span<const Break> breaks,
                           bool is_one_sentence) const {
  if (tokens.empty()) return;
  for (const Token token : tokens) vocabulary_.check(token);

  Line line(text);
  const Habits::Setting first = habits_->at(tokens, 0);
  line.add_signs(first.joint.opening());
  line.add_word(habits_->opening(first.word));
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Habits::Setting usual = habits_->at(tokens, i);
    const Habits::Setting setting = is_one_sentence && usual.joint.ends_sentence ? habits_->plain(tokens[i]) : usual;
    line.add_joint(setting.joint);
    if (breaks.empty() || breaks.front().word != i) {
      line.add_word(setting.word);
    } else {
      line.break_joint(breaks.front().space);
      breaks = breaks.subspan(1);
      line.add_word(habits_->opening(setting.word));
    }
  }
  line.add_signs(habits_->at(tokens, tokens.size()).joint.closing());
  line.finish();
}

}  // namespace maxorder
