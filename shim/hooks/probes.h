// A build that asks "does this compile, link or exist?" needs the true answer, so such a command is not repaired.
#pragma once

#include "engine/result.h"
#include "toolkit/workspace.h"

namespace nvcc_shim {

enum class Purpose {
  Build,
  CompilerCheck,  // a build system's first trial of the compiler, with the flags of the whole project
  Probe,
};

/// What a command is for, by its files and its working directory.
Purpose purpose_of(const Invocation& invocation, const std::string& dir);

/// Whether both of the shim's output streams go to /dev/null.
bool is_silenced();

/// Also counts a command that the build has silenced, and heeds the `probes` setting.
Purpose find_purpose(Workspace& workspace, const Invocation& invocation);

/// Keeps the flags that a compiler check had to have repaired, since the build's probes will have them too.
void remember_project_flags(Workspace& workspace, const Invocation& check, const Result& result);

/// Runs a probe. Only the machine and the flags of the whole project are repaired, since with those every
/// answer would be no.
Outcome answer_probe(Workspace& workspace, const std::vector<Policy>& policies, const Invocation& probe);

/// Tells `nvcc-shim run` of a probe that a repair would have changed.
void note_unrepaired_probe(Store& store, const std::string& description, bool has_succeeded);

/// Those of one build, which are then forgotten. A probe that failed matters only if the build did too, or if the
/// build went on to have the same fault repaired. `repaired` is the evidence of each such fault.
Strings take_unrepaired_probes(Store& store, const std::string& build, bool has_build_failed, const Strings& repaired);

}  // namespace nvcc_shim
