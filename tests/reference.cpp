#include "reference.hpp"

#include <cmath>
#include <regex>
#include <set>

namespace maxorder::test {
namespace {

Vocabulary letters(int count) {
  const std::vector<std::string_view> all{"a", "b", "c", "d", "e"};
  return {Tokens::raw, std::span(all).first(static_cast<std::size_t>(count))};
}

std::vector<Sequences> random_files(Dice& dice, int tokens) {
  std::vector<Sequences> files(static_cast<std::size_t>(dice.between(1, 3)));
  for (Sequences& file : files) {
    file.weight = &file == files.data() ? 1 : dice.between(0, 3) * 0.75;
    for (int lines = dice.between(1, 3); lines > 0; --lines) file.lines.push_back(dice.phrase(1, 20, tokens));
  }
  files[0].lines.push_back({tokens - 1});
  return files;
}

int greatest(const std::vector<Sequences>& files) { return files[0].lines.back()[0]; }

std::string spelt(const Sequence& sequence) {
  std::string text;
  for (const Token token : sequence) text += static_cast<char>('a' + token);
  return text;
}

/// Adds clauses to a request, and beside each the factor that it should give a sequence.
class ClauseMixer {
 public:
  explicit ClauseMixer(Case& mixed) : case_(mixed), dice_(mixed.dice), tokens_(mixed.model.tokens()) {}

  void add_unary() {
    const int reach = case_.request.max_length;
    const int position = dice_.between(-reach, reach - 1);
    const Token token = dice_.between(0, tokens_ - 1);
    const Token other = dice_.between(0, tokens_ - 1);
    const double weight = dice_.between(0, 5) * 0.5;
    const auto at = [position](const Sequence& s) {
      const auto size = std::ssize(s);
      return position >= size || position < -size ? unknown_token
                                                  : s[static_cast<std::size_t>((position + size) % size)];
    };
    if (dice_.one_in(2))
      add([=](Constraints& c) { c.unary.restrict(position, {token, other}); },
          [=](const Sequence& s) { return at(s) == token || at(s) == other; });
    else if (dice_.one_in(2))
      add([=](Constraints& c) { c.unary.weigh(position, token, weight); },
          [=](const Sequence& s) { return at(s) == token ? weight : 1; });
    else
      add([=](Constraints& c) { c.unary.weigh(token, weight); },
          [=](const Sequence& s) { return std::pow(weight, std::ranges::count(s, token)); });
  }

  void add_phrases() {
    const std::vector<Sequence> phrases{dice_.phrase(1, 3, tokens_), dice_.phrase(2, 4, tokens_)};
    add([=](Constraints& c) { c.acceptors.push_back(containing(phrases)); },
        [=](const Sequence& s) { return contains(s, phrases[0]) || contains(s, phrases[1]); });
  }

  void add_pattern() {
    const std::vector<std::pair<std::string, std::string>> pieces{{"*", ".*"},
                                                                  {"*", ".*"},
                                                                  {"?", "."},
                                                                  {"a", "a"},
                                                                  {"(a|b a)", "(a|ba)"},
                                                                  {"(b|)", "b?"},
                                                                  {"(? (a|* b))", "(.(a|.*b))"}};
    std::string pattern;
    std::string expression;
    for (const int piece : dice_.phrase(2, 5, static_cast<int>(pieces.size()))) {
      (pattern += pieces[static_cast<std::size_t>(piece)].first) += ' ';
      expression += pieces[static_cast<std::size_t>(piece)].second;
    }
    add([acceptor =
             matching(pattern, case_.model.corpus.vocabulary())](Constraints& c) { c.acceptors.push_back(acceptor); },
        [regex = std::regex(expression)](const Sequence& s) { return std::regex_match(spelt(s), regex); });
  }

  void add_min_copy() {
    const int size = dice_.between(2, 4);
    add([=](Constraints& c) { c.min_copy = size; },
        [size, model = &case_.model](const Sequence& s) {
          return std::cmp_greater_equal(model->longest_copy(s, true), size);
        });
  }

  void add_cycles() {
    const int period = dice_.between(1, 3);
    add([=](Constraints& c) { c.cycle_period = period; },
        [regex = std::regex("(.{1," + std::to_string(period) + "})\\1")](const Sequence& s) {
          return !std::regex_search(spelt(s), regex);
        });
  }

