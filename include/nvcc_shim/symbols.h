// What a symbol's name tells.
#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <set>
#include <string>

#include "nvcc_shim/text.h"

namespace nvcc_shim {

using Symbols = std::set<std::string>;

/// A relocatable object calls this function, which only a device link defines.
inline constexpr std::string_view kRegisterPrefix = "__cudaRegisterLinkedBinary_";
/// A relocatable object defines this variable, which its device link refers to.
inline constexpr std::string_view kFatbinPrefix = "__fatbinwrap_";

inline bool is_mangled(std::string_view symbol) { return symbol.starts_with("_Z"); }

inline std::string demangle(const std::string& symbol) {
  if (!is_mangled(symbol)) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                         &std::free);
  return name ? name.get() : symbol;
}

/// "ns::f<int>(int)" gives "f", mangled or not.
inline std::string unqualified_name(const std::string& symbol) {
  const std::string name(before(before(before(demangle(symbol), "("), "<"), "["));
  return name.substr(name.find_last_of(": ") + 1);
}

/// Functions that the driver binds when it loads a module.
inline bool is_driver_supplied(std::string_view symbol) {
  return is_one_of(symbol, {"vprintf", "vfprintf", "malloc", "free", "__assertfail", "__profile"}) ||
         starts_with_any(symbol,
                         {"__cuda_syscall", "__cuda_sanitizer", "__nv_aligned_device_malloc", "cnp", "cudaGraphLaunch",
                          "cudaGraphSetConditional", "cudaGraphKernelNode", "_optix_", "_rt_", ".nv."});
}

/// Device-side functions of libcudadevrt. The name may come from a log that lost its capitals.
inline bool is_device_runtime(std::string_view symbol) {
  return starts_with_any(
      lower(symbol), {"__cuda", "cudacg", "cudacdp", "cudagetparameterbuffer", "cudalaunch", "cudastream", "cudaevent",
                      "cudadevice", "cudagetdevice", "cudaget", "cudapeekatlasterror", "cudamalloc", "cudafree",
                      "cudamem", "cudafunc", "cudaoccupancy", "cudaruntime"});
}

/// Whether the symbol belongs to a library that ships with the toolkit, whose definitions agree everywhere.
inline bool is_toolkit_symbol(std::string_view symbol) {
  if (!is_mangled(symbol)) return starts_with_any(symbol, {"__cuda", "__nv", "__cr_"});
  const size_t name = symbol.find_first_not_of("_ZNKVTSIG");
  return starts_with_any(symbol, {"_ZSt", "_ZNSt", "_ZNKSt"}) ||
         (name != std::string_view::npos &&
          starts_with_any(symbol.substr(name),
                          {"3cub", "6thrust", "4cuda3std", "4cuda3__", "4cuda3ptx", "18cooperative_groups", "4dim3"}));
}

/// Whether two files' variables of this name could be one that `extern` was meant to share.
inline bool may_be_shared(std::string_view variable) {
  return !is_toolkit_symbol(variable) && !starts_with_any(variable, {"_ZZ", "_ZT", "_ZGV"}) &&
         !contains(variable, "_INTERNAL_");
}

/// The source file in a module id: "c2de202b_4_a_cu_183b5ebe" and "44_tmpxft_1a2b_00000000_6_a_cpp1_ii_9f" give "a.cu".
inline std::string source_of_module(std::string_view id) {
  Words parts = split(id, "_");
  const auto old_style = std::find(parts.begin(), parts.end(), "tmpxft");
  const ptrdiff_t skipped = old_style == parts.end() ? 2 : old_style - parts.begin() + 4;
  if (skipped >= static_cast<ptrdiff_t>(parts.size())) return std::string(id);
  const auto end = std::find_if(parts.begin() + skipped + 1, parts.end(), [](const std::string& part) {
    return is_one_of(part, {"cu", "cpp", "cc", "cxx", "c", "cpp1", "compute"});
  });
  if (end == parts.end()) return std::string(id);
  return join(Words(parts.begin() + skipped, end), "_") + "." + (is_one_of(*end, {"cpp1", "compute"}) ? "cu" : *end);
}

}  // namespace nvcc_shim
