#include "link/plan/device_link_planner.h"

#include "base/symbols.h"
#include "base/targets.h"
#include "link/plan/common_archs.h"
#include "link/plan/device_link_gaps.h"
#include "link/plan/resolution.h"

namespace nvcc_shim {
namespace {

constexpr std::initializer_list<Form> kFormsOfDeviceLinks = {Form::Relocatable, Form::Placeholder, Form::DeviceLink};

struct SharedModules {
  Strings registered;
  Strings all;
};

SharedModules modules_in_shared_libraries(const LinkInputs& inputs) {
  SharedModules modules;
  for (const size_t index : inputs.of_form({Form::Linked})) {
    const ObjectFile& library = inputs.files()[index].object;
    if (!library.has_device_code()) continue;
    append(modules.registered, library.registered_modules());
    append(modules.all, library.unregistered_modules());
  }
  append(modules.all, modules.registered);
  return modules;
}

/// A device link that holds its own objects, or that found none, has nothing to do with the others.
bool stands_alone(const ObjectFile& object) {
  return object.form() == Form::DeviceLink &&
         (object.registered_modules().empty() || !object.relocatable_fatbins().empty());
}

void plan_files(const LinkInputs& inputs, const std::vector<bool>& linked, PlannedDeviceLink& planned) {
  const SharedModules shared = modules_in_shared_libraries(inputs);
  std::vector<size_t> module_files;
  std::vector<size_t> link_files;
  std::vector<Module> modules;
  std::vector<ExistingLink> links;
  for (const size_t index : inputs.of_form(kFormsOfDeviceLinks)) {
    const ObjectFile& object = inputs.files()[index].object;
    if (!linked[index] || stands_alone(object)) continue;
    const Strings ids = object.unregistered_modules();
    if (object.form() != Form::Relocatable) {
      link_files.push_back(index);
      links.push_back({object.registered_modules()});
      planned.plan.has_placeholder |= object.form() == Form::Placeholder;
    } else if (!all(ids, [&](const std::string& id) { return has(shared.registered, id); })) {
      module_files.push_back(index);
      modules.push_back({ids, &object.device()});
    }
  }
  const DeviceLinkGaps gaps = find_device_link_gaps(modules, links, shared.all);
  for (const size_t module : gaps.modules) planned.to_link.push_back(module_files[module]);
  for (const size_t link : gaps.links) planned.to_drop.push_back(link_files[link]);
}

void plan_archs(Workspace& workspace, const LinkInputs& inputs, PlannedDeviceLink& planned) {
  DeviceLinkPlan& plan = planned.plan;
  std::vector<Archs> objects;
  bool uses_device_runtime = false;
  for (const size_t index : planned.to_link) {
    const ObjectFile& object = inputs.files()[index].object;
    objects.push_back(object.archs());
    uses_device_runtime = uses_device_runtime || any(object.device().undefined, is_device_runtime);
  }
  plan.archs = common_archs(objects);
  const Invocation& link = inputs.link();
  if (link.tool != Tool::Nvcc || plan.archs.empty()) return;

  const Toolkit& toolkit = workspace.toolkits.describe(link.program);
  const bool names_none = target_arguments(link).empty();
  Archs asked = names_none ? Archs{Arch::machine(toolkit.default_gpu)} : codes_of(named_targets(link));
  if (any(asked, &Arch::is_machine)) asked = those_where(asked, &Arch::is_machine);
  if (any(asked, [&](const Arch& arch) { return !has(toolkit.gpus, arch.number); })) return;  // nvcc will say so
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

}  // namespace

PlannedDeviceLink plan_device_link(Workspace& workspace, Twins& twins) {
  const LinkInputs& inputs = twins.inputs();
  PlannedDeviceLink planned;
  if (inputs.of_form(kFormsOfDeviceLinks).empty()) return planned;
  plan_files(inputs, resolve(twins, {}, Search::NoTwins).linked, planned);
  for (const size_t index : planned.to_link) planned.plan.objects.push_back(inputs.files()[index].name);
  for (const size_t index : planned.to_drop) planned.plan.faulty_links.push_back(inputs.files()[index].name);
  if (!planned.to_link.empty()) plan_archs(workspace, inputs, planned);
  return planned;
}

}  // namespace nvcc_shim
