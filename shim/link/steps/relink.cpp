#include "link/steps/relink.h"

#include <fmt/core.h>

#include "base/paths.h"
#include "cmdline/parser.h"
#include "link/steps/device_linker.h"
#include "objects/archive.h"
#include "objects/object_editor.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

/// New bytes for some of a link's files. No bytes drops the file.
using Substitutes = std::map<FileIndex, std::string_view>;

/// A copy of the archive in which substitutes have their originals' places, so the linker takes the same members.
fs::path copy_archive(Workspace& workspace, const LinkInputs& inputs, const std::string& path,
                      const Substitutes& substitutes) {
  std::vector<ArchiveMember> members;
  for (FileIndex index = 0; index < inputs.files().size(); ++index) {
    const LinkFile& file = inputs.files()[index];
    const std::string_view bytes = substitutes.contains(index) ? substitutes.at(index) : file.object.bytes();
    if (file.location.path == path && !bytes.empty()) members.push_back({file.location.member, bytes});
  }
  fs::path copy = workspace.scratch.file(stem(path) + ".a", write_archive(members));
  workspace.must_run(below_shim("ranlib", {copy.string()}));
  return copy;
}

/// For each path of a link that must go, the paths that take its place.
using NewPaths = std::map<std::string, Strings>;

/// A script that names a replaced file, however indirectly, gives way to a copy. That lies elsewhere, so it names every
/// file by its full path.
void rewrite_scripts(Workspace& workspace, const LinkInputs& inputs, NewPaths& new_paths) {
  const auto rewrite_one = [&](const std::string& path, const ScriptFile& file) {
    std::string text = file.text;
    for (size_t index = file.paths.size(); index-- > 0;) {
      if (file.paths[index].empty()) continue;
      const auto replaced = new_paths.find(file.paths[index]);
      Strings names = replaced != new_paths.end() ? replaced->second : Strings{file.paths[index]};
      for (std::string& name : names) name = fmt::format("\"{}\"", absolute_path(name).string());
      text.replace(file.script.inputs[index].offset, file.script.inputs[index].length, join(names, " "));
    }
    const fs::path copy =
        new_paths.contains(path) ? fs::path(new_paths[path].at(0)) : workspace.scratch.file(stem(path) + ".so");
    write_file(copy, text);
    workspace.scratch.label(copy, path);
    new_paths[path] = {copy.string()};
  };
  // Each round reaches one script further out.
  for (size_t round = 0; round < inputs.scripts().size(); ++round) {
    for (const auto& [path, file] : inputs.scripts()) {
      if (any(file.paths, [&](const std::string& named) { return new_paths.contains(named); })) rewrite_one(path, file);
    }
  }
}

Invocation substitute(Workspace& workspace, const LinkInputs& inputs, const Substitutes& substitutes) {
  NewPaths new_paths;
  Strings added;
  for (const auto& [index, bytes] : substitutes) {
    const LinkFile& file = inputs.files()[index];
    const std::string& path = file.location.path;
    if (file.is_traced) {
      // An object of the link's own defines the member's symbols first, so the linker leaves the member where it is.
      if (!file.is_member || bytes.empty()) {
        throw RepairFailed(fmt::format("error: cannot replace {}, since no argument names it", file.id.name));
      }
      added.push_back(workspace.scratch.file(stem(file.location.member) + ".o", bytes).string());
      workspace.scratch.label(added.back(), file.id.name);
      continue;
    }
    if (!new_paths.emplace(path, Strings{}).second || (!file.is_member && bytes.empty())) continue;
    const fs::path copy = file.is_member ? copy_archive(workspace, inputs, path, substitutes)
                                         : workspace.scratch.file(stem(path) + ".o", bytes);
    workspace.scratch.label(copy, path);
    new_paths[path] = {copy.string()};
  }
  rewrite_scripts(workspace, inputs, new_paths);
  std::vector<InputChange> changes;
  for (const LinkInput& input : inputs.named()) {
    if (new_paths.contains(input.path)) changes.push_back({input, new_paths[input.path]});
  }
  return add_objects(change_inputs(inputs.link(), changes), added);
}

