#include "link/steps/relink.h"

#include <fmt/core.h>

#include "base/paths.h"
#include "cmdline/derive.h"
#include "cmdline/parser.h"
#include "link/steps/device_linker.h"
#include "objects/archive.h"
#include "support/depfile.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

/// New bytes for some of a survey's files. No bytes drops the file.
using Substitutes = std::map<size_t, std::string_view>;

/// A copy of the archive in which substitutes have their originals' places, so the linker takes the same members.
fs::path copy_archive(Workspace& workspace, const LinkInputs& inputs, const std::string& path,
                      const Substitutes& substitutes) {
  std::vector<ArchiveMember> members;
  for (size_t index = 0; index < inputs.files().size(); ++index) {
    const LinkFile& file = inputs.files()[index];
    const std::string_view bytes = substitutes.contains(index) ? substitutes.at(index) : file.object.bytes();
    if (file.location.path == path && !bytes.empty()) members.push_back({file.location.member, bytes});
  }
  fs::path copy = workspace.scratch.file(stem(path) + ".a", write_archive(members));
  workspace.must_run(below_shim("ranlib", {copy.string()}));
  return copy;
}

Invocation substitute(Workspace& workspace, const LinkInputs& inputs, const Substitutes& substitutes) {
  std::map<std::string, Strings> new_paths;
  for (const auto& [index, bytes] : substitutes) {
    const LinkFile& file = inputs.files()[index];
    const std::string& path = file.location.path;
    if (!new_paths.emplace(path, Strings{}).second || (!file.is_member && bytes.empty())) continue;
    const fs::path copy = file.is_member ? copy_archive(workspace, inputs, path, substitutes)
                                         : workspace.scratch.file(stem(path) + ".o", bytes);
    workspace.scratch.label(copy, path);
    new_paths[path] = {copy.string()};
  }
  std::vector<InputChange> changes;
  for (const LinkInput& input : inputs.named()) {
    if (new_paths.contains(input.path)) changes.push_back({input, new_paths[input.path]});
  }
  return change_inputs(inputs.link(), changes);
}

}  // namespace

Invocation use_twins(Workspace& workspace, LinkAnalysis& analysis) {
  return substitute(workspace, analysis.inputs(), analysis.planned_twins().objects);
}

Invocation add_device_link(Workspace& workspace, LinkAnalysis& analysis) {
  const LinkInputs& inputs = analysis.inputs();
  const bool is_nvcc = inputs.link().tool == Tool::Nvcc;
  const PlannedDeviceLink& planned = analysis.device_link();
  DeviceLinkJob job{analysis.toolkit(), {}, planned.plan.archs, is_nvcc ? inputs.link() : Invocation{}};
  for (const size_t index : planned.to_link) {
    const LinkFile& file = inputs.files()[index];
    job.objects.push_back({file.name, &file.object});
    const auto recipe = job.model.arguments.empty() ? find_recipe(workspace, inputs, file).recipe : std::nullopt;
    if (recipe) job.model = parse(Tool::Nvcc, recipe->nvcc, recipe->arguments);
  }
  const Strings added = job.objects.empty() ? Strings{} : device_link(workspace, job);

  Substitutes dropped;
  for (const size_t index : planned.to_drop) dropped[index] = {};
  const Invocation link = add_objects(substitute(workspace, inputs, dropped), added);
  return is_nvcc ? rewrite(link, {Option::NoDeviceLink}, {"--no-device-link"}) : link;
}

Invocation use_rebuilt(Workspace& workspace, const LinkInputs& inputs, const std::vector<edit::Rebuild>& rebuilds) {
  const auto refuse = [&](size_t file, const std::string& problem) {
    throw RepairFailed(fmt::format("{} cannot be compiled again: {}", inputs.files()[file].name, problem));
  };
  std::vector<Replay> replays;
  for (const edit::Rebuild& rebuild : rebuilds) {
    const RecipeLookup lookup = find_recipe(workspace, inputs, inputs.files()[rebuild.file]);
    if (!lookup.recipe) refuse(rebuild.file, lookup.problem);
    replays.push_back({lookup.recipe.value_or(Recipe{}), Replay::Goal::Object, rebuild.flags});
  }
  const std::vector<Product> products = replay_all(workspace, replays);
  Substitutes substitutes;
  for (size_t index = 0; index < products.size(); ++index) {
    if (!products[index].problem.empty()) refuse(rebuilds[index].file, products[index].problem);
    substitutes[rebuilds[index].file] = products[index].bytes;
  }
  return substitute(workspace, inputs, substitutes);
}

void restore_link_depfile(Workspace& workspace, const Invocation& requested) {
  const std::string path = requested.value(Option::SideOutput);
  const auto text = requested.tool == Tool::Linker && is_file(path) ? read_file(path) : std::nullopt;
  if (!text) return;
  Strings files = parse_depfile(*text);
  std::erase_if(files, [&](const std::string& file) { return workspace.scratch.holds(file); });
  for (const LinkInput& input : link_inputs(requested, {})) {
    if (is_file(input.path)) add_once(files, input.path);
  }
  replace_file(path, render_depfile(outputs_of(requested).at(0), files));
}

}  // namespace nvcc_shim
