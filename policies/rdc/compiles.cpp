#include "policies/rdc/compiles.h"

#include <fmt/core.h>

#include <map>

#include "base/source_guesses.h"
#include "policies/rdc/causes.h"

namespace nvcc_shim::rdc {
namespace {

Finding relocation(Finding finding, const Invocation& invocation) {
  const Strings sources = invocation.cuda_sources();
  if (finding.location.file.empty() && sources.size() == 1) finding.location.file = sources.front();
  finding.verdict = Verdict::Repair;
  finding.repair = fmt::format("compile {} with -rdc=true", listing(sources));
  finding.change = {.files = sources, .add = {"-rdc=true"}};
  for (const size_t index : invocation.find({Option::Rdc})) {
    if (invocation.arguments[index].value == "false") append(finding.change.remove, invocation.arguments[index].argv);
  }
  finding.edits = {edit::Relocate{}};
  return finding;
}

Finding unresolved_in(const Symbols& undefined) {
  Strings names;
  const bool only_runtime = all(undefined, is_device_runtime);
  for (const std::string& symbol : undefined) {
    if (is_device_runtime(symbol) == only_runtime) names.push_back(symbol);
  }
  return finding_from(only_runtime ? kDeviceRuntimeCall : kSharedFunction, matches_of(names), Verdict::Repair);
}

Findings compile_evidence(const Diagnostics& failure) {
  Findings findings = explain(failure, {&kDeviceLaunch, &kDeviceRuntimeCall, &kSharedFunction, &kInlineVariable});
  // The front end makes an extern declaration a definition. The host compiler then rejects a second one, or a
  // constant without a value.
  constexpr Cause kRedefinition{.patterns = {
                                    "error: redefinition of '{}'",
                                    "error: conflicting declaration '{}'",
                                    "error: uninitialized '{}'",
                                    "error: uninitialized const '{}'",
                                    "object of const type '{}'",
                                }};
  const bool front_end_failed = failure.mentions("detected in the compilation");
  const auto matches =
      front_end_failed ? those_where(failure.matches(kExternVariable), is_error) : failure.matches(kRedefinition);
  if (!matches.empty()) findings.push_back(finding_from(kExternVariable, matches, Verdict::Explain));
  return findings;
}

bool may_share_variables(const std::vector<DeviceSymbols>& files) {
  std::map<std::string, int> holders;
  for (const DeviceSymbols& file : files) {
    for (const std::string& name : file.variables) ++holders[name];
  }
  const auto is_suspect = [&](const std::string& name) { return holders[name] > 1 && may_be_shared(name); };
  return any(files, [&](const DeviceSymbols& file) { return any(file.uninitialised, is_suspect); });
}

}  // namespace

Findings recover_compile(const Invocation& invocation, const Diagnostics& failure) {
  const bool compiles_cuda = invocation.tool == Tool::Ptxas || !invocation.cuda_sources().empty();
  if (!compiles_cuda || invocation.is_relocatable()) return {};
  Findings evidence = compile_evidence(failure);
  if (evidence.empty()) return {};
  if (invocation.has_several_steps()) return build_split();
  if (invocation.phase() == Phase::Compile) return {relocation(evidence.front(), invocation)};
  evidence.resize(1);
  evidence.front().remarks = {"the shim does not add it here, since no link follows that could complete the code"};
  if (invocation.tool == Tool::Ptxas) evidence.front().fix = "give ptxas -c, and link its output with nvlink";
  return evidence;
}

Findings audit(const Invocation& invocation, Facts& facts, const Diagnostics& /*diagnostics*/) {
  if (invocation.cuda_sources().empty() || invocation.has(Option::Dryrun)) return {};
  const bool several = invocation.has_several_steps();
  const bool links_others = invocation.find({Option::Input, Option::Library}).size() > 1;
  if (several && invocation.links() && links_others && may_share_variables(facts.built_code())) return build_split();

  // Only ptxas checks calls, and it does not run for a target without machine code.
  const std::vector<Target> targets = named_targets(invocation);
  const bool is_unchecked = any(targets, [&](const Target& target) {
    return !any(targets,
                [&](const Target& same) { return same.front == target.front && any(same.codes, &Arch::is_machine); });
  });
  if (!is_unchecked || invocation.is_relocatable() || invocation.has(Option::ExtensibleWholeProgram)) return {};
  if (!several && invocation.phase() != Phase::Compile) return {};
  for (const DeviceSymbols& code : facts.built_code()) {
    if (!code.undefined.empty()) {
      return several ? build_split() : Findings{relocation(unresolved_in(code.undefined), invocation)};
    }
  }
  return {};
}

Edits predict(const Invocation& invocation, Facts& facts) {
  if (invocation.phase() != Phase::Compile || invocation.cuda_sources().size() != 1 || invocation.has_several_steps() ||
      invocation.is_relocatable() || invocation.has(Option::Dryrun) || invocation.has(Option::ExtensibleWholeProgram)) {
    return {};
  }
  return facts.was_repaired_before(kSharedFunction) || seems_to_call_out(facts.sources()) ? Edits{edit::Relocate{}}
                                                                                          : Edits{};
}

/// A kernel reaches a function that the file lacks, and would have without -rdc too.
Findings confirm(const Invocation& /*invocation*/, Facts& facts) {
  if (facts.built_code().size() != 1 || facts.compiled_text_mentions("RDC")) return {};
  const Symbols& called = facts.built_code().front().called;
  return all(called, is_device_runtime) ? Findings{} : Findings{relocation(unresolved_in(called), facts.requested())};
}

}  // namespace nvcc_shim::rdc
