#include "policies/rdc/links.h"

#include <fmt/core.h>

#include "policies/rdc/causes.h"
#include "policies/rdc/obstacles.h"

namespace nvcc_shim::rdc {
namespace {

Finding use_twins(const std::vector<TwinPlan::Twin>& twins) {
  const TwinPlan::Twin& first = twins.front();
  Finding finding{.cause = first.is_variable ? &kExternVariable : &kSharedFunction,
                  .evidence = fmt::format("{} uses {} from {}, which needs relocatable device code in both", first.user,
                                          demangle(first.symbol), first.definer),
                  .change = {.add = {"-rdc=true"}},
                  .edits = {edit::UseTwins{}}};
  for (const TwinPlan::Twin& twin : twins) add_once(finding.change.files, twin.source);
  finding.repair =
      fmt::format("link {} compiled again with -rdc=true; your objects are unchanged", listing(finding.change.files));
  Strings all_files = finding.change.files;
  for (const TwinPlan::Twin& twin : twins) add_once(all_files, twin.user);
  finding.fix = fmt::format("compile {} with -rdc=true (or -dc), and link with nvcc", listing(all_files));
  return finding;
}

/// Where the host link will be seen, a -dlink is left to it: only there are all objects in sight.
bool is_the_shims_link(const Invocation& invocation, Facts& facts) {
  if (invocation.tool == Tool::HostCompiler || invocation.has(Option::Dryrun) || !invocation.sources().empty()) {
    return false;
  }
  return invocation.links() || (invocation.phase() == Phase::DeviceLink && !facts.sees_host_link());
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
  const auto is_missed = [&](const TwinPlan::Twin& twin) {
    return failure == nullptr || names_symbol(*failure, twin.symbol);
  };
  if (!any(plan.twins, is_missed)) return findings;
  findings.push_back(use_twins(plan.twins));
  if (invocation.phase() == Phase::DeviceLink) {
    findings.back().remarks = {
        "the host link needs the same copies: let the shim see it, with `nvcc-shim run -- COMMAND`"};
  }
  return findings;
}

}  // namespace

Findings review_link(const Invocation& invocation, Facts& facts) {
  if (!invocation.links()) return {};
  if (invocation.has_several_steps()) return facts.links_repaired_objects() ? build_split() : Findings{};
  return link_findings(invocation, facts.twin_plan(false), nullptr);
}

Findings recover_link(const Invocation& invocation, Facts& facts, const Diagnostics& failure) {
  if (link_lacks_symbols(failure) && invocation.links() && invocation.has_several_steps()) return build_split();
  Findings findings;
  if (link_lacks_symbols(failure) && is_the_shims_link(invocation, facts)) {
    findings = link_findings(invocation, facts.twin_plan(true), &failure);
  }
  const auto is_told = [](const Finding& finding) { return finding.cause == &kDefinedTwice; };
  const bool was_told = invocation.links() && !invocation.has_several_steps() &&
                        failure.mentions("multiple definition") &&
                        any(link_findings(invocation, facts.twin_plan(false), nullptr), is_told);
  if (!was_told) append(findings, explain(failure, {&kDefinedTwice}));
  return findings;
}

}  // namespace nvcc_shim::rdc
