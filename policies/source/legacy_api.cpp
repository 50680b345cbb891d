// Calls that CUDA 13 removed or changed, and that have an exact successor.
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
  return first_where(kRenamings, [&](const Renaming& entry) { return same_but_for_case(entry.old_name, name); });
}

bool is_renamed(const Match& match) { return renaming_of(match.subject()) != nullptr; }

std::string with_successor(const Strings& captures) {
  const Renaming* renaming = renaming_of(captures.front());
  return fmt::format("{} (now {})", renaming->old_name, renaming->successor);
}

constexpr Fixes kFix{"call the successor, which does the same"};

constexpr Cause kUndeclared{.id = "removed-call",
                            .summary = "CUDA 13 removed a runtime call",
                            .patterns = kUndeclaredName,
                            .sample = "a.cu(1): error: identifier \"cudaThreadSynchronize\" is undefined",
                            .fix = kFix,
                            .accepts = is_renamed,
                            .describe = with_successor};

constexpr Cause kUnlinked{.id = "removed-symbol",
                          .summary = "an object uses a runtime call that CUDA 13 removed",
                          .patterns = kUndefinedSymbol,
                          .sample = "a.c:(.text+0x5): undefined reference to `cudaThreadSynchronize'",
                          .fix = kFix,
                          .accepts = is_renamed,
                          .describe = with_successor};

constexpr Cause kOldContext{.id = "changed-context-call",
                            .summary = "in CUDA 13 cuCtxCreate takes one more argument",
                            .patterns = {"too few arguments to function '*cuctxcreate_v4", "cuctxcreate_v4("},
                            .sample =
                                "a.cu(2): error: too few arguments in function call\n"
                                "  cuCtxCreate_v4(&context, 0, 0);",
                            .fix = {"pass a null pointer as its second argument"},
                            .accepts = [](const Match& match) { return match.diagnostic.severity != Severity::Note; }};

constexpr Cause kOldLocation{
    .id = "changed-memory-location",
    .summary = "in CUDA 13 cudaMemPrefetchAsync and cudaMemAdvise take a cudaMemLocation in place of a device number",
    .patterns =
        {
            "to convert from 'int' to 'cudamemlocation'",
            "from 'int' to 'cudamemlocation'",
            "argument types are: (*cudamemoryadvise, int)",
        },
    .sample = "a.cu(1): error: no suitable constructor exists to convert from \"int\" to \"cudaMemLocation\"",
    .fix = {"pass cudaMemLocation{cudaMemLocationTypeDevice, device}, and give cudaMemPrefetchAsync 0 as flags before "
            "the stream"}};

constexpr std::string_view kContextHeader = R"(// Supplied by nvcc-shim: cuCtxCreate as it was before CUDA 13.
#pragma once
#include <cuda.h>
#undef cuCtxCreate
#define cuCtxCreate(context, flags, device) cuCtxCreate_v4(context, 0, flags, device)
)";

constexpr std::string_view kLocationHeader =
    R"(// Supplied by nvcc-shim: managed-memory calls with a device number, as before CUDA 13.
#pragma once
#ifdef __cplusplus
#include <cuda_runtime_api.h>
#include <fmt/core.h>
static inline cudaMemLocation nvccShimLocation(int device) {
  cudaMemLocation location = {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
  return location;
}
static inline cudaError_t cudaMemPrefetchAsync(const void* memory, size_t size, int device, cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(memory, size, nvccShimLocation(device), 0, stream);
}
static inline cudaError_t cudaMemAdvise(const void* memory, size_t size, cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(memory, size, advice, nvccShimLocation(device));
}
#endif
)";

Findings restore_signatures(const Invocation& invocation, const Diagnostics& failure) {
  Findings findings;
  for (const auto& [cause, text] :
       {std::pair(&kOldContext, kContextHeader), std::pair(&kOldLocation, kLocationHeader)}) {
    const auto matches = failure.matches(*cause);
    const std::string name = "nvcc_shim_" + replace_all(std::string(cause->id), "-", "_") + ".h";
    if (matches.empty() || preincludes(invocation, name) ||
        (cause == &kOldContext && !failure.mentions("too few arguments"))) {
      continue;
    }
    Finding& finding = findings.emplace_back(finding_from(*cause, matches, Verdict::Repair));
    finding.repair = "include a header that passes the old arguments on in the new form";
    finding.edits = {edit::Preinclude{name, std::string(text)}};
  }
  return findings;
}

Findings rename_in_source(const Invocation& invocation, Facts& facts, const Diagnostics& failure) {
  auto matches = failure.matches(kUndeclared);
  std::erase_if(matches, is_warning);
  if (matches.empty() || facts.toolkit().major < kRemovedIn) return {};
  Strings macros;
  for (const std::string& name : subjects_of(matches)) {
    const std::string macro = "-D" + name + "=" + std::string(renaming_of(name)->successor);
    if (!invocation.has_flag(macro)) macros.push_back(macro);
  }
  return macros.empty() ? Findings{} : Findings{add_flags(kUndeclared, matches, macros)};
}

Findings bind_to_successors(const Strings& names, Facts& facts) {
  if (names.empty() || facts.toolkit().major < kRemovedIn) return {};
  Finding finding{.cause = &kUnlinked,
                  .evidence = fmt::format("{}: {}", kUnlinked.summary, listing(describe(kUnlinked, matches_of(names)))),
                  .repair = "bind it to its successor"};
  for (const std::string& name : names) {
    finding.edits.emplace_back(edit::Bind{name, std::string(renaming_of(name)->successor)});
  }
  return {finding};
}

Strings removed_calls(Facts& facts) {
  Strings names = facts.undefined_symbols("cudaThread");
  std::erase_if(names, [](const std::string& name) { return renaming_of(name) == nullptr; });
  return names;
}

/// To a C compiler an undeclared function is only a warning, and a shared library then fails when it is called.
Findings review(const Invocation& invocation, Facts& facts) {
  return invocation.links() && invocation.has(Option::Shared) ? bind_to_successors(removed_calls(facts), facts)
                                                              : Findings{};
}

Findings recover(const Invocation& invocation, Facts& facts, const Diagnostics& failure) {
  if (invocation.links() && failure.shows(kUnlinked)) {
    return invocation.has_several_steps() ? build_split() : bind_to_successors(removed_calls(facts), facts);
  }
  if (invocation.tool == Tool::Linker) return {};
  Findings findings = rename_in_source(invocation, facts, failure);
  append(findings, restore_signatures(invocation, failure));
  return findings;
}

}  // namespace

Policy legacy_api_policy() {
  return {
      .name = "legacy-api",
      .trigger =
          "Code calls cudaThreadSynchronize or another of the cudaThread functions that CUDA 13 removed, or calls "
          "cuCtxCreate, cudaMemPrefetchAsync or cudaMemAdvise with the arguments of CUDA 12.",
      .action = "Calls the exact successor: through a macro or header in a compile, and by binding the name in a link.",
      .causes = {&kUndeclared, &kUnlinked, &kOldContext, &kOldLocation},
      .review = review,
      .recover = recover};
}

}  // namespace nvcc_shim
