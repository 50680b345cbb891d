#include "link/plan/device_link_planner.h"

#include "base/symbols.h"
#include "base/targets.h"
#include "link/plan/common_archs.h"
#include "link/plan/device_link_gaps.h"
#include "link/plan/resolution.h"
#include "objects/object_editor.h"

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

/// Fills in the objects to link and the links to drop. Returns those objects.
std::vector<const ObjectFile*> plan_files(const LinkInputs& inputs, const std::vector<bool>& linked,
                                          DeviceLinkPlan& plan) {
  const SharedModules shared = modules_in_shared_libraries(inputs);
  std::vector<const LinkFile*> module_files;
  std::vector<const LinkFile*> link_files;
  std::vector<RelocatableModule> modules;
  std::vector<ExistingLink> links;
  for (const FileIndex index : inputs.of_form(kFormsOfDeviceLinks)) {
    const LinkFile& file = inputs.files()[index];
    const ObjectFile& object = file.object;
    if (!linked[index] || stands_alone(object)) continue;
    const Strings ids = object.unregistered_modules();
    if (object.form() != Form::Relocatable) {
      link_files.push_back(&file);
      links.push_back({object.registered_modules()});
      plan.has_placeholder |= object.form() == Form::Placeholder;
    } else if (!all(ids, [&](const std::string& id) { return has(shared.registered, id); })) {
      module_files.push_back(&file);
      modules.push_back({ids, &object.device()});
    }
  }

  const DeviceLinkGaps gaps = find_device_link_gaps(modules, links, shared.all);
  for (const size_t link : gaps.links) plan.step.faulty_links.push_back(link_files[link]->id);
  std::vector<const ObjectFile*> objects;
  for (const size_t module : gaps.modules) {
    plan.step.objects.push_back(module_files[module]->id);
    objects.push_back(&module_files[module]->object);
  }
  return objects;
}

/// Among the modules that a device link registers, the device runtime's too. Of two files with one module, the linker
/// takes the first.
RegisterEarly late_registrations(const LinkInputs& inputs, const std::vector<bool>& linked) {
  Symbols awaited;
  for (const FileIndex index : inputs.of_form({Form::DeviceLink})) {
    if (!linked[index]) continue;
    for (const std::string& id : inputs.files()[index].object.registered_modules()) awaited.insert(id);
  }
  RegisterEarly step;
  for (const LinkFile& file : inputs.files()) {
    // `ld -r` may have merged a repaired object with its whole device link.
    const bool is_merged = file.object.form() == Form::DeviceLink && file.object.is_repaired();
    if (file.object.form() != Form::Relocatable && !is_merged) continue;
    size_t supplied = 0;
    for (const std::string& id : file.object.unregistered_modules()) supplied += awaited.erase(id);
    if (supplied == 0 && !is_merged) continue;
    if (with_early_registration(file.object.bytes()) != file.object.bytes()) step.objects.push_back(file.id);
  }
  return step;
}

/// The objects decide the architectures. A link by nvcc has its own flags, or the toolkit's default, and is wrong if
/// those find no code in the objects or leave out a GPU that they were compiled for.
void plan_archs(Workspace& workspace, const Invocation& link, const std::vector<const ObjectFile*>& objects,
                DeviceLinkPlan& plan) {
  std::vector<Archs> images;
  bool uses_device_runtime = false;
  for (const ObjectFile* object : objects) {
    images.push_back(object->archs());
    for (const Arch& image : images.back()) add_once(plan.images, image);
    uses_device_runtime = uses_device_runtime || any(object->device().undefined, is_device_runtime);
  }
  Archs& archs = plan.step.archs;
  archs = common_archs(images);
  if (link.tool != Tool::Nvcc || archs.empty()) return;

  const Toolkit& toolkit = workspace.toolkits.describe(link.program);
  const bool uses_default = target_arguments(link).empty();
  Archs asked = uses_default ? Archs{Arch::machine(toolkit.default_gpu)} : codes_of(named_targets(link));
  if (any(asked, &Arch::is_machine)) asked = those_where(asked, &Arch::is_machine);
  if (any(asked, [&](const Arch& arch) { return !has(toolkit.gpus, arch.number); })) return;  // nvcc will say so
  const auto finds_code = [&](const Arch& arch) { return all_serve(images, arch); };
  plan.link_misses_archs = !asked.empty() && !any(asked, finds_code);

  if (uses_default) {
    // From PTX the driver can link for a GPU that the link left out, but not reliably with device-side launches.
    const auto is_lost = [&](const Arch& arch) {
      const bool is_left_out = arch.is_machine() && !asked.front().serves(arch.number);
      return is_left_out && (uses_device_runtime || !finds_code(Arch::ptx(arch.number)));
    };
    plan.link_misses_archs |= any(archs, is_lost);
    return;
  }
  // The shim's device link takes the place of nvcc's, so it must also serve the GPUs that the link named.
  for (const Arch& arch : asked) {
    const auto is_same_gpu = [&](const Arch& other) { return other.is_machine() && other.number == arch.number; };
    if (arch.is_machine() && finds_code(arch) && !any(archs, is_same_gpu)) archs.push_back(arch);
  }
}

}  // namespace

DeviceLinkPlan plan_device_link(Workspace& workspace, Twins& twins) {
  const LinkInputs& inputs = twins.inputs();
  DeviceLinkPlan plan;
  if (inputs.of_form(kFormsOfDeviceLinks).empty()) return plan;
  const std::vector<bool> linked = resolve(twins, {}, Search::NoTwins).linked;
  const std::vector<const ObjectFile*> objects = plan_files(inputs, linked, plan);
  if (any(inputs.files(), [](const LinkFile& file) { return file.object.is_repaired(); })) {
    plan.late = late_registrations(inputs, linked);
  }
  if (!objects.empty()) plan_archs(workspace, inputs.link(), objects, plan);
  return plan;
}

}  // namespace nvcc_shim
