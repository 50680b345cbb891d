#include "link/inputs/link_inputs.h"

#include <fmt/core.h>

#include <unordered_set>

#include "objects/archive.h"

namespace nvcc_shim {
namespace {

/// Draws members from archives as ld does, except that every archive is searched again until nothing is added.
class Resolver {
 public:
  Resolver(const std::vector<LinkFile>& files, const Strings& roots)
      : files_(files), taken_(files.size()), wanted_(roots.begin(), roots.end()) {}

  std::vector<bool> resolve(const std::vector<bool>& certain) {
    bool grew = true;
    while (grew) {
      grew = false;
      for (FileIndex first = 0; first < files_.size(); first = end_of_archive(first)) {
        // Like ld, exhaust one archive before the next, so that the same member wins where two define a symbol.
        while (search(first, end_of_archive(first), certain)) grew = true;
      }
    }
    return taken_;
  }

 private:
  [[nodiscard]] FileIndex end_of_archive(FileIndex first) const {
    FileIndex end = first;
    while (end < files_.size() && files_[end].location.path == files_[first].location.path) ++end;
    return end;
  }

  /// Takes each file of the range that is certain, or that defines a wanted symbol. False if it took none.
  bool search(FileIndex first, FileIndex last, const std::vector<bool>& certain) {
    bool grew = false;
    for (FileIndex index = first; index < last; ++index) {
      const HostFile& file = files_[index].object.host();
      const auto is_wanted = [&](std::string_view symbol) {
        return wanted_.contains(symbol) && !defined_.contains(symbol);
      };
      if (taken_[index] || (!certain[index] && !any(file.defined, is_wanted))) continue;
      taken_[index] = true;
      grew = true;
      defined_.insert(file.defined.begin(), file.defined.end());
      wanted_.insert(file.undefined.begin(), file.undefined.end());
    }
    return grew;
  }

  const std::vector<LinkFile>& files_;
  std::vector<bool> taken_;
  std::unordered_set<std::string_view> wanted_;
  std::unordered_set<std::string_view> defined_;
};

}  // namespace

LinkInputs::LinkInputs(Workspace& workspace, const Invocation& link) : link_(link) {
  const bool searches_toolkit = link.tool == Tool::Nvcc && link.has(Option::Library);
  named_ = link_inputs(link, searches_toolkit ? workspace.toolkits.describe(link.program).library_dirs : Strings{});
  files_.reserve(named_.size());
  for (const LinkInput& input : named_) {
    if (first_of_path_.emplace(input.path, files_.size()).second)
      read_input(input, workspace.scratch.with_labels(input.path));
  }
}

void LinkInputs::read_input(const LinkInput& input, const std::string& name) {
  Container& container = containers_.emplace_back(input.path);
  const bool is_member = is_archive(container.bytes());
  size_t ordinal = 0;
  for (Container::Item& item : std::exchange(container.items(), {})) {
    files_.push_back({.id = {is_member ? fmt::format("{}({})", name, item.member) : name, input.path, ordinal++},
                      .location = {input.path, item.member},
                      .is_member = is_member,
                      .on_demand = is_member && !input.whole_archive,
                      .object = std::move(item.object)});
  }
}

FileIndex LinkInputs::index_of(const ObjectId& id) const {
  const auto first = first_of_path_.find(id.path);
  const FileIndex index = first == first_of_path_.end() ? files_.size() : first->second + id.ordinal;
  if (index >= files_.size() || files_[index].id != id) throw RepairFailed(id.name + " is no longer in the link");
  return index;
}

bool LinkInputs::has_repaired_objects() const {
  return any(files_,
             [](const LinkFile& file) { return file.object.form() == Form::Relocatable && file.object.is_repaired(); });
}

std::vector<FileIndex> LinkInputs::of_form(std::initializer_list<Form> forms) const {
  std::vector<FileIndex> found;
  for (FileIndex index = 0; index < files_.size(); ++index) {
    const ObjectFile& object = files_[index].object;
    if (!has(forms, object.form())) continue;
    if (object.form() != Form::Relocatable || !all(object.unregistered_modules(), is_device_runtime_module)) {
      found.push_back(index);
    }
  }
  return found;
}

std::vector<bool> LinkInputs::linked(const std::set<FileIndex>& forced) const {
  // What an -flto object needs is out of sight, so it may need anything.
  const bool is_blind = any(files_, [](const LinkFile& file) { return file.object.form() == Form::Opaque; });
  std::vector<bool> certain(files_.size());
  for (FileIndex index = 0; index < files_.size(); ++index) {
    const ObjectFile& object = files_[index].object;
    // nvlink takes every relocatable member, and its device link then draws them all in.
    const bool nvlink_takes_it =
        link_.tool == Tool::Nvcc && object.form() == Form::Relocatable && !object.is_repaired();
    certain[index] = is_blind || !files_[index].on_demand || forced.contains(index) || nvlink_takes_it;
  }
  if (all(certain, std::identity())) return certain;
  Strings roots = forced_symbols(link_);
  if (!link_.has(Option::Shared)) roots.emplace_back("main");
  return Resolver(files_, roots).resolve(certain);
}

}  // namespace nvcc_shim
