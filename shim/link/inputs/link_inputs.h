// Every object, archive member and shared library of a link.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <unordered_map>

#include "cmdline/link_line.h"
#include "objects/container.h"
#include "store/recipe_book.h"
#include "toolkit/workspace.h"

namespace nvcc_shim {

/// A position in `LinkInputs::files`.
using FileIndex = size_t;

struct LinkFile {
  ObjectId id;
  ObjectLocation location;
  bool is_member = false;
  bool on_demand = false;  // linked only if another file needs one of its symbols
  ObjectFile object;
};

class LinkInputs {
 public:
  LinkInputs(Workspace& workspace, const Invocation& link);

  /// In the order that the linker meets them. A file that is named twice is here once.
  [[nodiscard]] const std::vector<LinkFile>& files() const { return files_; }
  [[nodiscard]] const std::vector<LinkInput>& named() const { return named_; }
  [[nodiscard]] const Invocation& link() const { return link_; }

  /// Throws RepairFailed if the link has no such file.
  [[nodiscard]] FileIndex index_of(const ObjectId& id) const;

  [[nodiscard]] bool has_repaired_objects() const;

  /// The indices of the files of these forms, without libcudadevrt.
  [[nodiscard]] std::vector<FileIndex> of_form(std::initializer_list<Form> forms) const;

  /// For each file, whether the linker takes it, given that it takes `forced`.
  [[nodiscard]] std::vector<bool> linked(const std::set<FileIndex>& forced = {}) const;

 private:
  void read_input(const LinkInput& input, const std::string& name);

  Invocation link_;
  std::vector<LinkInput> named_;
  std::deque<Container> containers_;
  std::vector<LinkFile> files_;
  std::unordered_map<std::string, FileIndex> first_of_path_;
};

}  // namespace nvcc_shim
