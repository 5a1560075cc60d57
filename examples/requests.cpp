// The commands as calls: a book is read once, and then answers one request after another.

#include <iostream>
#include <maxorder/gecode.hpp>

int main(int count, char** paths) try {
  const maxorder::Model book({.paths = {paths + 1, paths + count}});
  const maxorder::Context context{.megabytes = 1000, .time_limit = 60};
  for (const char* word : {"bread", "river", "unicycle"}) {
    const maxorder::Request request{.corpus = book, .rules = {{"suffix", word}, {"ban", "and"}}, .count = 2, .seed = 1};
    try {
      context.run([&] {
        for (const auto& solution : maxorder::commands::sample(request)) std::cout << solution.text << '\n';
      });
    } catch (const maxorder::UnknownToken& error) {
      std::cout << error.what() << '\n';
    }
  }
} catch (const maxorder::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
