#include "hooks/probes.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/paths.h"
#include "cmdline/change.h"
#include "cmdline/derive.h"
#include "cmdline/parser.h"
#include "engine/engine.h"
#include "hooks/cmake_probe.h"
#include "link/inputs/link_inputs.h"
#include "process/process_tree.h"
#include "support/environment.h"
#include "support/hash.h"
#include "support/variables.h"

namespace nvcc_shim {
namespace {

constexpr char kSucceeded = '+';
constexpr char kFailed = '-';

std::string flags_key(const fs::path& build_dir) { return hash_of(Strings{"project flags", build_dir.string()}); }

/// The build directory around a compiler check.
fs::path build_dir_of(const Invocation& check) {
  std::string path = absolute_path(outputs_of(check).at(0)).string();
  if (const size_t at = path.rfind("/meson-private/"); at != std::string::npos) return path.substr(0, at);
  path = absolute_path(".").string();
  return path.substr(0, path.rfind("/CMakeFiles/"));
}

/// Each as a shell line.
Strings remembered_flags(Store& store) {
  for (fs::path dir = absolute_path("."); dir.has_relative_path(); dir = dir.parent_path()) {
    if (const auto lines = store.get(Shelf::Facts, flags_key(dir))) return split(*lines, "\n");
  }
  return {};
}

/// The arguments that a probe has from its project: those that the compiler check had, and those that a CMake project
/// has set since. A flag under test comes on top of these, even if it is the same.
Strings project_flags_in(const Invocation& probe, const Strings& remembered) {
  Strings lines = cmake_project_flags(probe);
  for (const std::string& line : remembered) add_once(lines, line);
  Strings flags;
  for (const Argument& argument : probe.arguments) {
    const auto known = std::find(lines.begin(), lines.end(), shell_line(argument.argv));
    if (known == lines.end()) continue;
    lines.erase(known);
    append(flags, argument.argv);
  }
  return flags;
}

const CommandChange* build_wide_change(const Note& note) {
  const bool is_build_wide = note.level == Note::Level::Repaired && note.finding.repair->scope == Scope::Build;
  return is_build_wide ? std::get_if<CommandChange>(&note.finding.repair->action) : nullptr;
}

/// A trial with the project's flags alone shows the repairs that those need. Nothing if they need none.
std::optional<Invocation> with_project_flags_repaired(Workspace& workspace, const std::vector<Policy>& policies,
                                                      const Invocation& probe) {
  if (probe.tool != Tool::Nvcc) return std::nullopt;
  const Strings remembered = remembered_flags(workspace.store);
  Strings flags = project_flags_in(probe, remembered);
  if (flags.empty()) return std::nullopt;
  // A dry run shows the flags that nvcc rejects. Only a compile shows those that its host compiler does.
  if (remembered.empty()) flags.emplace_back("--dryrun");
  append(flags,
         {"-c", workspace.scratch.file("probe.cu", "").string(), "-o", workspace.scratch.file("probe.o").string()});

  std::optional<Invocation> repaired;
  for (const Note& note : build(workspace, policies, with_argv(probe, flags)).notes) {
    const CommandChange* change = build_wide_change(note);
    if (change == nullptr) continue;
    if (auto changed = apply(repaired.value_or(probe), *change)) repaired = std::move(changed);
  }
  return repaired;
}

bool leads_nowhere(const std::string& process, int descriptor) {
  struct stat null {};
  struct stat stream {};
  return stat("/dev/null", &null) == 0 &&
         stat(fmt::format("/proc/{}/fd/{}", process, descriptor).c_str(), &stream) == 0 && S_ISCHR(stream.st_mode) &&
         stream.st_rdev == null.st_rdev;
}

/// As in $(shell g++ -c have.cpp 2>/dev/null && echo yes). Errors that the whole build drops do not count.
bool drops_own_errors() {
  if (!leads_nowhere("self", STDERR_FILENO)) return false;
  for (const ProcessInfo& parent : ancestors()) {
    if (!leads_nowhere(std::to_string(parent.pid), STDERR_FILENO)) return true;
    if (!is_one_of(parent.name, {"sh", "bash", "dash"})) break;
  }
  return false;
}

/// A script may try one compiler after another, and find one that works by itself. CMake and Meson never do.
bool may_test_host_compiler(const Invocation& probe) {
  const Argument* compiler = probe.last(Option::HostCompiler);
  return compiler != nullptr && compiler->origin.kind != Origin::Kind::Environment &&
         !is_trial_path(absolute_path(probe.value(Option::Output)).string()) && !is_in_cmake_trial_project();
}

Result run_unrepaired(Workspace& workspace, const std::vector<Policy>& policies, const Invocation& probe) {
  workspace.repairs = may_test_host_compiler(probe) ? Workspace::Repairs::None : Workspace::Repairs::OfMachine;
  Result result = build(workspace, policies, probe);
  workspace.repairs = Workspace::Repairs::All;
  return result;
}

}  // namespace

Purpose purpose_of(const Invocation& invocation, const std::string& dir) {
  Strings files = invocation.items(Option::Input);
  const std::string output = invocation.value(Option::Output);
  files.push_back(output);
  const auto has_file = [&](std::initializer_list<std::string_view> stems) {
    return any(files, [&](const std::string& path) { return is_one_of(before(base_name(path), "."), stems); });
  };
  if (has_file({"CMakeCUDACompilerId", "CMakeCUDACompilerABI", "sanitycheckcuda", "sanity_check_for_cuda"})) {
    return Purpose::CompilerCheck;
  }
  const bool is_probe = is_trial_path(path_from(dir, output)) || base_name(output).starts_with("cmTC_") ||
                        contains(output, "/cmTC_") || has_file({"conftest"}) || output == "/dev/null";
  return is_probe ? Purpose::Probe : Purpose::Build;
}

bool is_silenced() { return leads_nowhere("self", STDOUT_FILENO) && leads_nowhere("self", STDERR_FILENO); }

Purpose find_purpose(Workspace& workspace, const Invocation& invocation) {
  if (workspace.settings.text("probes") == "repair") return Purpose::Build;
  Purpose purpose = purpose_of(invocation, absolute_path(".").string());
  const bool is_hidden = !environment(kProbeVariable).empty() ||
                         (!environment(kAudibleVariable).empty() &&
                          (is_silenced() || (invocation.tool == Tool::HostCompiler && drops_own_errors())));
  if (purpose == Purpose::Build && (is_hidden || is_in_cmake_trial_project())) purpose = Purpose::Probe;
  // Stock nvcc has no answer for objects that only the shim could make, and their link would lose kernels without it.
  if (purpose == Purpose::Probe && invocation.reads_objects() &&
      LinkInputs(workspace, invocation).has_repaired_objects()) {
    return Purpose::Build;
  }
  return purpose;
}

void remember_project_flags(Workspace& workspace, const Invocation& check, const Result& result) {
  if (check.cuda_sources().empty() || outputs_of(check).empty()) return;
  Strings lines;
  for (const Note& note : result.notes) {
    const CommandChange* change = build_wide_change(note);
    if (change == nullptr) continue;
    for (const Substitution& substitution : change->flags) {
      for (const Argument& argument : with_argv(check, substitution.from).arguments) {
        lines.push_back(shell_line(argument.argv));
      }
    }
  }
  workspace.store.put(Shelf::Facts, flags_key(build_dir_of(check)), join(lines, "\n"));
}

Outcome answer_probe(Workspace& workspace, const std::vector<Policy>& policies, const Invocation& probe) {
  workspace.trace.add("it is a probe, and gets the true answer");
  if (probe.tool == Tool::HostCompiler) setenv(kProbeVariable, "1", 1);
  Result result = run_unrepaired(workspace, policies, probe);
  if (!result.outcome.ok()) {
    if (const auto repaired = with_project_flags_repaired(workspace, policies, probe)) {
      result = run_unrepaired(workspace, policies, *repaired);
    }
  }
  const auto is_withheld = [](const Note& note) { return note.level == Note::Level::Withheld; };
  // What a silenced command has built may be part of the program after all.
  const bool matters = !result.outcome.ok() || purpose_of(probe, absolute_path(".").string()) != Purpose::Probe;
  if (const Note* note = first_where(result.notes, is_withheld); note != nullptr && matters) {
    const Strings files = probe.sources().empty() ? outputs_of(probe) : probe.sources();
    note_unrepaired_probe(workspace.store, fmt::format("{}: {}", listing(files), note->finding.evidence),
                          result.outcome.ok());
  }
  return std::move(result.outcome);
}

void note_unrepaired_probe(Store& store, const std::string& description, bool has_succeeded) {
  const std::string build = environment(kBuildVariable);
  if (build.empty()) return;
  store.put(Shelf::Marks, hash_of(build) + "/" + hash_of(description),
            (has_succeeded ? kSucceeded : kFailed) + description);
}

Strings take_unrepaired_probes(Store& store, const std::string& build, bool has_build_failed, const Strings& repaired) {
  Strings descriptions;
  for (const std::string& key : store.keys(Shelf::Marks, hash_of(build))) {
    const std::string text = store.get(Shelf::Marks, key).value_or("");
    const bool has_misled =
        has_build_failed || any(repaired, [&](const std::string& fault) { return text.ends_with(fault); });
    if (text.starts_with(kSucceeded) || (text.starts_with(kFailed) && has_misled)) {
      descriptions.push_back(text.substr(1));
    }
    store.erase(Shelf::Marks, key);
  }
  std::sort(descriptions.begin(), descriptions.end());
  return descriptions;
}

}  // namespace nvcc_shim