[[noreturn]] void refuse(const ObjectId& object, const std::string& problem) {
  throw RepairFailed(fmt::format("{} cannot be compiled again: {}", object.name, problem));
}

}  // namespace

Invocation use_twins(Workspace& workspace, LinkAnalysis& analysis, const UseTwins& step) {
  Twins& twins = analysis.twins();
  std::vector<UnitIndex> units;
  for (const UseTwins::Twin& twin : step.twins) units.push_back(twins.unit_of(twin.object));
  twins.probe(units);
  Substitutes substitutes;
  for (const UnitIndex unit : units) {
    if (!twins.problem(unit).empty()) refuse(twins.file(unit).id, twins.problem(unit));
    substitutes[twins.file_index(unit)] = twins.relocatable(unit).bytes();
  }
  return substitute(workspace, analysis.inputs(), substitutes);
}

Invocation add_device_link(Workspace& workspace, LinkAnalysis& analysis, const DeviceLink& step) {
  const LinkInputs& inputs = analysis.inputs();
  const bool is_nvcc = inputs.link().tool == Tool::Nvcc;
  DeviceLinkJob job{analysis.toolkit(), {}, step.archs, is_nvcc ? inputs.link() : Invocation{}};
  for (const ObjectId& id : step.objects) {
    const LinkFile& file = inputs.files()[inputs.index_of(id)];
    job.objects.push_back({id.name, &file.object});
    // A host link names no host compiler for nvcc, so the first recipe must.
    if (!job.model.arguments.empty()) continue;
    if (const auto recipe = find_recipe(workspace, inputs, file).recipe) {
      job.model = parse(Tool::Nvcc, recipe->nvcc, recipe->arguments);
    }
  }
  const Strings added = job.objects.empty() ? Strings{} : device_link(workspace, job);

  Substitutes dropped;
  for (const ObjectId& id : step.faulty_links) dropped[inputs.index_of(id)] = {};
  const Invocation link = add_objects(substitute(workspace, inputs, dropped), added);
  return is_nvcc ? rewrite(link, {Option::NoDeviceLink}, {"--no-device-link"}) : link;
}

Invocation register_early(Workspace& workspace, const LinkInputs& inputs, const RegisterEarly& step) {
  Substitutes substitutes;
  std::deque<std::string> copies;
  for (const ObjectId& id : step.objects) {
    const FileIndex index = inputs.index_of(id);
    substitutes[index] = copies.emplace_back(with_early_registration(inputs.files()[index].object.bytes()));
  }
  return substitute(workspace, inputs, substitutes);
}

Invocation use_rebuilt(Workspace& workspace, const LinkInputs& inputs, const Rebuild& step) {
  std::vector<Replay> replays;
  for (const ObjectId& id : step.objects) {
    const RecipeLookup lookup = find_recipe(workspace, inputs, inputs.files()[inputs.index_of(id)]);
    if (!lookup.recipe) refuse(id, lookup.problem);
    const ObjectFile& object = inputs.files()[inputs.index_of(id)].object;
    const bool was_repaired = object.form() == Form::Sealed || object.is_repaired();
    replays.push_back({*lookup.recipe, was_repaired ? Replay::Goal::Twin : Replay::Goal::Object, step.flags});
  }
  const std::vector<Product> products = replay_all(workspace, replays);
  Substitutes substitutes;
  for (size_t index = 0; index < products.size(); ++index) {
    if (!products[index].problem.empty()) refuse(step.objects[index], products[index].problem);
    substitutes[inputs.index_of(step.objects[index])] = products[index].bytes;
  }
  return substitute(workspace, inputs, substitutes);
}

}  // namespace nvcc_shim
