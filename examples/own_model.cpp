// A Gecode model of one's own: a sentence that ends on its fourth word, and has no other word twice.

#include <gecode/search.hh>
#include <iostream>
#include <maxorder/maxorder.hpp>
#include <maxorder/propagators.hpp>

namespace {

struct Echo : Gecode::Space {
  Gecode::IntVarArray x;

  explicit Echo(const maxorder::Automaton& automaton)
      : x(*this, 14, 0, static_cast<int>(automaton.vocabulary().size()) - 1) {
    maxorder::max_order(*this, x, automaton);
    Gecode::rel(*this, x[3], Gecode::IRT_EQ, x[13]);
    Gecode::distinct(*this, x.slice(0, 1, 13));
    maxorder::branch(*this, x, automaton, /*seed=*/1);
  }
  Echo(Echo& other) : Space(other) { x.update(*this, other.x); }
  Space* copy() override { return new Echo(*this); }
};

}  // namespace

int main(int count, char** paths) try {
  const auto corpus = maxorder::Corpus::from_files({paths + 1, paths + count});
  Echo model(maxorder::Automaton(corpus, {.order = 2, .max_order = 6}));
  const std::unique_ptr<Echo> solution(Gecode::DFS<Echo>(&model).next());
  if (!solution) throw maxorder::NoSolution();
  maxorder::Sequence words;
  for (const Gecode::IntVar& word : solution->x) words.push_back(word.val());
  std::cout << maxorder::Typesetter(corpus).text(words) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
