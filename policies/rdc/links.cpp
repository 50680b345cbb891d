#include "policies/rdc/links.h"

#include <fmt/core.h>

#include <map>

#include "policies/rdc/causes.h"
#include "policies/rdc/obstacles.h"

namespace nvcc_shim::rdc {
namespace {

Finding use_twins(const UseTwins& step) {
  const UseTwins::Twin& first = step.twins.front();
  // The users were made relocatable by repairs of their own, and need the flag just as much.
  Strings files;
  for (const UseTwins::Twin& twin : step.twins) add_once(files, twin.source);
  for (const UseTwins::Twin& twin : step.twins) add_once(files, twin.user);
  return {.cause = first.is_variable ? &kExternVariable : &kSharedFunction,
          .evidence = fmt::format("{} uses {} from {}, which needs relocatable device code in both", first.user,
                                  demangle(first.symbol), first.definer),
          .repair = Repair{step},
          .fix = fmt::format("compile {} with -rdc=true (or -dc), and link with nvcc", listing(files))};
}

/// Where the host link will be seen, a -dlink is left to it: only there are all objects in sight.
bool is_the_shims_link(const Invocation& invocation, const Facts& facts) {
  if (invocation.tool == Tool::HostCompiler || invocation.has(Option::Dryrun) || !invocation.sources().empty()) {
    return false;
  }
  return invocation.links() || (invocation.phase() == Phase::DeviceLink && !facts.command.sees_host_link());
}

Findings link_findings(const Invocation& invocation, const TwinPlan& plan, const Diagnostics* failure) {
  Findings findings;
  constexpr size_t kMaxObstacles = 5;
  for (const Obstacle& obstacle : plan.obstacles) {
    Finding finding = explain_obstacle(obstacle);
    // nvlink drops code that no kernel reaches, so a missing symbol matters only if it says so.
    const bool matters =
        finding.verdict != Verdict::Explain || (failure != nullptr && names_symbol(*failure, obstacle.symbol));
    const auto is_repeat = [&](const Finding& other) { return other.evidence == finding.evidence; };
    if (matters && findings.size() < kMaxObstacles && !any(findings, is_repeat)) {
      findings.push_back(std::move(finding));
    }
  }
  const auto is_missed = [&](const UseTwins::Twin& twin) {
    return failure == nullptr || names_symbol(*failure, twin.symbol);
  };
  if (!any(plan.step.twins, is_missed)) return findings;
  findings.push_back(use_twins(plan.step));
  if (invocation.phase() == Phase::DeviceLink) {
    findings.back().remarks = {
        "the host link needs the same copies: let the shim see it, with `nvcc-shim run -- COMMAND`"};
  }
  return findings;
}

/// The review says more of a duplicate than nvlink's message does, so one that it has told of is not told again.
bool review_names_duplicate(const Invocation& invocation, const Facts& facts) {
  if (!invocation.links() || invocation.has_several_steps()) return false;
  return any(facts.trials.try_twins(false).obstacles,
             [](const Obstacle& obstacle) { return obstacle.kind == Obstacle::Kind::DefinedTwice; });
}

/// Even without -rdc, a __device__ function leaves a stub of its name on the host, and two of those clash.
Findings explain_clashing_stubs(const Facts& facts, const Diagnostics& failure) {
  std::map<std::string, Strings> definers;
  for (const HostFile& file : facts.link.host_files()) {
    if (!file.is_linked) continue;
    for (const std::string& symbol : file.device_stubs) definers[symbol].push_back(file.id.name);
  }
  for (const auto& [symbol, files] : definers) {
    if (files.size() < 2 || !names_symbol(failure, symbol)) continue;
    return {
        {.cause = &kDefinedTwice,
         .evidence = fmt::format("{} each define the __device__ function {}", listing(files), demangle(symbol)),
         .fix = "if they are different functions, make them static or rename one; if they are one, make it inline"}};
  }
  return {};
}

}  // namespace

bool has_duplicate_host_symbols(const Diagnostics& failure) {
  return (failure.mentions("multiple definition of") || failure.mentions("duplicate symbol")) &&
         !failure.shows(kDefinedTwice);
}

Findings review_link(const Invocation& invocation, const Facts& facts) {
  if (!invocation.links()) return {};
  if (!invocation.has_several_steps()) return link_findings(invocation, facts.trials.try_twins(false), nullptr);
  if (facts.link.has_repaired_objects()) return ask_for_objects("a repaired object may need code from its sources");
  return {};
}

Findings recover_link(const Invocation& invocation, const Facts& facts, const Diagnostics& failure) {
  Findings findings;
  if (link_lacks_symbols(failure) && is_the_shims_link(invocation, facts)) {
    findings = link_findings(invocation, facts.trials.try_twins(true), &failure);
    if (findings.empty()) findings = decline("no missing symbol is one of device code");
  }
  if (failure.shows(kDefinedTwice) && !review_names_duplicate(invocation, facts)) {
    append(findings, explain(failure, {&kDefinedTwice}));
  }
  if (has_duplicate_host_symbols(failure) && is_the_shims_link(invocation, facts) &&
      !review_names_duplicate(invocation, facts)) {
    append(findings, explain_clashing_stubs(facts, failure));
  }
  return findings;
}

}  // namespace nvcc_shim::rdc
