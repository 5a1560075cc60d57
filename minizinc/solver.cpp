// A FlatZinc solver: Gecode's, with one more constraint.

#include <fstream>
#include <iostream>
#include <span>
#include <sstream>

#include "minizinc/constraint.hpp"
#include "src/support/refuse.hpp"
#include "src/support/values.hpp"

namespace {

namespace fz = Gecode::FlatZinc;

/// Gecode keeps only the low bits of it.
std::uint64_t whole_seed(std::span<char*> arguments) {
  const auto flag = std::ranges::find(arguments, std::string_view("-r"));
  if (arguments.end() - flag < 2) return 0;
  const maxorder::Given given{"-r", flag[1]};
  return given.text.starts_with('-') ? static_cast<std::uint64_t>(given.number<std::int64_t>())
                                     : given.number<std::uint64_t>();
}

std::string text_in(const char* path) {
  const std::ifstream file(path);
  if (!file) maxorder::refuse("cannot read {}", path);
  return (std::ostringstream() << file.rdbuf()).str();
}

}  // namespace

int main(int count, char** arguments) try {
  Gecode::Support::Timer timer{};
  timer.start();
  const std::uint64_t seed = whole_seed({arguments, arguments + count});
  fz::FlatZincOptions options("fzn-maxorder");
  options.parse(count, arguments);
  if (count != 2) maxorder::refuse("usage: fzn-maxorder [OPTIONS] MODEL.fzn");
  maxorder::minizinc::register_constraints();
  std::istringstream model(maxorder::minizinc::with_quotes_hidden(text_in(arguments[1])));
  fz::Printer printer;
  Gecode::Rnd random(static_cast<unsigned int>(seed));
  const std::unique_ptr<fz::FlatZincSpace> space(fz::parse(model, printer, std::cerr, nullptr, random));
  if (!space) return 2;
  maxorder::minizinc::complete(*space, seed);
  space->createBranchers(printer, space->solveAnnotations(), options, /*ignoreUnknown=*/false, std::cerr);
  space->shrinkArrays(printer);
  space->run(std::cout, printer, options, timer);
  return 0;
} catch (const fz::Error& error) {
  std::cerr << "fzn-maxorder: " << error.toString() << '\n';
  return 2;
} catch (const std::exception& error) {
  std::cerr << "fzn-maxorder: " << error.what() << '\n';
  return 2;
}
