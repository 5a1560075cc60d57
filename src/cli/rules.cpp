#include "rules.hpp"

#include <boost/algorithm/string/split.hpp>
#include <map>

#include "maxorder/automaton/no_goods.hpp"
#include "maxorder/constraints/patterns.hpp"
#include "maxorder/corpus/decode.hpp"
#include "maxorder/corpus/files.hpp"
#include "maxorder/models/verse/lexicon.hpp"
#include "numbers.hpp"
#include "terminal.hpp"

namespace maxorder::cli {
namespace {

std::string typed(std::string_view option, std::string_view value) { return fmt::format("{} '{}'", option, value); }

class RuleMaker {
 public:
  RuleMaker(const Arguments& arguments, const Request& request, const Lookup& lookup)
      : arguments_(arguments), request_(request), lookup_(lookup), vocabulary_(request.corpus.vocabulary()) {}

  std::vector<Rule> make() {
    add_positions();
    add_weights();
    add_no_goods();
    add_acceptors();
    add_others();
    add_rhymes();
    return std::move(rules_);
  }

 private:
  template <class Apply>
  void constrain(std::string name, Apply apply) {
    rules_.push_back(
        {std::move(name), [apply = std::move(apply)](AutomatonOptions&, Constraints& into) { apply(into); }});
  }

  void accept(std::string name, Acceptor acceptor) {
    constrain(std::move(name),
              [acceptor = std::move(acceptor)](Constraints& into) { into.acceptors.push_back(acceptor); });
  }

  /// A phrase with a token that the corpus lacks cannot occur anyway.
  void forbid(std::string name, std::vector<Sequence> phrases) {
    std::erase_if(phrases, [](const Sequence& phrase) {
      return phrase.empty() || std::ranges::count(phrase, unknown_token) > 0;
    });
    rules_.push_back({std::move(name), [phrases = std::move(phrases)](AutomatonOptions& options, Constraints&) {
                        options.forbidden.insert(options.forbidden.end(), phrases.begin(), phrases.end());
                      }});
  }

  int position(std::string_view option, std::string_view text) const {
    const int given = number<int>(option, text);
    if (given == 0) throw InputError(fmt::format("{}: positions count from 1, or from -1 at the end", option));
    if (given > request_.max_length || given < -request_.max_length)
      throw InputError(
          fmt::format("{}: position {} is out of range for {} tokens", option, given, request_.max_length));
    return given > 0 ? given - 1 : given;
  }

  Sequence end_phrase(std::string_view option, const std::string& text) const {
    Sequence phrase = vocabulary_.parse(text);
    if (std::ssize(phrase) > request_.max_length)
      throw InputError(
          fmt::format("{} has {} tokens, and --length allows {}", option, phrase.size(), request_.max_length));
    return phrase;
  }

  void add_positions() {
    std::map<int, std::pair<std::string, Sequence>> choices;
    for (const std::string& given : arguments_.fix) {
      const auto [where, word] = split("--fix", "POS=TOKEN", given, '=');
      auto& [name, tokens] = choices[position("--fix", where)];
      name += fmt::format("{}--fix={}", name.empty() ? "" : " ", given);
      std::ranges::copy(lookup_ ? lookup_(word) : Sequence{vocabulary_.at(word)}, std::back_inserter(tokens));
    }
    for (const auto& entry : choices)
      constrain(entry.second.first,
                [entry](Constraints& into) { into.unary.restrict(entry.first, entry.second.second); });
    if (const std::string& text = arguments_.prefix; !text.empty())
      constrain(typed("--prefix", text),
                [phrase = end_phrase("--prefix", text)](Constraints& into) { into.unary.prefix(phrase); });
    if (const std::string& text = arguments_.suffix; !text.empty())
      constrain(typed("--suffix", text),
                [phrase = end_phrase("--suffix", text)](Constraints& into) { into.unary.suffix(phrase); });
  }

  void add_weights() {
    for (const std::string& given : arguments_.weights) {
      const auto [word, weight] = split("--weight", "TOKEN=W", given, '=', /*last=*/true);
      constrain(typed("--weight", given), [token = vocabulary_.at(word), factor = number("--weight", weight, 0.0)](
                                              Constraints& into) { into.unary.weigh(token, factor); });
    }
    for (const std::string& given : arguments_.weights_at) {
      const auto [where, rest] = split("--weight-at", "POS=TOKEN=W", given, '=');
      const auto [word, weight] = split("--weight-at", "POS=TOKEN=W", rest, '=', /*last=*/true);
      constrain(typed("--weight-at", given), [at = position("--weight-at", where), token = vocabulary_.at(word),
                                              factor = number("--weight-at", weight, 0.0)](Constraints& into) {
        into.unary.weigh(at, token, factor);
      });
    }
  }

