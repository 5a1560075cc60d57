#include "commands/common.hpp"

#include "src/corpus/files.hpp"

namespace maxorder::commands {
namespace {

std::vector<std::string> inputs_of(const Request& request) {
  std::vector<std::string> paths{request.dictionary, request.grammar, request.tagger};
  for (const auto& given : {request.corpus.files().paths, request.corpus.files().protect})
    paths.insert(paths.end(), given.begin(), given.end());
  for (const Rule& rule : request.rules)
    if (rule.option == "forbid-file") paths.push_back(rule.value);
  for (const auto& [author, path] : request.authors) paths.push_back(path);
  return paths;
}

}  // namespace

void check_inputs(const Request& request, bool reads_text) {
  const auto others = std::ranges::count(inputs_of(request), "-");
  if (others > 0 && reads_text && request.text.name == "-" && !request.text.text)
    throw InputError({"another file is standard input, so name the text with ", Setting{"text"}});
  if (others > 1) throw InputError("only one file can be standard input");
}

Request prepared(const Request& request) {
  check_inputs(request);
  return request.resolved();
}

Request prepared_for_sums(const Request& request) {
  constexpr std::uint64_t effort = 100'000'000;
  Request ready = prepared(request);
  ready.cycle_effort = std::max(ready.cycle_effort, effort);
  return ready;
}

Outputs outputs(const Request& request, bool prints) {
  std::vector<std::string> paths = expand_folders(inputs_of(request), {".txt", ".text", ".md", "", ".mid", ".midi"});
  paths.push_back(request.text.name);
  return {paths, prints};
}

std::string given_bytes(const Request& request) {
  check_inputs(request, /*reads_text=*/true);
  return request.text.text ? *request.text.text : read_bytes(request.text.name);
}

std::string decoded(const Request& request, std::string bytes) {
  return decode(std::move(bytes), request.corpus.files().reading.encoding, display_name(request.text.name));
}

std::vector<std::string> spell(const Vocabulary& vocabulary, std::span<const Token> tokens) {
  std::vector<std::string> spellings;
  for (const Token token : tokens) spellings.emplace_back(vocabulary.spelling(token));
  return spellings;
}

}  // namespace maxorder::commands
