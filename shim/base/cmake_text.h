// What the text of a project's CMake files asks for, and relies on.
#pragma once

#include "base/text.h"

namespace nvcc_shim {

bool is_cmake_file(std::string_view name);

/// The version whose policies the text asks for, as 208 for 2.8; or 0 if that is 3.5 or later, or it asks for none.
int old_policy_version(std::string_view text);

/// How the text would silently mean something else with the policies of 3.5 than with those of `version`; or nothing.
std::string reliance_on_old_policies(std::string_view text, int version);

}  // namespace nvcc_shim
