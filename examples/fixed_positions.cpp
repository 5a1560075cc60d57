// Exact sampling, which needs no Gecode: sentences of 8 to 12 words that start with "the" and end on "king" or "house".

#include <iostream>
#include <maxorder/maxorder.hpp>

int main(int count, char** paths) try {
  const auto corpus = maxorder::Corpus::from_files({paths + 1, paths + count});
  const maxorder::Vocabulary& words = corpus.vocabulary();
  const maxorder::Automaton automaton(corpus);

  maxorder::Unary unary(8, 12);
  unary.fix(0, words.at("the"));
  unary.fix(-1, words.at("king")).fix(-1, words.at("house"));
  unary.weigh(words.at("and"), 0.1);

  std::cout << maxorder::count(automaton, unary) << " solutions, such as:\n";
  const maxorder::Typesetter typesetter(corpus);
  for (const maxorder::Sequence& sample : maxorder::Sampler(automaton, unary).samples(/*seed=*/1, /*count=*/5))
    std::cout << typesetter.text(sample) << '\n';
} catch (const maxorder::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
