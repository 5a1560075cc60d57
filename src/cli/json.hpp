#pragma once

#include <nlohmann/json.hpp>
#include <span>

#include "maxorder/corpus/vocabulary.hpp"
#include "terminal.hpp"

namespace maxorder::cli {

/// Keeps keys in the order given, and writes infinities as null.
using Json = nlohmann::ordered_json;

/// A file's name need not be UTF-8.
inline std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

inline void print_json(const Json& object) { print(dump(object) + '\n'); }

inline std::vector<std::string_view> spell(const Vocabulary& vocabulary, std::span<const Token> tokens) {
  std::vector<std::string_view> spellings;
  for (const Token token : tokens) spellings.push_back(vocabulary.spelling(token));
  return spellings;
}

}  // namespace maxorder::cli
