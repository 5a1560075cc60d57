#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

namespace maxorder {

/// The tightest memory limit of the process's control groups and their ancestors, of either version. The largest
/// number if there is none. `proc` and `sys` are looked for under `root`.
inline std::size_t cgroup_memory(const std::filesystem::path& root = "/") {
  std::size_t least = std::numeric_limits<std::size_t>::max();
  // A container sees its own group at the mount point, whatever that is called outside, so every level is tried.
  const auto climb = [&](std::filesystem::path folder, const std::filesystem::path& group, const char* file) {
    for (const std::filesystem::path& name : group) {
      folder /= name.relative_path();
      if (std::size_t limit = 0; std::ifstream(folder / file) >> limit) least = std::min(least, limit);
    }
  };
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, group;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group);) {
    if (controllers.empty()) climb(root / "sys/fs/cgroup", group, "memory.max");
    if (controllers.find("memory") != std::string::npos)
      climb(root / "sys/fs/cgroup" / controllers, group, "memory.limit_in_bytes");
  }
  return least;
}

}  // namespace maxorder
