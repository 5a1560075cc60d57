// MNREAD sentences, with which eye charts measure reading speed. Each has 9 to 15 common words and exactly 60
// characters, and fills three lines of nearly equal width in a proportional font.
//
//     mnread book.txt [widths.tsv]
//
// Each line of the second file has a character, a tab and its width. The default font is much like Times.

#include <fstream>
#include <iostream>
#include <maxorder/maxorder.hpp>

using namespace maxorder;

constexpr int common_words = 2500;
constexpr int characters = 60;
constexpr int lines = 3;
constexpr double tolerance = 0.05;  // of a line's width

namespace {

std::map<char, int> read_font(const std::string& path) {
  std::map<char, int> font;
  const std::map<int, std::string> times{{250, " "},    {278, "ijlt"},          {333, "fr"}, {389, "s"},
                                         {444, "acez"}, {500, "bdghknopquvxy"}, {722, "w"},  {778, "m"}};
  for (const auto& [width, letters] : times)
    for (const char letter : letters) font[letter] = width;
  std::ifstream file(path);
  if (!path.empty() && !file) throw InputError("cannot read " + path);
  for (std::string line; std::getline(file, line);)
    if (line.size() > 2 && line[1] == '\t') font[line[0]] = std::stoi(line.substr(2));
  return font;
}

/// Too many sums of widths can come up for an automaton, so this is checked.
struct EvenLines : Condition {
  Wording::Part name() const override { return "even lines"; }
  bool holds(std::span<const Token> words) const override { return ends(words).size() == lines; }

  /// How many words stand before the end of each line. Empty if a line is too far from its share of the width.
  std::vector<std::size_t> ends(std::span<const Token> words) const {
    double share = 0;
    for (const Token word : words) share += 1.0 * widths.at(static_cast<std::size_t>(word)) / lines;
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < words.size(); found.push_back(i)) {
      double line = 0;
      while (i < words.size() && line < (1 - tolerance) * share) line += widths[static_cast<std::size_t>(words[i++])];
      if (std::abs(line - share) > tolerance * share) return {};
    }
    return found;
  }

  std::vector<int> widths;  // by token
};

/// Counts characters, and lets no word cross the end of a line.
Acceptor equal_lines(const Measure& sizes) {
  constexpr int line = characters / lines;
  Acceptor acceptor;
  for (int used = 0; used <= characters; ++used) {
    Acceptor::Node& node = acceptor.nodes.emplace_back(Acceptor::Node{.is_final = used == characters});
    for (const auto& [token, size] : sizes.listed)
      if (!node.is_final && used % line + size <= line) node.next.listed.emplace_back(token, used + size);
  }
  return acceptor;
}

}  // namespace

int main(int count, char** paths) try {
  if (count < 2) throw InputError("usage: mnread book.txt [widths.tsv]");
  const Corpus corpus = Corpus::from_file(paths[1], {.split = Split::sentence});
  const std::map<char, int> font = read_font(count > 2 ? paths[2] : "");

  // Each word is measured with the space or the full stop that follows it. Tokens are numbered from the commonest.
  AutomatonOptions options;
  Measure sizes{characters + 1};  // for the words that it does not list
  const auto even = std::make_shared<EvenLines>();
  for (Token token = 0; std::cmp_less(token, corpus.vocabulary().size()); ++token) {
    const std::string word = std::string(corpus.vocabulary().spelling(token)) + ' ';
    const bool is_usable =
        token < common_words && std::ranges::all_of(word, [&](char sign) { return font.contains(sign); });
    int& width = even->widths.emplace_back();
    for (const char sign : word) width += is_usable ? font.at(sign) : 0;
    if (is_usable) sizes.listed.emplace_back(token, static_cast<int>(word.size()));
    if (!is_usable) options.forbidden.push_back({token});
  }
  const Automaton automaton(corpus, options);

  // `Unary(9, 15)` and the total of characters would do. But the characters bound the length by themselves. So the
  // messages need only follow those, in 60 stages and not 600, if the number of words is left to rejection.
  Constraints wanted(Unary(1, characters));
  wanted.totals = {{.measure = sizes, .min = characters, .max = characters, .encoding = Encoding::automaton},
                   {.measure = Measure{1}, .min = 9, .max = 15, .encoding = Encoding::weights}};
  wanted.others.push_back(even);
  sample_distinct(automaton, wanted, /*seed=*/1, /*count=*/10'000, [&](const Sequence& words) {
    for (std::size_t begin = 0; const std::size_t end : even->ends(words)) {
      std::cout << corpus.vocabulary().join(std::span(words).first(end).subspan(std::exchange(begin, end)));
      std::cout << (end == words.size() ? ".\n\n" : "\n");
    }
  });
  std::cout.flush();

  Constraints counted(Unary(9, 15));
  counted.acceptors.push_back(equal_lines(sizes));
  std::cout << maxorder::count(automaton, counted) << " sentences have three lines of 20 characters.\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
