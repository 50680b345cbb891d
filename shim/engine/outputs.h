// What becomes of a command's output files.
#pragma once

#include "engine/job.h"

namespace nvcc_shim {

/// Whether the command compiles CUDA into objects that outlive it.
bool makes_objects(const Invocation& invocation);

/// After a job has succeeded: marks what the shim made relocatable, and records a recipe for each object.
void keep_outputs(Workspace& workspace, Job& job);

/// So that make does not take them for done.
void discard_outputs(const Invocation& invocation);

/// Moves a command's outputs out of make's sight while they are in doubt. They are gone unless restored.
class Quarantine {
 public:
  Quarantine(Workspace& workspace, const Invocation& invocation);
  void restore() const;

 private:
  std::vector<std::pair<fs::path, fs::path>> moves_;
};

}  // namespace nvcc_shim