  void add_characters() {
    const Constraints::Characters limits{Typesetter(case_.model.corpus), static_cast<std::size_t>(dice_.between(0, 7)),
                                         static_cast<std::size_t>(dice_.between(7, 12))};
    add([=](Constraints& c) { c.characters = limits; },
        [=](const Sequence& s) { return 2 * s.size() - 1 >= limits.min && 2 * s.size() - 1 <= limits.max; });
  }

  void add_all_different() {
    add([](Constraints& c) { c.all_different = true; },
        [](const Sequence& s) { return std::set(s.begin(), s.end()).size() == s.size(); });
  }

  void add_rhyme() {
    std::vector<std::vector<int>> sounds{{0}, {0, 1}, {1}, {}, {0}};
    sounds.resize(static_cast<std::size_t>(tokens_));
    add([=](Constraints& c) { c.rhymes.push_back({Rhymes(sounds), {1, -1}}); },
        [=](const Sequence& s) {
          if (s.size() < 2 || s[1] == s.back()) return false;
          const auto& own = sounds[static_cast<std::size_t>(s[1])];
          return std::ranges::find_first_of(own, sounds[static_cast<std::size_t>(s.back())]) != own.end();
        });
  }

  double factor(const Sequence& sequence) const {
    double product = 1;
    for (const auto& factor : factors_) product *= factor(sequence);
    return product;
  }

 private:
  void add(const std::function<void(Constraints&)>& apply, std::function<double(const Sequence&)> factor) {
    Constraints own(Unary(1, case_.request.max_length));
    apply(own);
    case_.request.clauses.push_back({std::to_string(factors_.size()), own});
    factors_.push_back(std::move(factor));
  }

