// Turns what a build asked for into an invocation of the real tool.
#pragma once

#include "toolkit/workspace.h"

namespace nvcc_shim {

struct Request {
  Tool tool = Tool::Nvcc;
  std::string named;  // the program that the build named; empty if that was nvcc-shim itself
  Strings argv;
  /// A compile cache that the build put in front. There it would hide compiles from the shim, so it goes behind.
  std::string cache;
};

/// Throws if there is no such program.
std::string real_tool(const Request& request, const Settings& settings);

/// Whether the build named a toolkit's program by a path that does not exist.
bool names_dead_path(const Request& request);

/// Reads the option files, and copies what can be read only once: pipes and standard input.
Invocation read_invocation(Workspace& workspace, const Request& request, const std::string& program);

}  // namespace nvcc_shim
