#pragma once

#include "arguments.hpp"
#include "maxorder/constraints/patterns.hpp"
#include "maxorder/models/verse/dictionary.hpp"

namespace maxorder::cli {

/// A rule for each constraint among the arguments, named as it was typed. Without a `lookup`, they are of text.
std::vector<Rule> make_rules(const Arguments& arguments, const Request& request, const Lookup& lookup = {});

Dictionary read_dictionary(const Arguments& arguments);

}  // namespace maxorder::cli
