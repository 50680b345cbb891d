#include "link/plan/twin_planner.h"

#include "base/targets.h"
#include "link/plan/merges.h"
#include "link/plan/missing.h"
#include "link/plan/resolution.h"

namespace nvcc_shim {
namespace {

/// nvlink checks nothing when it makes no machine code.
bool nothing_checks_calls(const LinkInputs& inputs) {
  const Archs link_archs = codes_of(named_targets(inputs.link()));
  const auto is_ptx_only = [&](FileIndex index) {
    return !any(inputs.files()[index].object.archs(), &Arch::is_machine);
  };
  const std::vector<FileIndex> relocatable = inputs.of_form({Form::Relocatable});
  return !relocatable.empty() &&
         (link_archs.empty() ? all(relocatable, is_ptx_only) : !any(link_archs, &Arch::is_machine));
}

/// ld lets a shared library have undefined symbols, so a missing device link would show only when it is loaded.
bool may_lack_device_link(const LinkInputs& inputs) {
  const Invocation& link = inputs.link();
  return link.tool == Tool::Linker && link.has(Option::Shared) && !inputs.of_form({Form::Relocatable}).empty();
}

UseTwins::Twin describe_twin(Twins& twins, const Closure::Member& member, const SilentNeeds& silent) {
  // A twin is there because it defines what another member uses, or else because it is a silent user itself.
  const auto is_its = [&](const SilentNeed& need) { return need.need.user == member.unit; };
  const auto [need, definer] =
      member.because ? SilentNeed{*member.because, member.unit} : *first_where(silent.needs, is_its);
  return {.object = twins.file(member.unit).id,
          .source = twins.source_name(member.unit),
          .symbol = need.symbol,
          .user = twins.source_name(need.user),
          .definer = twins.source_name(definer),
          .is_variable = twins.relocatable(definer).device().variables.contains(need.symbol)};
}

std::vector<Obstacle> obstacles_to(Twins& twins, const Closure& closure) {
  std::vector<Obstacle> obstacles;
  const bool is_unchecked = nothing_checks_calls(twins.inputs());
  for (const Need& need : closure.missing) {
    Obstacle& obstacle = obstacles.emplace_back(why_missing(twins, need));
    obstacle.silent = is_unchecked && twins.relocatable(need.user).device().called.contains(need.symbol);
  }
  for (const Closure::Clash& clash : closure.clashes) {
    Obstacle& obstacle = obstacles.emplace_back(
        Obstacle{Obstacle::Kind::DefinedTwice, clash.need.symbol, twins.source_name(clash.need.user)});
    for (const UnitIndex unit : clash.definers) obstacle.files.push_back(twins.source_name(unit));
  }
  std::vector<UnitIndex> members;
  for (const Closure::Member& member : closure.members) members.push_back(member.unit);
  if (closure.clashes.empty()) append(obstacles, find_harmful_merges(twins, members));
  return obstacles;
}

}  // namespace

// A twin costs a compile, so an ordinary link is left to fail first. It cannot wait where the fault would be silent, or
// where the shim's own repairs make it certain.
TwinPlan plan_twins(Twins& twins, const SilentNeeds& silent, bool link_failed) {
  TwinPlan plan{.obstacles = silent.obstacles};
  const LinkInputs& inputs = twins.inputs();
  const bool cannot_wait = nothing_checks_calls(inputs) || may_lack_device_link(inputs) || !silent.needs.empty() ||
                           inputs.has_repaired_objects();
  if (twins.size() == 0 || !(link_failed || cannot_wait)) return plan;

  std::vector<UnitIndex> users;
  for (const SilentNeed& need : silent.needs) add_once(users, need.need.user);
  const Closure closure = resolve(twins, users, link_failed ? Search::Thorough : Search::Needed).closure;
  for (const Closure::Member& member : closure.members) {
    if (twins.units()[member.unit].is_relocatable) continue;
    plan.step.twins.push_back(describe_twin(twins, member, silent));
  }
  append(plan.obstacles, obstacles_to(twins, closure));
  return plan;
}

}  // namespace nvcc_shim
