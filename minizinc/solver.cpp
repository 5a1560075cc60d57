// A FlatZinc solver: Gecode's, with the constraint that library/maxorder.mzn declares.

#include <gecode/flatzinc.hh>
#include <gecode/flatzinc/registry.hh>
#include <iostream>
#include <maxorder/maxorder.hpp>
#include <maxorder/propagators.hpp>

namespace {

namespace fz = Gecode::FlatZinc;

void post(fz::FlatZincSpace& space, const fz::ConExpr& call, fz::AST::Node* annotations) {
  // FlatZinc takes no string as an argument.
  if (annotations == nullptr || !annotations->hasCall("maxorder_corpus"))
    throw maxorder::InputError("max_order needs its corpus");
  const maxorder::Automaton automaton(
      maxorder::Corpus::from_file(annotations->getCall("maxorder_corpus")->args->getString()),
      {.order = call[1]->getInt(), .max_order = call[2]->getInt()});
  Gecode::rel(space, space.arg2BoolVar(call[4]), Gecode::IRT_EQ, 1);
  Gecode::IntVarArgs tokens;
  for (const Gecode::IntVar& from_one : space.arg2intvarargs(call[0])) {
    tokens << Gecode::IntVar(space, 0, static_cast<int>(automaton.vocabulary().size()) - 1);
    Gecode::linear(space, Gecode::IntArgs{1, -1}, Gecode::IntVarArgs{from_one, tokens[tokens.size() - 1]},
                   Gecode::IRT_EQ, 1, Gecode::IPL_DOM);
  }
  maxorder::max_order(space, tokens, automaton, space.ann2ipl(annotations));
  if (const int seed = call[3]->getInt(); seed >= 0 && space.status() != Gecode::SS_FAILED)
    maxorder::branch(space, tokens, automaton, static_cast<std::uint64_t>(seed));
}

}  // namespace

int main(int count, char** arguments) try {
  Gecode::Support::Timer timer{};
  timer.start();
  fz::FlatZincOptions options("fzn-maxorder");
  options.parse(count, arguments);
  if (count != 2) throw maxorder::InputError("usage: fzn-maxorder [OPTIONS] MODEL.fzn");
  fz::registry().add("maxorder_post", post);
  fz::Printer printer;
  Gecode::Rnd random(static_cast<unsigned int>(options.seed()));
  const std::unique_ptr<fz::FlatZincSpace> space(fz::parse(arguments[1], printer, std::cerr, nullptr, random));
  if (!space) return 2;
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
