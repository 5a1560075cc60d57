#include "maxorder/printing/typesetter.hpp"

#include "maxorder/corpus/unicode.hpp"
#include "maxorder/printing/habits.hpp"
#include "maxorder/printing/line.hpp"

namespace maxorder {

Typesetter::Typesetter(const Corpus& corpus) : vocabulary_(corpus.vocabulary()) {
  if (vocabulary_.kind() == Tokens::words) habits_ = std::make_shared<Habits>(corpus);
}

std::string Typesetter::text(std::span<const Token> tokens) const {
  std::string result;
  append(tokens, result);
  return result;
}

void Typesetter::append(std::span<const Token> tokens, std::string& text) const {
  if (!habits_) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (i > 0 && vocabulary_.kind() == Tokens::raw) text += ' ';
      text += vocabulary_.spelling(tokens[i]);
    }
    return;
  }
  if (tokens.empty()) return;
  for (const Token token : tokens) vocabulary_.spelling(token);  // throws if it is none

  Line line(text);
  const Habits::Setting first = habits_->at(tokens, 0);
  line.add_signs(first.joint.opening());
  line.add_word(habits_->has_capitals() ? unicode::capitalise(first.word) : first.word);
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Habits::Setting setting = habits_->at(tokens, i);
    line.add_joint(setting.joint);
    line.add_word(setting.word);
  }
  line.add_signs(habits_->at(tokens, tokens.size()).joint.closing());
  line.finish();
}

}  // namespace maxorder
