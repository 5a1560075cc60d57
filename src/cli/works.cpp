// The commands after Pedersen and Leventhal: `replica`, `template` and `attribute`.

#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>
#include <fmt/ranges.h>

#include "commands.hpp"
#include "json.hpp"
#include "maxorder/corpus/decode.hpp"
#include "maxorder/corpus/files.hpp"
#include "maxorder/corpus/gutenberg.hpp"
#include "maxorder/models/grammar/tagger.hpp"
#include "maxorder/models/grammar/templates.hpp"
#include "maxorder/models/replica/replica.hpp"
#include "numbers.hpp"
#include "request.hpp"

namespace maxorder::cli {
namespace {

constexpr Range template_length{5, 15};
constexpr std::size_t phrases_shown = 8;

Json to_json(const Vocabulary& vocabulary, const Passage& passage) {
  Sequence tokens = passage.heading;
  Json sentences = Json::array();
  for (const auto& [own, probability] : passage.sentences) {
    tokens.insert(tokens.end(), own.begin(), own.end());
    sentences.push_back({{"tokens", spell(vocabulary, own)}, {"logp", probability ? Json(*probability) : Json()}});
  }
  return {{"text", passage.text}, {"tokens", spell(vocabulary, tokens)}, {"sentences", sentences}};
}

/// Reads CoNLL-U as it is, and tags anything else.
class TagSource {
 public:
  explicit TagSource(const Arguments& arguments) : arguments_(arguments) {}

  Tagged read(const std::vector<Source>& files) {
    const auto is_conllu = [](const Source& file) {
      return boost::icontains(std::filesystem::path(file.name).filename().string(), ".conll");
    };
    if (files.size() == 1 && is_conllu(files[0])) return conllu(files[0].name);
    if (std::ranges::any_of(files, is_conllu)) throw InputError("a CoNLL-U file must be the only one of its corpus");
    if (!tagger_) {
      const std::string& path =
          arguments_.tagger.empty() && is_conllu({arguments_.grammar}) ? arguments_.grammar : arguments_.tagger;
      if (path.empty()) throw InputError("plain text must be tagged: name a CoNLL-U file to learn from with --tagger");
      progress("training the tagger");
      if (const auto accuracy = tagger_.emplace(conllu(path)).accuracy())
        note(fmt::format("the tagger gets {:.1f}% of the words of held-out sentences right", 100 * *accuracy));
    }
    return tagger_->tag(Corpus::from_sources(files, arguments_.reading));
  }

 private:
  Tagged conllu(const std::string& path) const {
    return Tagged::from_conllu(read_text(path, arguments_.reading.encoding), path);
  }

