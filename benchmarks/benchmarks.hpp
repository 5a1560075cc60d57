#pragma once

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <maxorder/maxorder.hpp>

namespace maxorder::bench {

inline void add(const std::string& name, const std::function<void(benchmark::State&)>& run) {
  benchmark::RegisterBenchmark(name.c_str(), run)->UseRealTime()->Unit(benchmark::kMillisecond);
}

void add_library(const std::string& name, const std::string& path, const Corpus& corpus);
void add_search(const std::string& name, const Corpus& corpus);
void add_own_constraints(const std::string& name, const std::string& path);
void add_commands(const std::string& name, const std::string& path);

}  // namespace maxorder::bench
