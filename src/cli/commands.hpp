#pragma once

#include "arguments.hpp"

namespace maxorder::cli {

enum class Status { done = 0, no_solution = 1, bad_input = 2, limit = 3 };

Status run_sample(const Arguments& arguments);
Status run_solve(const Arguments& arguments);
Status run_count(const Arguments& arguments);
Status run_marginals(const Arguments& arguments);
Status run_score(const Arguments& arguments);
Status run_anti_patterns(const Arguments& arguments);
Status run_info(const Arguments& arguments);
Status run_check(const Arguments& arguments);
Status run_verse(const Arguments& arguments);
Status run_melody(const Arguments& arguments);
Status run_compare(const Arguments& arguments);
Status run_export(const Arguments& arguments);
Status run_replica(const Arguments& arguments);
Status run_template(const Arguments& arguments);
Status run_attribute(const Arguments& arguments);
Status run_vocabulary(const Arguments& arguments);
Status run_manual(const Arguments& arguments);

// Parts of `check`, which takes texts or tunes.
Status check_melody(const Arguments& arguments, std::string_view bytes);
std::size_t min_chunk(const Arguments& arguments);
Status verdict(const Arguments& arguments, std::size_t longest_copy);

}  // namespace maxorder::cli
