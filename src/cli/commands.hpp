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

}  // namespace maxorder::cli
