#pragma once

#include "arguments.hpp"
#include "maxorder/models/verse/dictionary.hpp"

namespace maxorder::cli {

/// The tokens that a fixed word stands for.
using Lookup = std::function<Sequence(std::string_view)>;

/// A rule for each constraint among the arguments, named as it was typed.
std::vector<Rule> make_rules(const Arguments& arguments, const Request& request, const Lookup& lookup = {});

Dictionary read_dictionary(const Arguments& arguments);

}  // namespace maxorder::cli
