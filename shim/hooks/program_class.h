// Tells a 32-bit program before it is started. This is for the exec hook, so nothing here allocates or throws.
#pragma once

#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <cstring>

namespace nvcc_shim {

inline bool is_32_bit_file(const char* path) {
  const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return false;
  std::array<char, EI_NIDENT> start{};
  const bool is_read = pread(file, start.data(), start.size(), 0) == EI_NIDENT;
  close(file);
  return is_read && std::memcmp(start.data(), ELFMAG, SELFMAG) == 0 && start[EI_CLASS] == ELFCLASS32;
}

/// A name without a slash is looked for on PATH.
inline bool is_32_bit_program(const char* name) {
  if (std::strchr(name, '/') != nullptr) return is_32_bit_file(name);
  std::array<char, PATH_MAX> path;
  for (const char* dir = std::getenv("PATH"); dir != nullptr && *dir != 0;) {
    const size_t length = std::strcspn(dir, ":");
    if (length + std::strlen(name) + 2 <= path.size()) {
      stpcpy(stpcpy(static_cast<char*>(mempcpy(path.data(), dir, length)), "/"), name);
      if (access(path.data(), X_OK) == 0) return is_32_bit_file(path.data());
    }
    dir += length + (dir[length] == ':' ? 1 : 0);
  }
  return false;
}

}  // namespace nvcc_shim
