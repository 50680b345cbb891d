// What several policies read from the same diagnostics.
#pragma once

#include <fmt/core.h>

#include <array>

#include "base/diagnostics.h"
#include "base/option_text.h"
#include "base/paths.h"
#include "base/symbols.h"
#include "base/targets.h"
#include "base/text.h"
#include "nvcc_shim/policy.h"
#include "policies/findings.h"

namespace nvcc_shim {

/// How GNU ld, gold, lld, mold and Microsoft's linker report a missing symbol.
inline constexpr Patterns kUndefinedSymbol = {
    "undefined reference to '{}'",   "undefined reference to symbol '{}'",
    "undefined symbol: {}",          "undefined hidden symbol: {}",
    "undefined reference: {}",       "unresolved external symbol '{}'",
    "unresolved external symbol {}",
};

/// How nvcc's front end, gcc and clang report a name that nothing declares.
inline constexpr Patterns kUndeclaredName = {
    "identifier '{}' is undefined",
    "global scope has no '{}'",
    "error: '{}' was not declared",
    "error: '::{}' has not been declared",
    "error: '{}' undeclared",
    "undeclared identifier '{}'",
    "implicit declaration of function '{}'",
    "call to undeclared function '{}'",
    "error c3861: '{}': identifier not found",
};

inline constexpr std::array<std::string_view, 7> kOldWarpFunctions = {
    "__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any", "__all"};

/// Whether a log's warp functions are missing because its target never had them, and not because they were removed.
inline bool targets_gpu_before_kepler(const LogContext& context) {
  constexpr int kLastToolkitForFermi = 8;
  if (context.toolkit_major > kLastToolkitForFermi) return false;
  return context.lowest_arch != 0 ? context.lowest_arch < 30 : context.toolkit_major != 0;
}

inline bool mixes_32_and_64_bits(const LogContext& context) {
  return context.asks_for_32_bits && context.names_64_bit_libraries;
}

inline bool preincludes(const Invocation& invocation, std::string_view header) {
  return any(invocation.items(Option::Preinclude), [&](const std::string& path) { return base_name(path) == header; });
}

/// Whether a name in lower case, without leading underscores, has the shape of the CUDA runtime's.
inline bool is_runtime_function(std::string_view name) {
  return name.starts_with("cuda") &&
         starts_with_any(
             name.substr(4),
             {"array",  "bind",     "choose",  "configure", "create",    "destroy", "device",  "driver",    "event",
              "free",   "func",     "get",     "gl",        "graph",     "host",    "import",  "init",      "ipc",
              "launch", "library",  "malloc",  "mem",       "occupancy", "peek",    "pointer", "pop",       "profiler",
              "push",   "register", "runtime", "set",       "stream",    "thread",  "unbind",  "unregister"});
}

inline bool is_driver_function(std::string_view name) {
  name.remove_prefix(name.starts_with('_') ? 1 : 0);
  return (name.size() > 2 && name.starts_with("cu") && is_upper(name[2])) ||
         starts_with_any(
             name, {"cuinit", "cudevice", "cuctx", "cumem", "cumodule", "culaunch", "custream", "cuevent", "cuget"});
}

/// nvlink reports a missing device symbol as ld reports a missing host symbol.
inline bool is_from_nvlink(const Match& match) { return match.diagnostic.tool == "nvlink"; }

/// Whether a match is for one of these names, even in a log that lost its capitals.
template <class Names>
bool is_about(const Match& match, const Names& names) {
  return any(names, [&](std::string_view name) { return same_but_for_case(name, match.subject()); });
}

inline bool is_error(const Match& match) { return match.diagnostic.severity == Severity::Error; }
inline bool is_warning(const Match& match) { return match.diagnostic.severity == Severity::Warning; }

inline bool is_system_library(const std::string& path) { return starts_with_any(path, {"/usr/lib", "/lib"}); }

/// The hooks see every link of a build, and most are no business of the shim's.
inline bool is_link_without_cuda(const Invocation& invocation, Facts& facts) {
  return invocation.tool == Tool::Linker && !any(facts.host_files(), &HostFile::is_cuda);
}

inline bool link_lacks_symbols(const Diagnostics& failure) {
  return failure.mentions("undefined reference") || failure.mentions("undefined symbol") ||
         failure.mentions("undefined hidden symbol");
}

/// Whether a linker's diagnostics name the symbol, demangled or not.
inline bool names_symbol(const Diagnostics& failure, const std::string& symbol) {
  const auto is_named = [&](const std::string& name) {
    return failure.mentions("'" + name + "'") || failure.mentions(fmt::format(": {}\n", name)) ||
           failure.mentions("'" + name + "@");
  };
  return is_named(lower(symbol)) || is_named(lower(demangle(symbol)));
}

struct Unresolved {
  std::string symbol;
  const HostFile* user;
};

/// The host symbols that the link failed on, as the symbol tables spell them.
inline std::vector<Unresolved> unresolved_symbols(Facts& facts, const Diagnostics& failure) {
  std::vector<Unresolved> found;
  Symbols seen;
  const std::vector<HostFile>& files = facts.host_files();
  for (const HostFile& file : files) seen.insert(file.defined.begin(), file.defined.end());
  for (const HostFile& file : files) {
    for (const std::string& symbol : file.is_linked ? file.undefined : Symbols{}) {
      if (seen.insert(symbol).second && names_symbol(failure, symbol)) found.push_back({symbol, &file});
    }
  }
  return found;
}

/// Says so if the error would not have come up on the architecture that the build asked for.
inline void blame_retargeting(Finding& finding, const Invocation& invocation, Facts& facts, int error_since) {
  const Archs now = codes_of(named_targets(invocation));
  Archs asked = codes_of(named_targets(facts.requested()));
  std::erase_if(asked, [&](const Arch& arch) { return has(now, arch) || arch.number >= error_since; });
  if (asked.empty()) return;
  finding.remarks.push_back(
      fmt::format("the shim's retargeting uncovered this: the build asked for {}, which this toolkit no longer offers",
                  asked.front().name()));
}

}  // namespace nvcc_shim
