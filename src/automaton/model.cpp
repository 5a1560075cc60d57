#include "maxorder/automaton/model.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <utility>

#include "src/corpus/files.hpp"
#include "src/printing/proofreader.hpp"
#include "src/support/job.hpp"
#include "src/support/lazy.hpp"

namespace maxorder {

constexpr std::size_t kept_of_a_type = 2;
/// Masking looks for each phrase of several tokens apart, so for more of them building is quicker.
constexpr int most_masked_phrases = 16;

std::vector<Source> CorpusFiles::sources(const std::vector<std::string_view>& extensions) const {
  std::vector<Source> found;
  for (const std::string& path : expand_folders(paths, extensions)) found.push_back({.name = path});
  std::multimap<std::optional<FileId>, Source*> by_file;
  if (!weights.empty())
    for (Source& source : found) by_file.emplace(file_id(source.name), &source);
  for (const auto& [path, weight] : weights)
    for (const std::string& file : expand_folders({path}, extensions)) {
      const auto [first, end] = by_file.equal_range(file_id(file));
      if (first == end) throw InputError({Setting{"file-weight"}, fmt::format(": {} is not in the corpus", file)});
      for (auto entry = first; entry != end; ++entry) entry->second->weight = weight;
    }
  for (const std::string& path : expand_folders(protect, extensions)) found.push_back({.name = path, .weight = 0});
  return found;
}

struct Model::Data {
  struct Entry {
    std::any key;
    Lazy<Anything> value;
  };

  CorpusFiles files;
  Notation notation;
  Lazy<Proofreader> proofreader;  // which holds the corpus
  std::mutex mutex;
  std::map<std::type_index, std::vector<std::shared_ptr<Entry>>> kept;  // the last used last
};

Model::Model(CorpusFiles files) : data_(std::make_shared<Data>()) { data_->files = std::move(files); }

Model::Model(const Corpus& corpus, Notation notation) : Model() {
  data_->notation = std::move(notation);
  data_->proofreader.from(corpus);
}

const Proofreader& Model::proofreader() const {
  return data_->proofreader.get([&] { return Proofreader(Corpus::from_sources(files().sources(), files().reading)); });
}

Model::operator const Corpus&() const { return proofreader().corpus(); }
const CorpusFiles& Model::files() const { return data_->files; }
const Model::Notation& Model::notation() const { return data_->notation; }
const Vocabulary& Model::vocabulary() const { return proofreader().corpus().vocabulary(); }
const Typesetter& Model::typesetter() const { return proofreader().typesetter(); }
const CopyFinder& Model::finder() const { return proofreader().finder(); }

std::shared_ptr<const Lexicon> Model::lexicon(const std::string& dictionary) const {
  return kept(dictionary, [&] {
    const Vocabulary& words = vocabulary();
    checkpoint("reading the dictionary");
    return Lexicon(words, dictionary.empty() ? Dictionary::from_file()
                                             : Dictionary::from_file(dictionary, files().reading.encoding));
  });
}

Automaton Model::automaton(const AutomatonOptions& options) const {
  const auto built = [&](const AutomatonOptions& asked) {
    return *kept(asked, [&] { return Automaton(proofreader(), notation().guard ? notation().guard(asked) : asked); });
  };
  // The choice goes by the options alone, and not by what is kept, since it changes what a seed draws.
  const auto is_phrase = [](const Sequence& no_good) { return no_good.size() > 1; };
  if (options.forbidden.empty() || std::ranges::count_if(options.forbidden, is_phrase) > most_masked_phrases)
    return built(options);
  AutomatonOptions plain = options;
  plain.forbidden.clear();
  const std::optional<Automaton> masked = *kept(options, [&] { return built(plain).without(options.forbidden); });
  return masked ? *masked : built(options);
}

Model::Anything Model::find_or_make(std::type_index type, std::any key,
                                    const std::function<bool(const std::any&)>& matches,
                                    const std::function<Anything()>& make) const {
  std::unique_lock lock(data_->mutex);
  auto& entries = data_->kept[type];
  const auto known = std::ranges::find_if(entries, matches, &Data::Entry::key);
  if (known != entries.end()) {
    std::rotate(known, known + 1, entries.end());
  } else {
    if (entries.size() == kept_of_a_type) entries.erase(entries.begin());
    entries.emplace_back(std::make_shared<Data::Entry>())->key = std::move(key);
  }
  const std::shared_ptr<Data::Entry> entry = entries.back();
  lock.unlock();
  return entry->value.get(make);
}

}  // namespace maxorder
