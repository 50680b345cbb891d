#include "link/analysis.h"

#include "link/coverage.h"
#include "link/merges.h"
#include "link/missing.h"
#include "nvcc_shim/targets.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

bool is_machine(const Arch& arch) { return arch.is_machine(); }

}  // namespace

LinkAnalysis::LinkAnalysis(Workspace& workspace, const Invocation& link)
    : workspace_(workspace), survey_(workspace, link), twins_(workspace, survey_) {}

bool LinkAnalysis::has_repaired_objects() const {
  return any(survey_.files(),
             [](const LinkFile& file) { return file.object.form() == Form::Relocatable && file.object.is_repaired(); });
}

/// nvlink checks nothing when it makes no machine code.
bool LinkAnalysis::nothing_checks_calls() const {
  const Archs link_archs = codes_of(named_targets(survey_.link()));
  const auto is_ptx_only = [&](size_t index) { return !any(survey_.files()[index].object.archs(), is_machine); };
  const std::vector<size_t> relocatable = survey_.of_form({Form::Relocatable});
  return !relocatable.empty() && (link_archs.empty() ? all(relocatable, is_ptx_only) : !any(link_archs, is_machine));
}

/// A member that the closure draws from an archive may draw in more, so the two searches take turns.
Closure LinkAnalysis::close(const std::vector<SilentNeed>& silent_needs, Search search) {
  std::set<size_t> forced;
  linked_ = survey_.linked();
  for (;;) {
    std::vector<size_t> roots;
    for (size_t index = 0; index < twins_.size(); ++index) {
      Unit& unit = twins_.units()[index];
      unit.is_linked = linked_[twins_.file_index(index)];
      if (unit.is_linked && unit.is_relocatable) roots.push_back(index);
    }
    for (const SilentNeed& silent : silent_needs) add_once(roots, silent.need.user);
    Closure closure = close_over(twins_.units(), roots, search == Search::Thorough);
    if (search != Search::NoTwins && !closure.to_probe.empty()) {
      twins_.probe(closure.to_probe);
      continue;
    }
    const size_t known = forced.size();
    for (const Closure::Member& member : closure.members) {
      if (!twins_.units()[member.unit].is_linked) forced.insert(twins_.file_index(member.unit));
    }
    if (forced.size() == known) return closure;
    linked_ = survey_.linked(forced);
  }
}

const TwinPlan& LinkAnalysis::twin_plan(bool link_failed) {
  if (!silent_) silent_ = find_silent_needs(twins_);
  twin_plan_ = {.obstacles = silent_->obstacles};
  twin_objects_.clear();
  const bool is_unchecked = nothing_checks_calls();
  const Invocation& link = survey_.link();
  const bool may_lack_device_link =
      link.tool == Tool::Linker && link.has(Option::Shared) && !survey_.of_form({Form::Relocatable}).empty();
  const bool cannot_wait = is_unchecked || may_lack_device_link || !silent_->needs.empty() || has_repaired_objects();
  if (twins_.size() == 0 || !(link_failed || cannot_wait)) return twin_plan_;

  const Closure closure = close(silent_->needs, link_failed ? Search::Thorough : Search::Needed);
  plan_twins(closure, silent_->needs);
  for (const Need& need : closure.missing) {
    Obstacle& obstacle = twin_plan_.obstacles.emplace_back(why_missing(twins_, need));
    obstacle.silent = is_unchecked && twins_.relocatable(need.user).device().called.contains(need.symbol);
  }
  for (const Closure::Clash& clash : closure.clashes) {
    Obstacle& obstacle = twin_plan_.obstacles.emplace_back(
        Obstacle{Obstacle::Kind::DefinedTwice, clash.need.symbol, twins_.source_name(clash.need.user)});
    for (const size_t unit : clash.definers) obstacle.files.push_back(twins_.source_name(unit));
  }
  std::vector<size_t> members;
  for (const Closure::Member& member : closure.members) members.push_back(member.unit);
  if (closure.clashes.empty()) append(twin_plan_.obstacles, find_harmful_merges(twins_, members));
  return twin_plan_;
}

void LinkAnalysis::plan_twins(const Closure& closure, const std::vector<SilentNeed>& silent_needs) {
  for (const Closure::Member& member : closure.members) {
    const size_t unit = member.unit;
    if (twins_.units()[unit].is_relocatable) continue;
    const auto silent = std::find_if(silent_needs.begin(), silent_needs.end(),
                                     [&](const SilentNeed& s) { return s.need.user == unit; });
    const bool defines = member.because.has_value();
    const Need need = defines ? *member.because : silent->need;
    const size_t definer = defines ? unit : silent->definer;
    twin_objects_[twins_.file_index(unit)] = twins_.relocatable(unit).bytes();
    twin_plan_.twins.push_back({.object = twins_.file(unit).name,
                                .source = twins_.source_name(unit),
                                .symbol = need.symbol,
                                .user = twins_.source_name(need.user),
                                .definer = twins_.source_name(definer),
                                .is_variable = twins_.relocatable(definer).device().variables.contains(need.symbol)});
  }
}

