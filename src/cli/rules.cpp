#include "rules.hpp"

#include <boost/algorithm/string/split.hpp>
#include <map>

#include "maxorder/automaton/no_goods.hpp"
#include "maxorder/corpus/decode.hpp"
#include "maxorder/corpus/files.hpp"
#include "maxorder/corpus/phrases.hpp"
#include "maxorder/models/verse/lexicon.hpp"
#include "numbers.hpp"
#include "terminal.hpp"

namespace maxorder::cli {
namespace {

std::string typed(std::string_view option, std::string_view value) { return fmt::format("{} '{}'", option, value); }

class RuleMaker {
 public:
  RuleMaker(const Arguments& arguments, const Request& request, const Lookup& lookup)
      : arguments_(arguments),
        request_(request),
        vocabulary_(request.corpus.vocabulary()),
        is_text_(!lookup),
        lookup_(lookup ? lookup : lookup_in(vocabulary_)),
        phrases_(request.corpus) {}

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

  Choices phrase(std::string_view text) const {
    Choices places = lookup_(text);
    if (places.empty()) throw InputError(fmt::format("'{}' holds no token", text));
    return places;
  }

  /// The tokens that one word or note stands for.
  Sequence named(std::string_view name) const {
    if (is_text_) return {vocabulary_.at(name)};
    const Choices places = phrase(name);
    if (places.size() > 1) throw InputError(fmt::format("'{}' is {} tokens, where one is needed", name, places.size()));
    return places.front();
  }

  int position(std::string_view option, std::string_view text) const {
    const int given = number<int>(option, text);
    if (given == 0) throw InputError(fmt::format("{}: positions count from 1, or from -1 at the end", option));
    if (given > request_.max_length || given < -request_.max_length)
      throw InputError(
          fmt::format("{}: position {} is out of range for {} tokens", option, given, request_.max_length));
    return given > 0 ? given - 1 : given;
  }

  void add_end(std::string_view option, const std::string& text, bool is_suffix) {
    if (text.empty()) return;
    const Choices places = phrase(text);
    if (std::ssize(places) > request_.max_length)
      throw InputError(
          fmt::format("{} has {} tokens, and --length allows {}", option, places.size(), request_.max_length));
    constrain(typed(option, text), [places, is_suffix](Constraints& into) {
      for (int position = is_suffix ? -static_cast<int>(places.size()) : 0; const Sequence& choice : places)
        into.unary.restrict(position++, choice);
    });
  }

  void add_positions() {
    std::map<int, std::pair<std::string, Sequence>> choices;
    for (const std::string& given : arguments_.fix) {
      const auto [where, word] = split("--fix", "POS=TOKEN", given, '=');
      auto& [name, tokens] = choices[position("--fix", where)];
      name += fmt::format("{}--fix={}", name.empty() ? "" : " ", given);
      std::ranges::copy(named(word), std::back_inserter(tokens));
    }
    for (const auto& entry : choices)
      constrain(entry.second.first,
                [entry](Constraints& into) { into.unary.restrict(entry.first, entry.second.second); });
    add_end("--prefix", arguments_.prefix, /*is_suffix=*/false);
    add_end("--suffix", arguments_.suffix, /*is_suffix=*/true);
  }

  void add_weights() {
    for (const std::string& given : arguments_.weights) {
      const auto [word, weight] = split("--weight", "TOKEN=W", given, '=', /*last=*/true);
      constrain(typed("--weight", given),
                [tokens = named(word), factor = number("--weight", weight, 0.0)](Constraints& into) {
                  for (const Token token : tokens) into.unary.weigh(token, factor);
                });
    }
    for (const std::string& given : arguments_.weights_at) {
      const auto [where, rest] = split("--weight-at", "POS=TOKEN=W", given, '=');
      const auto [word, weight] = split("--weight-at", "POS=TOKEN=W", rest, '=', /*last=*/true);
      constrain(typed("--weight-at", given), [at = position("--weight-at", where), tokens = named(word),
                                              factor = number("--weight-at", weight, 0.0)](Constraints& into) {
        for (const Token token : tokens) into.unary.weigh(at, token, factor);
      });
    }
  }

  /// A phrase with a token that the corpus lacks cannot occur anyway.
  void add_forbidden(std::string_view text, Forbidden& forbidden) {
    if (is_text_) {
      std::ranges::move(phrases_.ways_to_write(text), std::back_inserter(forbidden.no_goods));
      return;
    }
    try {
      forbidden.add(lookup_(text));
    } catch (const UnknownToken&) {
    }
  }

  void forbid(std::string name, Forbidden forbidden) {
    rules_.push_back(
        {std::move(name), [forbidden = std::move(forbidden)](AutomatonOptions& options, Constraints& into) {
           std::ranges::copy(forbidden.no_goods, std::back_inserter(options.forbidden));
           std::ranges::copy(forbidden.acceptors, std::back_inserter(into.acceptors));
         }});
  }

  void forbid_typed(std::string_view option, const std::string& text) {
    Forbidden forbidden;
    if (const Token exact = vocabulary_.find(text); exact != unknown_token) forbidden.no_goods.push_back({exact});
    add_forbidden(text, forbidden);
    try {
      if (forbidden.no_goods.empty()) phrase(text);
    } catch (const UnknownToken& error) {
      return note(fmt::format("{} changes nothing: {}", typed(option, text), error.what()));
    }
    forbid(typed(option, text), std::move(forbidden));
  }

  void add_no_goods() {
    for (const std::string& text : arguments_.ban) forbid_typed("--ban", text);
    for (const std::string& text : arguments_.forbid) forbid_typed("--forbid", text);
    for (const std::string& path : arguments_.forbid_files) {
      const std::string text = read_text(path, arguments_.reading.encoding);
      Forbidden forbidden;
      for (const std::string_view line : lines_of(text)) add_forbidden(trimmed(line), forbidden);
      forbid(typed("--forbid-file", path), std::move(forbidden));
    }
    // They depend on the order and the max order, which advice may change.
    if (const auto threshold = arguments_.anti_patterns)
      rules_.push_back({fmt::format("--anti-patterns {:g}", *threshold),
                        [corpus = request_.corpus, least = *threshold](AutomatonOptions& options, Constraints&) {
                          for (AntiPattern& found : anti_patterns(corpus, options, least))
                            options.forbidden.push_back(std::move(found.tokens));
                        }});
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
    for (const std::string& text : arguments_.require) accept(typed("--require", text), containing_any({phrase(text)}));
    std::vector<Choices> phrases;
    std::string name;
    for (const std::string& text : arguments_.require_any) {
      phrases.push_back(phrase(text));
      name += fmt::format("{}{}", name.empty() ? "" : " ", typed("--require-any", text));
    }
    if (!phrases.empty()) accept(name, containing_any(phrases));
    for (const std::string& text : arguments_.patterns) accept(typed("--pattern", text), matching(text, lookup_));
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
  const Vocabulary& vocabulary_;
  bool is_text_;
  Lookup lookup_;
  Phrases phrases_;
  std::vector<Rule> rules_;
};

}  // namespace

std::vector<Rule> make_rules(const Arguments& arguments, const Request& request, const Lookup& lookup) {
  return RuleMaker(arguments, request, lookup).make();
}

Dictionary read_dictionary(const Arguments& arguments) {
  if (arguments.dictionary.empty()) return Dictionary::from_file();
  return Dictionary::from_file(arguments.dictionary, arguments.reading.encoding);
}

}  // namespace maxorder::cli
