// The paper's example, through Gecode's own `extensional`: every word of nine letters whose pairs ABRACADABRA has, and
// that copies no four letters of it.

#include <gecode/search.hh>
#include <iostream>
#include <maxorder/gecode.hpp>
#include <maxorder/maxorder.hpp>

namespace {

struct Spell : Gecode::Space {
  Gecode::IntVarArray x;

  explicit Spell(const maxorder::Automaton& automaton)
      : x(*this, 9, 0, static_cast<int>(automaton.vocabulary().size()) - 1) {
    Gecode::REG language = maxorder::to_reg(automaton);
    Gecode::extensional(*this, x, language);
    Gecode::branch(*this, x, Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MIN());
  }
  Spell(Spell& other) : Space(other) { x.update(*this, other.x); }
  Space* copy() override { return new Spell(*this); }
};

}  // namespace

int main() try {
  const auto corpus = maxorder::Corpus::from_text("ABRACADABRA", {.tokens = maxorder::Tokens::chars});
  const maxorder::Automaton automaton(
      corpus, {.order = 1, .max_order = 4, .start = maxorder::Anchor::anywhere, .end = maxorder::Anchor::anywhere});
  Spell model(automaton);
  Gecode::DFS<Spell> search(&model);
  int count = 0;
  while (const std::unique_ptr<Spell> word{search.next()}) {
    for (const Gecode::IntVar& letter : word->x) std::cout << corpus.vocabulary().spelling(letter.val());
    std::cout << '\n';
    ++count;
  }
  std::cout << count << " words\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
