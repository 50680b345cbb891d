// The one copy of fmt's formatting engine.
//
// Distributions ship fmt as a shared library, which an install tree that is copied to another machine could not count
// on. Its header-only mode would add four seconds to the compile of every file that formats a message. So those files
// include the light <fmt/core.h>, and the function that they all call is emitted here.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace nvcc_shim {

[[gnu::used]] std::string (*const kFormattingEngine)(fmt::string_view, fmt::format_args) = fmt::vformat;

}  // namespace nvcc_shim
