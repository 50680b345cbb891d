#include "engine/outputs.h"

#include <boost/filesystem/operations.hpp>

#include "cmdline/derive.h"
#include "process/attached.h"

namespace nvcc_shim {
namespace {

/// The temporary directory may be on another file system.
void move_file(const fs::path& from, const fs::path& to) {
  if (::rename(from.c_str(), to.c_str()) == 0) return;
  replace_file(to, MappedFile(from).bytes());
  fs::permissions(to, fs::status(from).permissions());
  remove_file(from);
}

}  // namespace

void guard_outputs(const Workspace& workspace) {
  if (workspace.guards_outputs) guard_against_kill();
}

void discard_outputs(const Invocation& invocation) {
  if (invocation.has(Option::Dryrun)) return;
  for (const std::string& output : outputs_of(invocation)) remove_file(output);
}

Quarantine::Quarantine(Workspace& workspace, const Invocation& invocation) {
  for (const std::string& output : outputs_of(invocation)) {
    if (!is_file(output)) continue;
    const Move& move = moves_.emplace_back(Move{real_path(output), workspace.scratch.file("doubted")});
    move_file(move.output, move.aside);
  }
}

void Quarantine::restore() const {
  for (const Move& move : moves_) move_file(move.aside, move.output);
}

}  // namespace nvcc_shim
