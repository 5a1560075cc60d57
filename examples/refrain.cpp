// Verse with a constraint of one's own: a limerick whose last line ends as its first does, as Edward Lear's do.

#include <iostream>
#include <maxorder/gecode.hpp>
#include <maxorder/maxorder.hpp>

int main(int count, char** paths) try {
  const auto corpus = maxorder::Corpus::from_files({paths + 1, paths + count});
  const maxorder::Form form = maxorder::Form::parse("AABB-", maxorder::Form::find("limerick").meters);
  const maxorder::Verse verse(corpus, maxorder::Lexicon(corpus.vocabulary(), maxorder::Dictionary::from_file()), form);

  const auto refrain = [&](Gecode::Space& home, const Gecode::IntVarArgs& syllables) {
    Gecode::rel(home, syllables[form.last_slot(0)], Gecode::IRT_EQ, syllables[form.last_slot(4)]);
  };
  const auto print = [&](const maxorder::Sequence& poem) { std::cout << verse.text(poem) << '\n'; };
  if (maxorder::solve({maxorder::Automaton(corpus), verse.constraints()}, {.seed = 1, .post = refrain}, print)
          .solutions == 0)
    throw maxorder::NoSolution();
} catch (const maxorder::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
