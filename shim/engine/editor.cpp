#include "engine/editor.h"

#include "cmdline/derive.h"
#include "cmdline/parser.h"
#include "link/steps/relink.h"
#include "link/steps/sealer.h"
#include "link/steps/stubs.h"
#include "recipes/relocation.h"
#include "support/hash.h"

namespace nvcc_shim {
namespace {

template <class Kind>
std::vector<Kind> edits_of(const Edits& edits) {
  std::vector<Kind> found;
  for (const Edit& edit : edits) {
    if (const Kind* kind = std::get_if<Kind>(&edit)) found.push_back(*kind);
  }
  return found;
}

template <class Kind>
bool has_edit(const Edits& edits) {
  return !edits_of<Kind>(edits).empty();
}

Invocation with_replacements(const Invocation& invocation, const std::vector<edit::Replace>& replacements) {
  std::map<size_t, Strings> replaced;
  for (const auto& [index, argv] : replacements) replaced[index] = argv;
  Strings argv;
  for (size_t index = 0; index < invocation.arguments.size(); ++index) {
    append(argv, replaced.contains(index) ? replaced[index] : flat_argv(invocation.arguments[index]));
  }
  return with_argv(invocation, argv);
}

/// Dependency files will name the header, so it must outlast this run and `clean`.
std::string supply_header(Workspace& workspace, const edit::Preinclude& header) {
  const fs::path path = workspace.store.persistent_dir("include/" + hash_of(header.text).substr(0, 8)) / header.name;
  if (read_file(path) != header.text) replace_file(path, header.text);
  return path.string();
}

/// The edits that refer to arguments or files by their index, and so must come first. A finding has one kind of them.
Invocation with_new_inputs(Workspace& workspace, const Invocation& invocation, LiveFacts& facts, const Edits& edits) {
  if (has_edit<edit::Replace>(edits)) return with_replacements(invocation, edits_of<edit::Replace>(edits));
  if (has_edit<edit::UseTwins>(edits)) return use_twins(workspace, facts.analysis());
  if (has_edit<edit::DeviceLink>(edits)) return add_device_link(workspace, facts.analysis());
  if (has_edit<edit::Rebuild>(edits)) {
    return use_rebuilt(workspace, facts.analysis().inputs(), edits_of<edit::Rebuild>(edits));
  }
  return invocation;
}

void edit_output(Workspace& workspace, Job& job, const Edits& edits) {
  if (has_edit<edit::Seal>(edits) && !seal(workspace, job.current, outputs_of(job.current).at(0))) {
    throw RepairFailed(Outcome{.status = 1});
  }
  if (has_edit<edit::Placeholder>(edits)) {
    write_placeholder(workspace, outputs_of(job.current).at(0));
    job.result.outcome = {};
  }
}

}  // namespace

void apply_edits(Workspace& workspace, Job& job, LiveFacts& facts, const Edits& edits) {
  workspace.before_repair();
  edit_output(workspace, job, edits);
  Invocation next = with_new_inputs(workspace, job.current, facts, edits);
  if (has_edit<edit::Bind>(edits)) next = add_bindings(workspace, next, edits_of<edit::Bind>(edits));
  for (const auto& edit : edits_of<edit::Append>(edits)) next = rewrite(next, {}, edit.argv);
  for (const auto& edit : edits_of<edit::AddLibraries>(edits)) next = add_libraries(next, edit.argv);
  for (const auto& edit : edits_of<edit::Preinclude>(edits)) {
    next = rewrite(next, {}, {"-include", supply_header(workspace, edit)});
  }
  for (const auto& edit : edits_of<edit::ReplaceProgram>(edits)) next.program = edit.path;
  if (has_edit<edit::Relocate>(edits)) {
    next = as_relocatable(workspace, next);
    job.is_relocated = true;
  }
  job.current = std::move(next);
  facts.forget_link();
}

}  // namespace nvcc_shim