  Case& case_;
  Dice& dice_;
  int tokens_;
  std::vector<std::function<double(const Sequence&)>> factors_;
};

}  // namespace

Sequence Dice::phrase(int shortest, int longest, int tokens) {
  Sequence drawn(static_cast<std::size_t>(between(shortest, longest)));
  for (Token& token : drawn) token = between(0, tokens - 1);
  return drawn;
}

bool contains(std::span<const Token> text, std::span<const Token> phrase) {
  return std::ranges::search(text, phrase).begin() != text.end();
}

Toy::Toy(Dice& dice)
    : files(random_files(dice, dice.between(2, 4))),
      corpus(Corpus::from_sequences(letters(greatest(files) + 1), files)) {
  options.order = dice.between(1, 3);
  options.max_order =
      dice.one_in(5) ? std::nullopt : std::optional(options.order + dice.between(dice.one_in(8) ? 0 : 2, 5));
  options.start = dice.one_in(3) ? Anchor::boundary : Anchor::anywhere;
  options.end = dice.one_in(3) ? Anchor::boundary : Anchor::anywhere;
  if (dice.one_in(4)) options.highest_order = options.order + dice.between(1, 2);
  while (dice.one_in(3)) options.forbidden.push_back(dice.phrase(dice.one_in(6) ? 1 : 3, 6, tokens()));
}

std::size_t Toy::longest_copy(const Sequence& sequence, bool learnt_only) const {
  std::size_t longest = 0;
  for (const Sequences& file : files)
    for (const Sequence& line : file.lines)
      for (std::size_t start = 0; start < sequence.size() && (file.weight > 0 || !learnt_only); ++start)
        while (start + longest < sequence.size() && contains(line, std::span(sequence).subspan(start, longest + 1)))
          ++longest;
  return longest;
}

double Toy::occurrences(std::span<const Token> phrase, bool at_start, bool at_end) const {
  double count = 0;
  for (const Sequences& file : files)
    for (const Sequence& line : file.lines)
      for (std::size_t start = 0; start + phrase.size() <= line.size() && start < line.size(); ++start)
        if (std::ranges::equal(std::span(line).subspan(start, phrase.size()), phrase) && (!at_start || start == 0) &&
            (!at_end || start + phrase.size() == line.size()))
          count += file.weight;
  return count;
}

double Toy::weight(const Sequence& sequence) const {
  if (options.max_order && std::cmp_greater_equal(longest_copy(sequence), *options.max_order)) return 0;
  if (std::ranges::any_of(options.forbidden, [&](const Sequence& phrase) { return contains(sequence, phrase); }))
    return 0;
  const auto order = static_cast<std::size_t>(options.order);
  double product = 1;
  for (std::size_t i = 0; i <= sequence.size() && product > 0; ++i) {
    const auto history = std::span(sequence).first(i);
    std::size_t size = std::min(i, order);
    while (size < i && std::cmp_less(size, options.highest_order) &&
           occurrences(history.last(size + 1)) >= options.min_count)
      ++size;
    const bool anchored = options.start == Anchor::boundary && i < order;
    Sequence context(history.end() - static_cast<std::ptrdiff_t>(size), history.end());
    double total = occurrences(context, anchored);
    if (i == sequence.size())
      return options.end == Anchor::anywhere ? product : product * occurrences(context, anchored, true) / total;
    if (options.end == Anchor::anywhere && i > 0) total -= occurrences(context, anchored, true);
    context.push_back(sequence[i]);
    const double count = occurrences(context, anchored);
    product = count > 0 ? product * count / total : 0;
  }
  return 0;
}

Weights Toy::accepted(int shortest, int longest) const {
  Toy open_ended = *this;
  open_ended.options.end = Anchor::anywhere;
  Weights found;
  for (std::vector<Sequence> open{{}}; !open.empty();) {
    Sequence sequence = std::move(open.back());
    open.pop_back();
    sequence.push_back(0);
    for (; sequence.back() < tokens(); ++sequence.back()) {
      if (open_ended.weight(sequence) == 0) continue;
      if (const double own = std::ssize(sequence) >= shortest ? weight(sequence) : 0; own > 0) found[sequence] = own;
      if (std::ssize(sequence) < longest) open.push_back(sequence);
    }
  }
  return found;
}

Case::Case(int seed, Kinds kinds) : dice(seed), model(dice), request{model.corpus, model.options} {
  request.min_length = dice.between(1, 6);
  request.max_length = request.min_length + (dice.one_in(2) ? dice.between(1, 2) : 0);
  ClauseMixer mixer(*this);
  while (dice.one_in(2)) mixer.add_unary();
  while (dice.one_in(4)) mixer.add_phrases();
  if (dice.one_in(4)) mixer.add_pattern();
  if (dice.one_in(5)) mixer.add_min_copy();
  if (dice.one_in(5)) mixer.add_cycles();
  if (kinds != Kinds::messages && dice.one_in(2)) request.cycle_effort = 0;
  if (kinds != Kinds::messages && dice.one_in(4)) mixer.add_characters();
  if (kinds == Kinds::search && dice.one_in(5)) mixer.add_all_different();
  if (kinds == Kinds::search && dice.one_in(5)) mixer.add_rhyme();
  for (const auto& [sequence, weight] : model.accepted(request.min_length, request.max_length))
    if (const double factor = mixer.factor(sequence); factor > 0) mass += solutions[sequence] = weight * factor;
}

double misfit(const std::vector<Sequence>& samples, const Weights& weights) {
  constexpr double least_expected = 20;
  std::map<Sequence, double> observed;
  for (const Sequence& sample : samples) {
    if (!weights.contains(sample)) return HUGE_VAL;
    ++observed[sample];
  }
  double mass = 0;
  for (const auto& [sequence, weight] : weights) mass += weight;
  std::vector<std::pair<double, double>> cells{{0, 0}};  // expected, observed
  for (const auto& [sequence, weight] : weights) {
    if (cells.back().first >= least_expected) cells.emplace_back();
    cells.back().first += weight / mass * static_cast<double>(samples.size());
    cells.back().second += observed[sequence];
  }
  if (cells.size() > 1 && cells.back().first < least_expected) {
    cells[0] = {cells[0].first + cells.back().first, cells[0].second + cells.back().second};
    cells.pop_back();
  }
  double statistic = 0;
  for (const auto& [expected, seen] : cells) statistic += (seen - expected) * (seen - expected) / expected;
  const double freedom = std::max(static_cast<double>(cells.size()) - 1, 1.0);
  return (std::cbrt(statistic / freedom) - 1 + 2 / (9 * freedom)) / std::sqrt(2 / (9 * freedom));
}

}  // namespace maxorder::test
