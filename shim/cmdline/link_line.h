// The files that a link reads, wherever its command line names them.
#pragma once

#include <functional>

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

struct LinkInput {
  size_t argument = 0;
  size_t item = 0;
  std::string path;
  bool whole_archive = false;
};

struct LinkLine {
  /// Input files, -l libraries and -T scripts, also behind -Xlinker, -Xcompiler and -Wl.
  std::vector<LinkInput> inputs;
  /// Whether it also names something that could not be followed: a library that was not found, or a file of options.
  bool has_unknown_inputs = false;
};

/// `default_dirs` is asked only for a library that is in no -L directory.
LinkLine read_link_line(const Invocation& invocation, const std::function<Strings()>& default_dirs = nullptr);

/// The file that -l and this name would give, or nothing.
std::string find_library(const std::string& name, const Strings& dirs, bool static_only = false);

/// The symbols named by -u.
Strings forced_symbols(const Invocation& invocation);

/// The directories named by -L, in any of its forms.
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
