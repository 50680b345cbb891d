// What only the linker and its driver know: where they search, and what they read.
#pragma once

#include "toolkit/workspace.h"

namespace nvcc_shim {

/// The directories that are searched for a library after those of -L, in order. Asked once, then kept in the store.
Strings default_library_dirs(Workspace& workspace, const Invocation& link);

/// Links into a temporary file, and returns the files that the linker says it opened.
Strings ask_what_link_reads(Workspace& workspace, const Invocation& link);

/// A library in one of the directories that defines the symbol, or nothing.
std::string find_library_defining(const std::string& symbol, const Strings& dirs);

}  // namespace nvcc_shim
