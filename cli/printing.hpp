#pragma once

#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"
#include "maxorder/commands.hpp"
#include "maxorder/request/options.hpp"

namespace maxorder::cli {

/// Keeps keys in the order given, and writes infinities as null.
using Json = nlohmann::ordered_json;

/// A file's name need not be UTF-8.
inline std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }
inline void print_json(const Json& object) { print(dump(object) + '\n'); }

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

inline std::vector<std::string_view> spell(const Call& call, std::span<const Token> tokens) {
  std::vector<std::string_view> spellings;
  for (const Token token : tokens) spellings.push_back(call.request.corpus.vocabulary().spelling(token));
  return spellings;
}

/// Makes one call of the library, and prints what it gives as text or as JSON.
using Print = Status(const Call& call);

Print sample, solve, verse, melody, replica, fill_templates;  // generated.cpp
Print count, marginals, score, anti_patterns, check, attribute, compare, info, vocabulary,
    export_automaton;  // answers.cpp
Print manual;          // manual.cpp

}  // namespace maxorder::cli
