// Which programs the shim stands in for. The exec hook uses this too, so nothing here allocates or throws.
#pragma once

#include <optional>
#include <string_view>

#include "base/text.h"
#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

inline bool is_compile_cache(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  return path == "ccache" || path == "sccache";
}

/// Knows a target's prefix and a version's suffix, as in x86_64-linux-gnu-g++-12.
inline std::optional<Tool> tool_named(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  if (path == "nvcc") return Tool::Nvcc;
  if (path == "ptxas") return Tool::Ptxas;
  const size_t last_dash = path.rfind('-');
  if (last_dash + 1 < path.size() && last_dash != std::string_view::npos && is_digit(path[last_dash + 1])) {
    path.remove_suffix(path.size() - last_dash);
  }
  path.remove_prefix(path.rfind('-') + 1);
  if (is_one_of(path, {"ld", "ld.bfd", "ld.gold", "ld.lld", "ld.mold"})) return Tool::Linker;
  if (is_one_of(path, {"cc", "c++", "gcc", "g++", "clang", "clang++"})) return Tool::HostCompiler;
  return std::nullopt;
}

}  // namespace nvcc_shim
