// Runs device links.
#pragma once

#include "objects/object_file.h"
#include "toolkit/workspace.h"

namespace nvcc_shim {

struct DeviceLinkJob {
  struct Object {
    std::string name;
    const ObjectFile* file;
  };

  const Toolkit& toolkit;
  std::vector<Object> objects;
  Archs archs;
  /// An nvcc command whose host compiler and device link options apply.
  Invocation model;
};

/// The object that -dlink makes, then libcudadevrt if that object needs it. Throws RepairFailed.
Strings device_link(Workspace& workspace, const DeviceLinkJob& job);

}  // namespace nvcc_shim