  void forbid_typed(std::string_view option, const std::string& text) {
    if (const Token exact = vocabulary_.find(text); exact != unknown_token)
      return forbid(typed(option, text), {{exact}});
    if (vocabulary_.read(text).tokens.empty()) throw InputError(fmt::format("{} holds no token", typed(option, text)));
    try {
      forbid(typed(option, text), {vocabulary_.parse(text)});
    } catch (const InputError& error) {
      note(fmt::format("{} changes nothing: {}", typed(option, text), error.what()));
    }
  }

  void add_no_goods() {
    for (const std::string& text : arguments_.ban) forbid_typed("--ban", text);
    for (const std::string& text : arguments_.forbid) forbid_typed("--forbid", text);
    for (const std::string& path : arguments_.forbid_files) {
      const std::string text = read_companion(path, arguments_.reading.encoding);
      std::vector<std::string_view> lines = lines_of(text);
      std::ranges::transform(lines, lines.begin(), trimmed);
      std::vector<Sequence> phrases;
      for (Reading& line : vocabulary_.read(lines)) phrases.push_back(std::move(line.tokens));
      forbid(typed("--forbid-file", path), std::move(phrases));
    }
    if (const auto threshold = arguments_.anti_patterns) {
      std::vector<Sequence> phrases;
      for (AntiPattern& found : anti_patterns(request_.corpus, request_.options, *threshold))
        phrases.push_back(std::move(found.tokens));
      forbid(fmt::format("--anti-patterns {:g}", *threshold), std::move(phrases));
    }
  }

  std::vector<Brackets> brackets() const {
    if (vocabulary_.kind() == Tokens::words)
      throw InputError("--balance needs --tokens chars or raw; the quotes and brackets of words are always balanced");
    const Sequence tokens = vocabulary_.parse(arguments_.balance);
    if (tokens.size() % 2 != 0)
      throw InputError("--balance takes pairs, each an opening token and then its closing one");
    std::vector<Brackets> pairs;
    for (std::size_t i = 0; i < tokens.size(); i += 2) pairs.push_back({tokens[i], tokens[i + 1]});
    return pairs;
  }

  void add_acceptors() {
    for (const std::string& text : arguments_.require)
      accept(typed("--require", text), containing({vocabulary_.parse(text)}));
    std::vector<Sequence> phrases;
    std::string name;
    for (const std::string& text : arguments_.require_any) {
      phrases.push_back(vocabulary_.parse(text));
      name += fmt::format("{}{}", name.empty() ? "" : " ", typed("--require-any", text));
    }
    if (!phrases.empty()) accept(name, containing(phrases));
    for (const std::string& text : arguments_.patterns) accept(typed("--pattern", text), matching(text, vocabulary_));
    if (!arguments_.balance.empty())
      accept(typed("--balance", arguments_.balance), balanced(brackets(), arguments_.depth));
  }

  void add_rhymes() {
    if (arguments_.rhymes.empty()) return;
    const Rhymes rhymes = Lexicon(vocabulary_, read_dictionary(arguments_)).rhymes();
    for (const std::string& given : arguments_.rhymes) {
      std::vector<std::string> places;
      if (boost::split(places, given, [](char sign) { return sign == ','; }).size() < 2)
        throw InputError(fmt::format("--rhyme takes POS,POS, not '{}'", given));
      Constraints::Rhyme group{rhymes, {}};
      for (const std::string& place : places) group.positions.push_back(position("--rhyme", trimmed(place)));
      constrain(fmt::format("--rhyme {}", given), [group](Constraints& into) { into.rhymes.push_back(group); });
    }
  }

  void add_others() {
    if (const int size = arguments_.min_copy; size > 0)
      constrain(fmt::format("--min-copy {}", size), [size](Constraints& into) { into.min_copy = size; });
    if (const int period = arguments_.cycle_period; period > 0)
      constrain(fmt::format("--no-cycles {}", period), [period](Constraints& into) { into.cycle_period = period; });
    if (const auto size = arguments_.characters) {
      const Constraints::Characters limits{Typesetter(request_.corpus), static_cast<std::size_t>(size->min),
                                           static_cast<std::size_t>(size->max)};
      constrain(fmt::format("--characters {}..{}", size->min, size->max),
                [limits](Constraints& into) { into.characters = limits; });
    }
    if (arguments_.all_different) constrain("--all-different", [](Constraints& into) { into.all_different = true; });
  }

  const Arguments& arguments_;
  const Request& request_;
  const Lookup& lookup_;
  const Vocabulary& vocabulary_;
  std::vector<Rule> rules_;
};

}  // namespace

std::vector<Rule> make_rules(const Arguments& arguments, const Request& request, const Lookup& lookup) {
  return RuleMaker(arguments, request, lookup).make();
}

Dictionary read_dictionary(const Arguments& arguments) {
  return arguments.dictionary.empty() ? Dictionary::from_file() : Dictionary::from_file(arguments.dictionary);
}

}  // namespace maxorder::cli
