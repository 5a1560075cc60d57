#pragma once

#include <any>
#include <functional>
#include <typeindex>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/corpus/copies.hpp"
#include "maxorder/printing/typesetter.hpp"
#include "maxorder/speech/lexicon.hpp"

namespace maxorder {

/// Where a corpus comes from. A path names a file or a folder, and "-" is standard input.
struct CorpusFiles {
  std::vector<std::string> paths = {};
  CorpusOptions reading = {};
  std::vector<std::string> protect = {};                     ///< Not learnt from, and not copied either.
  std::vector<std::pair<std::string, double>> weights = {};  ///< For some of the files of `paths`.

  /// Each file with its weight, where protected ones weigh 0. In folders, by default, those that hold text.
  std::vector<Source> sources(const std::vector<std::string_view>& extensions = {}) const;
};

/// A corpus with what has been built from it, so that a request pays only for what is new. It reads each file once,
/// when that is first needed. Copies share all this, and so may threads.
class Model {
 public:
  /// For tokens that are no text, such as notes.
  struct Notation {
    Lookup lookup;
    /// Adds the no-goods that the max order implies, such as transposed copies.
    std::function<AutomatonOptions(AutomatonOptions)> guard;
  };

  // NOLINTBEGIN(google-explicit-constructor): a model and its corpus stand in for each other
  Model() : Model(CorpusFiles()) {}
  Model(CorpusFiles files);
  Model(const Corpus& corpus, Notation notation = {});
  operator const Corpus&() const;
  // NOLINTEND(google-explicit-constructor)

  const CorpusFiles& files() const;
  const Notation& notation() const;
  const Vocabulary& vocabulary() const;
  const Typesetter& typesetter() const;
  const CopyFinder& finder() const;
  const Proofreader& proofreader() const;
  /// Without a path, by `Dictionary::usual_path`.
  std::shared_ptr<const Lexicon> lexicon(const std::string& dictionary = {}) const;
  /// Bans and a few phrases come from the automaton without them, wherever `Automaton::without` can do that.
  Automaton automaton(const AutomatonOptions& options = {}) const;

  /// What `make` gives, or gave for an equal key. Of each type, the two that were last used are kept.
  template <class Key, class Make, class Value = std::invoke_result_t<Make>>
  std::shared_ptr<const Value> kept(const Key& key, const Make& make) const {
    const auto matches = [&](const std::any& other) {
      return other.type() == typeid(Key) && std::any_cast<const Key&>(other) == key;
    };
    return std::static_pointer_cast<const Value>(
        find_or_make(typeid(Value), key, matches, [&] { return std::make_shared<const Value>(make()); }));
  }

 private:
  struct Data;
  using Anything = std::shared_ptr<const void>;

  Anything find_or_make(std::type_index type, std::any key, const std::function<bool(const std::any&)>& matches,
                        const std::function<Anything()>& make) const;

  std::shared_ptr<Data> data_;
};

}  // namespace maxorder
