// The shim's ancestors and descendants, as /proc shows them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace nvcc_shim {

struct ProcessInfo {
  int pid = 0;
  std::string name;
  char state = 0;
  int parent = 0;
  int group = 0;
  std::string start_time;
};

/// The parent first.
std::vector<ProcessInfo> ancestors();

/// Ends every descendant in the shim's process group, and waits for it. A daemon, such as a cache's server, stays.
void end_descendants();

}  // namespace nvcc_shim
