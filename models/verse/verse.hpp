#pragma once

#include <string>
#include <vector>

#include "maxorder/models/verse/form.hpp"
#include "maxorder/models/verse/lexicon.hpp"
#include "maxorder/request/request.hpp"

namespace maxorder {

/// A form as constraints on a corpus: a grid with a slot for each syllable, and rhymes between the slots that end
/// lines. Without rhymes a `Sampler` draws poems exactly. With them, or with a user's own constraints, `solve` finds
/// them.
class Verse {
 public:
  /// Throws NoSolution if the fixed last words rule a rhyme out.
  Verse(const Corpus& corpus, const Lexicon& lexicon, Form form);

  const Constraints& constraints() const { return constraints_; }

  /// Of a solution.
  std::vector<Sequence> lines(const Sequence& poem) const;
  std::string text(const Sequence& poem) const;

 private:
  Form form_;
  Typesetter typesetter_;
  Constraints constraints_;
};

/// Whether a word's stresses fit a stretch of meter. One syllable fits either beat.
bool scans(const std::vector<Pronunciation::Stress>& stresses, std::string_view meter);

}  // namespace maxorder
