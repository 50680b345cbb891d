// The four ways in which tools cut text into arguments.
#pragma once

#include "base/text.h"

namespace nvcc_shim {

/// An nvcc option file: double quotes group, and a backslash escapes anything. Then every quote is removed, escaped
/// or not, unless a backslash is left before it.
Strings split_option_file(std::string_view text);
/// The @file of gcc or ld: both kinds of quote group and are removed, and a backslash escapes anything.
Strings split_response_file(std::string_view text);
/// Text that both of the above split back into these arguments, except that nvcc loses their quotes.
std::string render_option_file(const Strings& argv);

/// NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS: double quotes group and are kept.
Strings split_environment_flags(std::string_view text);

/// The value of one of nvcc's list options.
Strings split_list(std::string_view value, bool backslash_escapes);

}  // namespace nvcc_shim
