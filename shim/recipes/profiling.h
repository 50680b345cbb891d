// Keeps the counts of a program that is built with --coverage or -fprofile-generate where the user expects them.
#pragma once

#include "store/records.h"

namespace nvcc_shim {

/// Whether the host compiler names a file of counts after the recipe's output.
bool is_profiled(const Recipe& recipe);

/// The flags that make a replay name that file as the original did. Its notes for gcov go to `notes_file`.
Strings profiling_flags(const Recipe& recipe, const std::string& host_compiler, const std::string& notes_file);

/// gcov takes counts only from an object whose stamp is that of the notes beside the original, so the copy gets that.
void adopt_coverage_stamp(const Recipe& recipe, std::string& copy);

}  // namespace nvcc_shim
