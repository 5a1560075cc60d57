// The commands after Pedersen and Leventhal: `replica`, `template` and `attribute`.

#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>
#include <fmt/ranges.h>

#include "commands/common.hpp"
#include "maxorder/applications/attribution.hpp"
#include "maxorder/applications/grammar.hpp"
#include "src/corpus/sentences.hpp"

namespace maxorder::commands {
namespace {

constexpr std::pair template_lengths{5, 15};
constexpr std::size_t phrases_shown = 8;

bool is_conllu(const std::string& path) {
  return boost::icontains(std::filesystem::path(path).filename().string(), ".conll");
}

Tagged read_conllu(const Request& request, const std::string& path) {
  const std::string& encoding = request.corpus.files().reading.encoding;
  return *request.corpus.kept(path, [&] { return Tagged::from_conllu(read_text(path, encoding), path); });
}

std::shared_ptr<const Tagger> tagger_for(const Request& request) {
  const std::string& path = request.tagger.empty() && is_conllu(request.grammar) ? request.grammar : request.tagger;
  if (path.empty())
    throw InputError("plain text must be tagged, which is learnt from a CoNLL-U file", {Remedy::give("tagger")});
  return request.corpus.kept(path, [&] {
    Tagger trained(read_conllu(request, path));
    if (const auto accuracy = trained.accuracy())
      note(fmt::format("the tagger gets {:.1f}% of the words of held-out sentences right", 100 * *accuracy));
    return trained;
  });
}

/// Reads CoNLL-U as it is, and tags anything else. Gives a model of the same tokens too.
std::pair<Tagged, Model> tagged(const Request& request, const Model& model) {
  const std::vector<Source> files = model.files().sources();
  if (std::ranges::none_of(files, is_conllu, &Source::name)) return {tagger_for(request)->tag(model), model};
  if (files.size() > 1) throw InputError("a CoNLL-U file must be the only one of its corpus");
  const Tagged read = read_conllu(request, files[0].name);
  return {read, read.corpus};
}

std::string show(const Vocabulary& vocabulary, const Sequence& phrase) {
  const auto words = mapped(phrase, [&](Token token) { return token < 0 ? "…" : vocabulary.spelling(token); });
  return fmt::to_string(fmt::join(words, vocabulary.kind() == Tokens::chars ? "" : " "));
}

/// The authors' files as one corpus, and each author's part of it.
std::pair<Corpus, std::vector<Author>> read_authors(const Request& request) {
  std::vector<Author> authors;
  std::vector<Source> files;
  std::vector<std::size_t> owners;
  for (const auto& [name, path] : request.authors) {
    const auto owner = static_cast<std::size_t>(std::ranges::find(authors, name, &Author::name) - authors.begin());
    if (owner == authors.size()) authors.push_back({name, {}});
    for (const std::string& file : expand_folders({path})) files.push_back({file});
    owners.resize(files.size(), owner);
  }
  if (authors.size() < 2) throw InputError({"name at least two authors, each with ", Setting{"author"}});
  const Corpus corpus = Corpus::from_sources(files, request.corpus.files().reading);
  const Token* tokens = corpus.tokens().data();
  for (const Corpus::File& file : corpus.files())
    if (file.weight > 0) authors[owners[file.source]].texts.emplace_back(tokens + file.begin, tokens + file.end);
  return {corpus, std::move(authors)};
}

}  // namespace

std::vector<Passage> replica(const Request& request, const Receive<Passage>& receive) {
  if (request.chain != 0 && request.has_own_order())
    throw InputError({Setting{"chain"}, " takes the place of ", Setting{"order"}, "; give one of them"});
  check_inputs(request);
  Sink<Passage> sink{receive};
  write_replica(request.corpus, {request.options, request.chain, request.count, request.seed},
                [&](const Passage& passage, double /*share_done*/) { sink.add(passage); });
  return std::move(sink.kept);
}

std::vector<Filling> fill_templates(const Request& request, const Receive<Filling>& receive) {
  if (request.grammar.empty()) throw InputError({"name the text that gives the grammar with ", Setting{"grammar"}});
  check_inputs(request);
  const Tagged grammar = tagged(request, CorpusFiles{{request.grammar}, request.corpus.files().reading}).first;
  const auto [words, model] = tagged(request, request.corpus);
  Request asked = request;
  asked.corpus = model;
  if (asked.max_length == 0) std::tie(asked.min_length, asked.max_length) = template_lengths;
  if (std::ranges::count(asked.rules, "no-cycles", &Rule::option) == 0)
    asked.rules.push_back({"no-cycles", "1"});  // a row of one tag would become a row of one word
  Templates templates(grammar, words, asked.build());
  Sink<Filling> sink{receive};
  for (std::uint64_t i = 0, count = request.count.value_or(1); i < count; ++i) {
    checkpoint("filling templates", i, count);
    const auto [tokens, tags, log_template, log_words] = templates.sample(request.seed, i);
    sink.add(
        Filling{model.vocabulary().spellings(tokens), model.typesetter().text(tokens), tags, log_template, log_words});
  }
  return std::move(sink.kept);
}

std::vector<Candidate> attribute(const Request& request) {
  check_inputs(request, /*reads_text=*/true);
  const auto [corpus, authors] = read_authors(request);
  const std::string text = decoded(request, given_bytes(request));
  Sequence asked;
  for (const Reading& book : corpus.vocabulary().read(books_in(text))) extend(asked, book.tokens);
  const AttributionOptions usual;
  const auto [ranking, phrases] = maxorder::attribute(
      authors, asked,
      {request.context_tokens.value_or(usual.order), request.common_tokens.value_or(usual.common_tokens),
       request.smoothing.value_or(usual.smoothing)});
  std::vector<Candidate> candidates;
  candidates.reserve(ranking.size());
  for (const auto& [author, score] : ranking)
    candidates.push_back({author, score, score - ranking[candidates.empty() ? 1 : 0].score, {}});
  // For the first author the heaviest phrases, and for the second the lightest.
  for (std::size_t i = 0; i < std::min(phrases.size(), phrases_shown); ++i) {
    if (const auto& phrase = phrases[i]; phrase.weight > 0)
      candidates[0].phrases.emplace_back(show(corpus.vocabulary(), phrase.tokens), phrase.weight);
    if (const auto& phrase = phrases[phrases.size() - 1 - i]; phrase.weight < 0)
      candidates[1].phrases.emplace_back(show(corpus.vocabulary(), phrase.tokens), -phrase.weight);
  }
  return candidates;
}

}  // namespace maxorder::commands
