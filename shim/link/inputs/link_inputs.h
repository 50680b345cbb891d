// Every object, archive member and shared library of a link.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <unordered_map>

#include "cmdline/link_line.h"
#include "objects/container.h"
#include "objects/linker_script.h"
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
  bool is_traced = false;  // only the linker told of it, so no argument can be changed to replace it
  ObjectFile object;
};

/// A linker script among the inputs, with the path of each file that it names; empty where that was not found.
struct ScriptFile {
  std::string text;
  LinkerScript script;
  Strings paths;
};

class LinkInputs {
 public:
  /// Follows the command line and linker scripts. Where those are not enough, asks the linker with a trial link.
  LinkInputs(Workspace& workspace, const Invocation& link);

  /// In the order that the linker meets them. A file that is named twice is here once.
  [[nodiscard]] const std::vector<LinkFile>& files() const { return files_; }
  [[nodiscard]] const std::vector<LinkInput>& named() const { return named_; }
  [[nodiscard]] const std::map<std::string, ScriptFile>& scripts() const { return scripts_; }
  [[nodiscard]] const Invocation& link() const { return link_; }

  /// Throws RepairFailed if the link has no such file.
  [[nodiscard]] FileIndex index_of(const ObjectId& id) const;

  /// All that are searched for a library, in order.
  Strings search_dirs();

  [[nodiscard]] bool has_repaired_objects() const;

  /// The indices of the files of these forms, without libcudadevrt.
  [[nodiscard]] std::vector<FileIndex> of_form(std::initializer_list<Form> forms) const;

  /// For each file, whether the linker takes it, given that it takes `forced`.
  [[nodiscard]] std::vector<bool> linked(const std::set<FileIndex>& forced = {}) const;

 private:
  void read_input(const std::string& path, bool whole_archive, bool is_traced);
  void read_script(const std::string& path, std::string_view text, bool whole_archive);
  const Strings& default_dirs();
  [[nodiscard]] bool could_need_more() const;

  Workspace& workspace_;
  Invocation link_;
  std::vector<LinkInput> named_;
  bool has_unknown_inputs_ = false;
  std::optional<Strings> default_dirs_;
  std::map<std::string, ScriptFile> scripts_;
  std::deque<Container> containers_;
  std::vector<LinkFile> files_;
  std::unordered_map<std::string, FileIndex> first_of_path_;
};

}  // namespace nvcc_shim
