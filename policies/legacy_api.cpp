// Runtime calls that CUDA 13 removed, and that have an exact successor.
#include <array>

#include "policies/common.h"

namespace nvcc_shim {
namespace {

struct Renaming {
  std::string_view old_name;
  std::string_view successor;
};

constexpr auto kRenamings = std::to_array<Renaming>({
    {"cudaThreadExit", "cudaDeviceReset"},
    {"cudaThreadGetCacheConfig", "cudaDeviceGetCacheConfig"},
    {"cudaThreadGetLimit", "cudaDeviceGetLimit"},
    {"cudaThreadSetCacheConfig", "cudaDeviceSetCacheConfig"},
    {"cudaThreadSetLimit", "cudaDeviceSetLimit"},
    {"cudaThreadSynchronize", "cudaDeviceSynchronize"},
});

constexpr int kRemovedIn = 13;

const Renaming* renaming_of(std::string_view name) {
  const auto* found = std::find_if(kRenamings.begin(), kRenamings.end(),
                                   [&](const Renaming& entry) { return lower(entry.old_name) == lower(name); });
  return found == kRenamings.end() ? nullptr : found;
}

bool is_renamed(const Match& match) { return renaming_of(match.subject) != nullptr; }

std::string with_successor(const std::string& name) {
  const Renaming* renaming = renaming_of(name);
  return std::string(renaming->old_name) + " (now " + std::string(renaming->successor) + ")";
}

constexpr Fixes kFix{"call the successor, which does the same"};
constexpr Cause kUndeclared{
    "removed-call", "CUDA 13 removed a runtime call", kUndeclaredName, kFix, is_renamed, nullptr, with_successor};
constexpr Cause kUnlinked{
    "removed-symbol", "an object uses a runtime call that CUDA 13 removed", kUndefinedSymbol, kFix, is_renamed, nullptr,
    with_successor};

Findings rename_in_source(const Invocation& invocation, Facts& facts, const Diagnostics& diagnostics) {
  const auto matches = diagnostics.matches(kUndeclared);
  if (matches.empty() || invocation.tool == Tool::Linker || facts.toolkit().major < kRemovedIn) return {};
  Words macros;
  for (const std::string& name : subjects_of(matches)) {
    const std::string macro = "-D" + name + "=" + std::string(renaming_of(name)->successor);
    if (!invocation.has_word(macro)) macros.push_back(macro);
  }
  if (macros.empty()) return {};
  Finding finding = finding_from(kUndeclared, matches, Verdict::Repair);
  finding.repair = "add " + join(macros, " ");
  replace_arguments(finding, invocation, {}, macros);
  return {finding};
}

Findings recover(const Invocation& invocation, Facts& facts, const Failure& failure) {
  const auto matches = failure.matches(kUnlinked);
  if (matches.empty() || !invocation.links()) return rename_in_source(invocation, facts, failure);
  if (facts.toolkit().major < kRemovedIn) return {};
  Finding finding = finding_from(kUnlinked, matches, Verdict::Repair);
  finding.repair = "bind it to its successor";
  for (const std::string& name : subjects_of(matches)) {
    const auto defines_it = [&](const HostFile& file) { return file.defined.contains(name); };
    if (!any(facts.host_files(), defines_it))
      finding.edits.emplace_back(edit::Bind{name, std::string(renaming_of(name)->successor)});
  }
  return finding.edits.empty() ? Findings{} : Findings{finding};
}

}  // namespace

Policy legacy_api_policy() {
  return {
      .name = "legacy-api",
      .trigger = "Code calls cudaThreadSynchronize or another of the cudaThread functions that CUDA 13 removed.",
      .action = "Calls the exact successor: through a macro in a compile, and by binding the name in a link.",
      .causes = {&kUndeclared, &kUnlinked},
      .recover = recover,
      // To a C compiler an undeclared function is only a warning, and a shared library then fails when it is loaded.
      .audit = rename_in_source};
}

}  // namespace nvcc_shim
