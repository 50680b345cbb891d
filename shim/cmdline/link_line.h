// The files that a link reads, wherever its command line names them.
#pragma once

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

struct LinkInput {
  size_t argument = 0;
  size_t item = 0;
  std::string path;
  bool whole_archive = false;
};

/// Inputs, -l libraries and files inside -Xlinker. A library that is in no -L directory is left out: it is the
/// system's.
std::vector<LinkInput> link_inputs(const Invocation& invocation, const Strings& implicit_dirs);

/// The symbols named by -u.
Strings forced_symbols(const Invocation& invocation);

/// The directories named by -L.
Strings library_dirs(const Invocation& invocation);

struct InputChange {
  LinkInput input;
  Strings paths;  // take its place; none removes it
};

Invocation change_inputs(const Invocation& invocation, const std::vector<InputChange>& changes);

/// Puts objects before every library, where they can still draw members from archives.
Invocation add_objects(const Invocation& invocation, const Strings& paths);

/// Puts arguments after the user's inputs, and before the libraries and end files that the compiler driver added.
Invocation add_libraries(const Invocation& invocation, const Strings& argv);

}  // namespace nvcc_shim
