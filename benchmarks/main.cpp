// maxorder_benchmarks [GOOGLE BENCHMARK'S OPTIONS] PATH...
// A path is an English book, or a folder of MIDI files.

#include <filesystem>
#include <iostream>

#include "benchmarks.hpp"

int main(int count, char** arguments) try {
  benchmark::Initialize(&count, arguments);
  if (count < 2) throw maxorder::InputError("usage: maxorder_benchmarks [OPTIONS] BOOK... [FOLDER OF TUNES]");
  for (const std::string path : std::span(arguments + 1, arguments + count)) {
    const std::string name = std::filesystem::canonical(path).stem();
    maxorder::bench::add_commands(name, path);
    if (std::filesystem::is_directory(path)) continue;
    const auto corpus = maxorder::Corpus::from_file(path);
    maxorder::bench::add_library(name, path, corpus);
    maxorder::bench::add_search(name, corpus);
    maxorder::bench::add_own_constraints(name, path);
  }
  benchmark::RunSpecifiedBenchmarks();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
