#include "engine/outputs.h"

#include <boost/filesystem/operations.hpp>

#include "base/paths.h"
#include "cmdline/derive.h"
#include "link/steps/relink.h"
#include "objects/archive.h"
#include "objects/object_file.h"
#include "recipes/relocation.h"

namespace nvcc_shim {
namespace {

void record(Workspace& workspace, Job& job, const Invocation& compile, const std::string& output,
            std::string_view object) {
  if (!job.watch || ObjectFile(object).form() == Form::Other) return;
  const Recipe recipe = make_recipe(compile, output, *job.watch, job.result.outcome.err);
  if (job.is_inner_step) {
    workspace.recipes.remember(object, recipe);
  } else {
    workspace.recipes.record(object, recipe);
  }
}

void record_objects(Workspace& workspace, Job& job) {
  const Strings sources = job.current.sources();
  const Strings outputs = outputs_of(job.current);
  for (size_t index = 0; index < std::min(sources.size(), outputs.size()); ++index) {
    if (!has(job.current.cuda_sources(), sources[index])) continue;
    const MappedFile object(outputs[index]);
    if (job.is_relocated && ObjectFile(object.bytes()).form() == Form::Relocatable) {
      mark_repaired(workspace, outputs[index]);
    }
    const Invocation compile =
        without_outputs(sources.size() == 1 ? job.current : for_one_source(job.current, sources[index]));
    record(workspace, job, compile, outputs[index],
           job.is_relocated ? MappedFile(outputs[index]).bytes() : object.bytes());
  }
}

/// -lib names each member tmpxft_<numbers>_<stem>.o, in the order of the sources.
void record_members(Workspace& workspace, Job& job) {
  const std::string archive = outputs_of(job.current).at(0);
  const MappedFile file(archive);
  std::vector<ArchiveMember> members = read_archive(file.bytes());
  for (const std::string& source : job.current.sources()) {
    const auto member = std::find_if(members.begin(), members.end(), [&](const ArchiveMember& candidate) {
      return after(after(candidate.name, "-"), "_") == stem(source) + ".o";
    });
    if (member == members.end()) continue;
    if (has(job.current.cuda_sources(), source)) {
      record(workspace, job, compile_step(job.current, source), archive + "/" + member->name, member->bytes);
    }
    members.erase(member);
  }
}

void move_file(const fs::path& from, const fs::path& to) {
  if (::rename(from.c_str(), to.c_str()) == 0) return;
  replace_file(to, MappedFile(from).bytes());
  fs::permissions(to, fs::status(from).permissions());
  remove_file(from);
}

}  // namespace

bool makes_objects(const Invocation& invocation) {
  const Phase phase = invocation.phase();
  return (phase == Phase::Compile || phase == Phase::Library) && !invocation.has(Option::Dryrun) &&
         !invocation.cuda_sources().empty();
}

void keep_outputs(Workspace& workspace, Job& job) {
  if (job.current.edited) restore_link_depfile(workspace, job.requested);
  if (!makes_objects(job.current)) return;
  if (job.current.phase() == Phase::Library) {
    record_members(workspace, job);
  } else {
    record_objects(workspace, job);
  }
}

void discard_outputs(const Invocation& invocation) {
  if (invocation.has(Option::Dryrun)) return;
  for (const std::string& output : outputs_of(invocation)) remove_file(output);
}

Quarantine::Quarantine(Workspace& workspace, const Invocation& invocation) {
  for (const std::string& output : outputs_of(invocation)) {
    if (!is_file(output)) continue;
    moves_.emplace_back(workspace.scratch.file("doubted"), real_path(output));
    move_file(moves_.back().second, moves_.back().first);
  }
}

void Quarantine::restore() const {
  for (const auto& [aside, output] : moves_) move_file(aside, output);
}

}  // namespace nvcc_shim