const DeviceLinkPlan& LinkAnalysis::device_link_plan() {
  if (device_link_plan_) return *device_link_plan_;
  DeviceLinkPlan& plan = device_link_plan_.emplace();
  if (survey_.of_form({Form::Relocatable, Form::Placeholder, Form::DeviceLink}).empty()) return plan;
  close({}, Search::NoTwins);

  Words registered_elsewhere;
  Words foreign_ids;
  for (const size_t index : survey_.of_form({Form::Linked})) {
    const ObjectFile& library = survey_.files()[index].object;
    if (!library.has_device_code()) continue;
    append(registered_elsewhere, library.registered_modules());
    append(foreign_ids, library.registered_modules());
    append(foreign_ids, library.unregistered_modules());
  }
  std::vector<size_t> module_files;
  std::vector<size_t> link_files;
  std::vector<Module> modules;
  std::vector<ExistingLink> links;
  for (const size_t index : survey_.of_form({Form::Relocatable, Form::Placeholder, Form::DeviceLink})) {
    const ObjectFile& object = survey_.files()[index].object;
    const Words ids = object.unregistered_modules();
    // A device link that holds its own objects, or that found none, has nothing to do with the others.
    const bool stands_alone = object.form() == Form::DeviceLink &&
                              (object.registered_modules().empty() || !object.relocatable_fatbins().empty());
    if (!linked_[index] || stands_alone) continue;
    if (object.form() != Form::Relocatable) {
      link_files.push_back(index);
      links.push_back({object.registered_modules()});
      plan.has_placeholder = plan.has_placeholder || object.form() == Form::Placeholder;
    } else if (!all(ids, [&](const std::string& id) { return has(registered_elsewhere, id); })) {
      module_files.push_back(index);
      modules.push_back({ids, &object.device()});
    }
  }
  const Coverage coverage = check_coverage(modules, links, foreign_ids);
  for (const size_t module : coverage.modules) files_to_link_.push_back(module_files[module]);
  for (const size_t link : coverage.links) files_to_drop_.push_back(link_files[link]);
  for (const size_t index : files_to_link_) plan.objects.push_back(survey_.files()[index].name);
  for (const size_t index : files_to_drop_) plan.faulty_links.push_back(survey_.files()[index].name);
  if (!files_to_link_.empty()) plan_archs(plan);
  return plan;
}

void LinkAnalysis::plan_archs(DeviceLinkPlan& plan) {
  std::vector<Archs> objects;
  bool uses_device_runtime = false;
  for (const size_t index : files_to_link_) {
    const ObjectFile& object = survey_.files()[index].object;
    objects.push_back(object.archs());
    uses_device_runtime = uses_device_runtime || any(object.device().undefined, is_device_runtime);
  }
  plan.archs = common_archs(objects);
  const Invocation& link = survey_.link();
  if (link.tool != Tool::Nvcc || plan.archs.empty()) return;

  const bool names_none = target_arguments(link).empty();
  Archs asked = names_none ? Archs{Arch::machine(toolkit().default_gpu)} : codes_of(named_targets(link));
  if (any(asked, is_machine)) std::erase_if(asked, std::not_fn(is_machine));
  if (any(asked, [&](const Arch& arch) { return !has(toolkit().gpus, arch.number); })) return;  // nvcc will say so
  const bool finds_nothing = !asked.empty() && !any(asked, [&](const Arch& arch) { return all_serve(objects, arch); });
  // From PTX the driver can link for a GPU that the link left out, but not reliably with device-side launches.
  const bool loses_a_gpu = names_none && any(plan.archs, [&](const Arch& arch) {
                             return !asked[0].serves(arch.number) && arch.is_machine() &&
                                    (uses_device_runtime || !all_serve(objects, Arch::ptx(arch.number)));
                           });
  plan.link_misses_archs = finds_nothing || loses_a_gpu;
  for (const Arch& arch : names_none ? Archs{} : asked) {
    const auto is_same_gpu = [&](const Arch& other) { return other.is_machine() && other.number == arch.number; };
    if (arch.is_machine() && all_serve(objects, arch) && !any(plan.archs, is_same_gpu)) plan.archs.push_back(arch);
  }
}

const Toolkit& LinkAnalysis::toolkit() {
  if (survey_.link().tool == Tool::Nvcc) return workspace_.toolkits.describe(survey_.link().program);
  std::string named;
  for (const std::string& folder : library_folders(survey_.link())) {
    for (const char* up : {"/../bin/nvcc", "/../../../bin/nvcc"}) {
      const bool holds_runtime = status_of(folder + "/libcudart.so") || status_of(folder + "/libcudart_static.a");
      if (named.empty() && holds_runtime && is_executable(folder + up)) named = absolute_path(folder + up).string();
    }
  }
  for (size_t unit = 0; unit < twins_.size(); ++unit) {
    const auto& recipe = twins_.lookup(unit).recipe;
    if (recipe && is_executable(recipe->nvcc)) return workspace_.toolkits.describe(recipe->nvcc);
  }
  return workspace_.toolkits.describe(find_nvcc(workspace_.settings.text("nvcc"), named).string());
}

}  // namespace nvcc_shim
