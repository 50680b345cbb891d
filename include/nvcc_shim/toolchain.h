// What is installed: toolkits and host compilers.
#pragma once

#include <compare>
#include <map>
#include <string>
#include <vector>

#include "nvcc_shim/types.h"

namespace nvcc_shim {

/// A release of CUDA. The default is "unknown".
struct Release {
  int major = 0;
  int minor = 0;

  [[nodiscard]] std::string text() const { return std::to_string(major) + "." + std::to_string(minor); }
  auto operator<=>(const Release&) const = default;
};

struct Toolkit {
  std::string nvcc;
  std::string root;
  int major = 0;  // 0 if nvcc would not say
  int minor = 0;
  std::vector<int> gpus;  // ascending
  int default_gpu = 0;
  Strings include_dirs;
  Strings library_dirs;  // the stubs last
  bool links_with_lto = false;

  [[nodiscard]] Release release() const { return {major, minor}; }
  [[nodiscard]] std::string version() const { return release().text(); }
};

/// A host compiler, as it describes itself.
struct Compiler {
  std::string program;  // empty if there is none
  bool is_clang = false;
  int major = 0;  // 0 if it would not say
  int minor = 0;
  std::string triple;
  std::string sysroot;  // empty if it uses the system's C library
  std::string system;   // what the triple does not tell of its target: the C library, and the size of a pointer
  Strings own_flags;    // that a wrapper such as mpicxx gives gcc, and that bear on the code

  /// The rest is known only if it does.
  bool compiles_cxx = false;
  int standard = 0;         // its default, as 17
  std::string cxx_abi;      // the C++ library, and its choice of std::string
  int library_release = 0;  // of libstdc++

  [[nodiscard]] std::string name() const {
    return (is_clang ? "clang " : "gcc ") + std::to_string(major) + "." + std::to_string(minor);
  }
};

/// A small program that launches a kernel and uses the standard library, to be built by the command's nvcc.
struct ToolchainTrial {
  Strings flags;
  Strings headers;     // more of the compiler's own, for it to include
  std::string linker;  // a host compiler that must also be able to link it
};

/// An include directory that stands in front of installed headers. The keys are paths within it.
struct Overlay {
  std::map<std::string, std::string> links;  // to an installed file or directory
  std::map<std::string, std::string> files;  // with this text
};

}  // namespace nvcc_shim
