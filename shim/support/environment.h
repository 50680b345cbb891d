// The process's environment and search paths.
#pragma once

#include <vector>

#include "base/text.h"
#include "support/files.h"

namespace nvcc_shim {

/// Empty if unset.
std::string environment(const char* name);

/// Every executable of that name in a colon-separated list of directories. A name with a slash is not searched for.
std::vector<fs::path> find_programs(const std::string& name, const std::string& dirs = environment("PATH"));

/// Whether gettext may give a tool's messages in another language than English.
bool are_messages_translated();

/// The running executable, with links resolved.
const fs::path& own_executable();

/// `list` with `entry` at its front, and only there.
std::string prepend_to_list(const std::string& entry, const std::string& list);

}  // namespace nvcc_shim
