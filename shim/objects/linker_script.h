// The files that a linker script names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nvcc_shim {

struct LinkerScript {
  struct Input {
    std::string name;  // a path, or -l and a library's name
    size_t offset;     // of its spelling in the text
    size_t length;
  };

  std::vector<Input> inputs;
  std::vector<std::string> search_dirs;
  bool includes_others = false;
};

/// Reads INPUT, GROUP, STARTUP and SEARCH_DIR, and skips the rest.
LinkerScript parse_linker_script(std::string_view text);

}  // namespace nvcc_shim