  const Arguments& arguments_;
  std::optional<Tagger> tagger_;
};

std::string show(const Vocabulary& vocabulary, const Sequence& phrase) {
  std::vector<std::string_view> words;
  for (const Token token : phrase) words.push_back(token == unknown_token ? "…" : vocabulary.spelling(token));
  return fmt::to_string(fmt::join(words, vocabulary.kind() == Tokens::chars ? "" : " "));
}

}  // namespace

Status run_replica(const Arguments& arguments) {
  if (arguments.chain != 0 && arguments.order) throw InputError("--chain takes the place of --order; give one of them");
  const Corpus corpus = read_corpus(arguments);
  const ReplicaOptions options{automaton_options(arguments), arguments.chain, arguments.count, arguments.seed};
  const char* gap = "";
  write_replica(corpus, options, [&](const Passage& passage, double share_done) {
    if (arguments.json)
      print_json(to_json(corpus.vocabulary(), passage));
    else
      print(fmt::format("{}{}\n", std::exchange(gap, arguments.reading.tokens == Tokens::words ? "\n" : ""),
                        passage.text));
    progress("writing", static_cast<std::uint64_t>(1000 * share_done), 1000);
  });
  return Status::done;
}

Status run_template(const Arguments& arguments) {
  if (arguments.grammar.empty()) throw InputError("name the text that gives the grammar with --grammar");
  TagSource source(arguments);
  const Tagged grammar = source.read({{arguments.grammar}});
  const Tagged words = source.read(sources(arguments));
  Arguments asked = arguments;
  asked.length = arguments.length.value_or(template_length);
  asked.cycle_period = std::max(arguments.cycle_period, 1);  // a row of one tag would become a row of one word
  const Problem problem = make_request(asked, words.corpus).build();
  Templates templates(grammar, words, problem);
  const Typesetter& typesetter = problem.automaton.proofreader().typesetter();
  for (std::uint64_t i = 0, count = arguments.count.value_or(1); i < count; progress("filling templates", ++i, count)) {
    const auto [tokens, tags, log_template, log_words] = templates.sample(arguments.seed, i);
    if (arguments.json)
      print_json({{"tokens", spell(words.corpus.vocabulary(), tokens)},
                  {"text", typesetter.text(tokens)},
                  {"tags", tags},
                  {"logp", log_template + log_words},
                  {"log_template", log_template},
                  {"log_words", log_words}});
    else
      print(typesetter.text(tokens) + '\n');
  }
  return Status::done;
}

Status run_attribute(const Arguments& arguments) {
  std::vector<Author> authors;
  std::vector<Source> files;
  std::vector<std::size_t> owners;
  for (const std::string& given : arguments.authors) {
    const auto [name, path] = split("--author", "NAME=FILE", given, '=');
    const auto owner = static_cast<std::size_t>(std::ranges::find(authors, name, &Author::name) - authors.begin());
    if (owner == authors.size()) authors.push_back({std::string(name), {}});
    for (const std::string& file : expand_folders({std::string(path)}))
      files.push_back({file}), owners.push_back(owner);
  }
  if (authors.size() < 2) throw InputError("name at least two authors, each with --author NAME=FILE");
  const Corpus corpus = Corpus::from_sources(files, arguments.reading);
  for (const Corpus::File& file : corpus.files())
    if (file.weight > 0)
      authors[owners[file.source]].texts.emplace_back(corpus.tokens().data() + file.begin,
                                                      corpus.tokens().data() + file.end);
  const std::string text = given_text(arguments);
  Sequence asked;
  for (const Reading& book : corpus.vocabulary().read(books_in(text)))
    asked.insert(asked.end(), book.tokens.begin(), book.tokens.end());
  const auto [ranking, phrases] = attribute(authors, asked, arguments.attribution);

  // For the first author the heaviest phrases, and for the second the lightest.
  std::vector<std::vector<std::pair<std::string, double>>> evidence(ranking.size());
  for (std::size_t i = 0; i < std::min(phrases.size(), phrases_shown); ++i) {
    if (const auto& phrase = phrases[i]; phrase.weight > 0)
      evidence[0].emplace_back(show(corpus.vocabulary(), phrase.tokens), phrase.weight);
    if (const auto& phrase = phrases[phrases.size() - 1 - i]; phrase.weight < 0)
      evidence[1].emplace_back(show(corpus.vocabulary(), phrase.tokens), -phrase.weight);
  }
  for (std::size_t i = 0; i < ranking.size(); ++i) {
    const double margin = ranking[i].score - ranking[i == 0 ? 1 : 0].score;
    std::vector<std::string> listed;
    for (const auto& [phrase, weight] : evidence[i]) listed.push_back(fmt::format("{} ({:.1f})", phrase, weight));
    if (arguments.json)
      print_json(
          {{"author", ranking[i].author}, {"score", ranking[i].score}, {"margin", margin}, {"phrases", evidence[i]}});
    else
      print(fmt::format("{}: {:.4f} a token, margin {:+.4f}\n{}", ranking[i].author, ranking[i].score, margin,
                        listed.empty() ? "" : fmt::format("    {}\n", fmt::join(listed, ", "))));
  }
  return Status::done;
}

}  // namespace maxorder::cli
