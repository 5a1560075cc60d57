#pragma once

#include <map>
#include <optional>
#include <vector>

#include "maxorder/applications/tune.hpp"
#include "maxorder/constraints/patterns.hpp"
#include "maxorder/corpus/copies.hpp"
#include "maxorder/request/request.hpp"

namespace maxorder {

/// Tunes as a corpus whose tokens are notes.
class Tunebook {
 public:
  struct Entry {
    Tune tune;
    double weight = 1;  ///< At 0 it is protected from copying but not learnt from.
  };

  /// Brings the tunes to the key signature of `key`, by default their commonest, unless told to `keep_keys`.
  explicit Tunebook(const std::vector<Entry>& entries, std::optional<Key> key = {}, bool keep_keys = false);

  const Corpus& corpus() const { return *corpus_; }
  Key key() const { return key_; }
  /// The commonest.
  TimeSignature time() const { return time_; }
  const Note& note(Token token) const { return notes_[static_cast<std::size_t>(token)]; }
  /// The tokens of the notes that a test accepts.
  Sequence tokens(const std::function<bool(const Note&)>& accepts) const;
  /// A `Lookup` for notes such as "D5", "Eb5:0.5", "74:1.5" or "r". One without a length may have any.
  Choices named(std::string_view names) const;

  /// Adds as no-goods the runs of `max_order` notes in every other transposition.
  AutomatonOptions without_transposed_copies(AutomatonOptions options) const;
  /// Whole bars that no note crosses, and that start and end with a note.
  Constraints bars(int count, TimeSignature time) const;

  Tune tune(const Sequence& tokens, TimeSignature time) const;
  /// What a melody copies in any transposition, as `CopyFinder::chunks` gives it.
  std::vector<Chunk> chunks(const std::vector<Note>& melody) const;

 private:
  static constexpr int pitches = 128;

  /// `row` is the place of a duration in `tokens_`.
  Token token_of(std::size_t row, const Note& note, int shift) const;
  std::size_t row_of(const Note& note) const;

  Key key_;
  TimeSignature time_;
  std::vector<Note> notes_;                             // by token
  std::map<int, std::size_t> rows_;                     // by duration
  std::vector<std::array<Token, pitches + 1>> tokens_;  // by row and pitch; the last is the rest
  int lowest_ = pitches;
  int highest_ = 0;
  std::optional<Corpus> corpus_;
  std::optional<CopyFinder> finder_;
};

}  // namespace maxorder
