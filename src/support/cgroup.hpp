#pragma once

#include <cstddef>
#include <filesystem>

namespace maxorder {

/// The tightest memory limit of the process's control groups and their ancestors, of either version. The largest
/// number if there is none. `proc` and `sys` are looked for under `root`.
std::size_t cgroup_memory(const std::filesystem::path& root = "/");

}  // namespace maxorder
