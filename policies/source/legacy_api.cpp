// Calls that CUDA 13 removed or changed, and that have an exact successor.
#include <fmt/core.h>

#include <array>

#include "base/declarations.h"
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

constexpr std::string_view kOverlay = "cuda12_calls";

/// Has one of the toolkit's headers declare more. The overlay wraps that header, so the names come in where the source
/// includes it, after the source's own #defines. A source can also reach the header past the overlay, as through
/// cublas_v2.h; the wrapper is then included first.
Findings supply(const Invocation& invocation, Finding finding, const Strings& names, const std::string& header) {
  CommandChange change;
  for (const std::string& name : names) {
    const std::string macro = "-DNVCC_SHIM_SUPPLY_" + name;
    if (!invocation.has_flag(macro)) change.support.push_back(macro);
  }
  const auto is_overlay = [](const std::string& dir) { return base_name(dir) == kOverlay; };
  if (!any(invocation.items(Option::IncludePath), is_overlay)) change.header_overlays = {std::string(kOverlay)};
  if (change.support.empty()) {
    const std::string wrapper = fmt::format("{}/{}", kOverlay, header);
    const auto is_wrapper = [&](const std::string& path) { return path.ends_with(wrapper); };
    if (any(invocation.items(Option::Preinclude), is_wrapper)) return decline("the supplied calls have not helped");
    change.preincludes = {wrapper};
  }
  finding.repair = for_this_source(invocation, change);
  finding.repair->description = "supply the old call as a function that calls today's";
  return {finding};
}

Findings restore_signature(const Invocation& invocation, const Diagnostics& failure, const Cause& cause,
                           const std::string& name, const std::string& header) {
  const auto matches = failure.matches(cause);
  return matches.empty() ? Findings{} : supply(invocation, finding_from(cause, matches), {name}, header);
}

Finding would_call_itself(Finding finding, const std::string& file, std::string_view successor) {
  finding.remarks = {fmt::format("{} defines {} itself, which would then call itself", file, successor)};
  finding.fix = fmt::format("remove that definition of {}; the toolkit has it", successor);
  return finding;
}

Findings decline_on_old_toolkit() { return decline("this toolkit still has the call, so the fault lies elsewhere"); }

Findings supply_removed_calls(const Invocation& invocation, const Facts& facts, const std::vector<Match>& matches) {
  if (matches.empty()) return {};
  if (facts.machine.toolkit().major < kRemovedIn) return decline_on_old_toolkit();
  const Finding finding = finding_from(kUndeclared, matches);
  const std::string text = facts.trials.preprocess({});
  for (const std::string& name : subjects_of(matches)) {
    const std::string_view successor = renaming_of(name)->successor;
    if (defines_global_function(text, successor)) return {would_call_itself(finding, "the source", successor)};
  }
  return supply(invocation, finding, subjects_of(matches), "cuda_runtime_api.h");
}

Findings bind_to_successors(const Strings& names, const Facts& facts) {
  if (names.empty()) return {};
  if (facts.machine.toolkit().major < kRemovedIn) return decline_on_old_toolkit();
  Finding finding = finding_from(kUnlinked, matches_of(names));
  Bind step;
  for (const std::string& name : names) {
    const std::string successor(renaming_of(name)->successor);
    const HostFile* wrapper = first_where(facts.link.host_files(), [&](const HostFile& file) {
      return file.is_linked && file.undefined.contains(name) && file.defined.contains(successor);
    });
    if (wrapper != nullptr) return {would_call_itself(finding, wrapper->id.name, successor)};
    step.bindings.push_back({name, successor});
  }
  finding.repair = Repair{.action = step, .description = "bind it to its successor"};
  return {finding};
}

Strings removed_calls(const Facts& facts) {
  Strings names = facts.link.undefined_symbols("cudaThread");
  std::erase_if(names, [](const std::string& name) { return renaming_of(name) == nullptr; });
  return names;
}

/// A shared library links although it lacks the call, and then fails when it is used.
Findings review(const Invocation& invocation, const Facts& facts) {
  if (!invocation.links() || !invocation.has(Option::Shared)) return {};
  return bind_to_successors(removed_calls(facts), facts);
}

bool link_lacks_removed_call(const Diagnostics& failure) { return failure.shows(kUnlinked); }

Findings recover(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  if (invocation.links() && link_lacks_removed_call(failure)) return bind_to_successors(removed_calls(facts), facts);
  if (invocation.tool == Tool::Linker) return {};
  Findings findings =
      supply_removed_calls(invocation, facts, those_where(failure.matches(kUndeclared), std::not_fn(is_warning)));
  // nvcc names cuCtxCreate only in the source line that it quotes, which it does for any error on that line.
  if (failure.mentions("too few arguments")) {
    append(findings, restore_signature(invocation, failure, kOldContext, "cuCtxCreate", "cuda.h"));
  }
  append(findings, restore_signature(invocation, failure, kOldLocation, "cudaMemLocation", "cuda_runtime_api.h"));
  return findings;
}

/// To a C compiler an undeclared function is only a warning. A compile that succeeds so is left alone, unless it is a
/// step of a command that needed repairs anyway.
Findings audit(const Invocation& invocation, const Facts& facts, const Diagnostics& diagnostics) {
  const bool is_step = facts.command.as_given().sources().size() > invocation.sources().size();
  if (!is_step || invocation.sources().empty()) return {};
  return supply_removed_calls(invocation, facts, diagnostics.matches(kUndeclared));
}

}  // namespace

Policy legacy_api_policy() {
  return {.name = "legacy-api",
          .trigger =
              "Code calls cudaThreadSynchronize or another of the cudaThread functions that CUDA 13 removed, or calls "
              "cuCtxCreate, cudaMemPrefetchAsync or cudaMemAdvise with the arguments of CUDA 12.",
          .action =
              "Calls the exact successor: through a supplied function in a compile, and by binding the name in a link.",
          .example = {"nvcc -c a.cu", &kUndeclared, "supply the old call as a function that calls today's"},
          .causes = {&kUndeclared, &kUnlinked, &kOldContext, &kOldLocation},
          .review = review,
          .recover = recover,
          .needs_objects = link_lacks_removed_call,
          .audit = audit};
}

}  // namespace nvcc_shim
