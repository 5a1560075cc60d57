// The code of docs/tutorial.md: a motto of twelve different words and sixty letters that ends on "water".

#include <iostream>
#include <maxorder/gecode.hpp>
#include <maxorder/maxorder.hpp>

namespace {

using maxorder::Automaton, maxorder::Sequence;

constexpr int words = 12;
constexpr int letters = 60;

void post_rules(Gecode::Space& home, const Gecode::IntVarArgs& x, const Automaton& automaton) {
  const maxorder::Vocabulary& vocabulary = automaton.vocabulary();
  const maxorder::Measure letters_of = maxorder::letters_of(vocabulary);
  Gecode::IntSharedArray table(static_cast<int>(vocabulary.size()));
  for (int token = 0; token < table.size(); ++token) table[token] = letters_of(token);

  const Gecode::IntVarArgs sizes(home, x.size(), 0, letters);
  for (int i = 0; i < x.size(); ++i) Gecode::element(home, table, x[i], sizes[i]);
  Gecode::linear(home, sizes, Gecode::IRT_EQ, letters);
  Gecode::rel(home, x[x.size() - 1] == vocabulary.at("water"));
  Gecode::distinct(home, x);
}

struct Motto : Gecode::Space {
  Gecode::IntVarArray x;

  explicit Motto(const Automaton& automaton) : x(*this, words, 0, static_cast<int>(automaton.vocabulary().size()) - 1) {
    maxorder::max_order(*this, x, automaton);
    post_rules(*this, x, automaton);
  }
  Motto(Motto& other) : Space(other) { x.update(*this, other.x); }
  Space* copy() override { return new Motto(*this); }
};

void print(const Automaton& automaton, const Sequence& tokens) {
  std::cout << maxorder::Typesetter(automaton.corpus()).text(tokens) << '\n';
}

void print(const Automaton& automaton, const Gecode::IntVarArgs& x) {
  Sequence tokens;
  for (const Gecode::IntVar& token : x)
    if (token.val() >= 0) tokens.push_back(token.val());
  print(automaton, tokens);
}

void search_plainly(const Automaton& automaton) {
  Motto model(automaton);
  Gecode::branch(model, model.x, Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MIN());
  Gecode::DFS<Motto> search(&model);
  for (int i = 0; i < 3; ++i)
    if (const std::unique_ptr<Motto> solution{search.next()}) print(automaton, solution->x);
}

void search_with_variety(const Automaton& automaton) {
  Motto model(automaton);
  maxorder::branch(model, model.x, automaton, /*seed=*/1);
  maxorder::Restarts search(model, &Motto::x);
  for (int i = 0; i < 3; ++i)
    if (const std::unique_ptr<Motto> solution = search.next()) print(automaton, solution->x);
}

struct Likeliest : Gecode::IntMinimizeSpace {
  Gecode::IntVarArray x;
  Gecode::IntVar surprise;

  explicit Likeliest(const Automaton& automaton)
      : x(*this, words, 0, static_cast<int>(automaton.vocabulary().size()) - 1),
        surprise(*this, 0, Gecode::Int::Limits::max) {
    maxorder::max_order(*this, x, automaton, surprise);
    post_rules(*this, x, automaton);
    maxorder::branch_best(*this, x, automaton);
  }
  Likeliest(Likeliest& other) : IntMinimizeSpace(other) {
    x.update(*this, other.x);
    surprise.update(*this, other.surprise);
  }
  Space* copy() override { return new Likeliest(*this); }
  Gecode::IntVar cost() const override { return surprise; }
};

void optimise(const Automaton& automaton) {
  Likeliest model(automaton);
  Gecode::BAB<Likeliest> search(&model);
  while (const std::unique_ptr<Likeliest> better{search.next()}) {
    std::cout << better->surprise << ": ";
    print(automaton, better->x);
  }
}

void sample_and_compare(const Automaton& automaton) {
  const maxorder::Problem problem{automaton, maxorder::Unary(words)};
  const maxorder::Post post = [&](Gecode::Space& home, const Gecode::IntVarArgs& x) { post_rules(home, x, automaton); };

  const maxorder::Problem whole = maxorder::with_post(problem, post);
  print(automaton, maxorder::Sampler(whole.automaton, whole.constraints).sample(/*seed=*/1));
  const maxorder::MassEstimate mass = maxorder::estimate_mass(problem, post);
  std::cout << "log mass " << mass.log_mass << " +- " << mass.standard_error << '\n';

  const auto results = maxorder::compare(problem, {.count = 1000, .seconds = 2, .seed = 1, .post = post});
  for (const auto& row : maxorder::comparison_table(results)) {
    for (const std::string& cell : row) std::cout << cell << '\t';
    std::cout << '\n';
  }
  std::cout << maxorder::advice_on(results) << '\n';
}

struct Saying : Gecode::Space {
  Gecode::IntVarArray x;
  Gecode::IntVar length;

  explicit Saying(const Automaton& automaton)
      : x(*this, 20, -1, static_cast<int>(automaton.vocabulary().size()) - 1), length(*this, 8, 20) {
    const maxorder::Vocabulary& vocabulary = automaton.vocabulary();
    maxorder::max_order(*this, x, length, automaton);
    maxorder::total(*this, x, automaton, {.measure = maxorder::letters_of(vocabulary), .min = letters, .max = letters});
    maxorder::total(*this, x, automaton, {.measure = maxorder::one_for({vocabulary.at("water")}), .min = 1});
    maxorder::branch(*this, x, automaton, /*seed=*/1);
  }
  Saying(Saying& other) : Space(other) {
    x.update(*this, other.x);
    length.update(*this, other.length);
  }
  Space* copy() override { return new Saying(*this); }
};

void search_with_totals(const Automaton& automaton) {
  Saying model(automaton);
  maxorder::Restarts search(model, &Saying::x);
  for (int i = 0; i < 3; ++i)
    if (const std::unique_ptr<Saying> solution = search.next()) print(automaton, solution->x);
}

maxorder::Acceptor one_before_another(maxorder::Token first, maxorder::Token second) {
  enum { neither, has_first, has_both };
  return {{
      {.next = {.otherwise = neither, .listed = {{first, has_first}}}},
      {.next = {.otherwise = has_first, .listed = {{second, has_both}}}},
      {.next = {.otherwise = has_both}, .is_final = true},
  }};
}

void sample_with_acceptor(const Automaton& automaton) {
  const maxorder::Vocabulary& vocabulary = automaton.vocabulary();
  maxorder::Constraints constraints{maxorder::Unary(words)};
  constraints.acceptors.push_back(one_before_another(vocabulary.at("bread"), vocabulary.at("wine")));
  print(automaton, maxorder::Sampler(automaton, constraints).sample(/*seed=*/1));
  std::cout << maxorder::count(automaton, constraints) << " in all\n";
}

}  // namespace

int main(int count, char** paths) try {
  const auto corpus = maxorder::Corpus::from_files({paths + 1, paths + count}, {.split = maxorder::Split::sentence});
  const Automaton automaton(corpus, {.order = 2, .max_order = 6});
  for (const auto step :
       {search_plainly, search_with_variety, optimise, sample_and_compare, search_with_totals, sample_with_acceptor}) {
    step(automaton);
    std::cout << '\n';
  }
} catch (const maxorder::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
