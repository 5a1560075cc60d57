#pragma once

// Acceptors for what users commonly ask.

#include <string_view>
#include <vector>

#include "maxorder/constraints/acceptor.hpp"
#include "maxorder/corpus/vocabulary.hpp"

namespace maxorder {

/// The usual `Lookup`, in which each word is its own token.
Lookup lookup_in(const Vocabulary& vocabulary);

/// The whole sequence matches a template such as `holmes * the (door|window) ?`. `*` is any number of tokens and `?` is
/// one. Choices nest and may be empty. A backslash makes the next character plain.
Acceptor matching(std::string_view pattern, const Vocabulary& vocabulary);
Acceptor matching(std::string_view pattern, const Lookup& lookup);

/// At least one of the phrases occurs.
Acceptor containing(const std::vector<Sequence>& phrases);
Acceptor containing_any(const std::vector<Choices>& phrases);

struct Brackets {
  Token open;
  Token close;  ///< The same token for a quote, inside which other brackets are plain text.
};

/// Brackets are balanced, and nest at most `depth` deep.
Acceptor balanced(const std::vector<Brackets>& pairs, int depth);

}  // namespace maxorder
