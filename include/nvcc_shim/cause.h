// An entry of the catalogue of causes, which serves both live builds and logs.
#pragma once

#include <string>
#include <string_view>

namespace nvcc_shim {

enum class BuildSystem { Make, CMake, VisualStudio, Nsight };

struct Location {
  std::string file;
  int line = 0;

  [[nodiscard]] std::string text() const { return line > 0 ? file + ":" + std::to_string(line) : file; }
  bool operator==(const Location&) const = default;
};

/// One diagnostic that fits a pattern.
struct Match {
  std::string subject;  // what the pattern's {} stood for; for several, one a line
  Location location;
  std::string lead;  // the text before it on its line, in lower case
};

/// What a whole log reveals about the build.
struct LogContext {
  BuildSystem system = BuildSystem::Make;
  int lowest_arch = 0;
  int toolkit_major = 0;
  bool asks_for_32_bits = false;
  bool names_64_bit_libraries = false;
  bool mentions_cuda_source = false;
  bool mentions_c_source = false;
};

/// The permanent fix in each build system's terms. Where one is empty, `flags` serves.
struct Fixes {
  std::string_view flags;
  std::string_view cmake;
  std::string_view visual_studio;
  std::string_view nsight;

  [[nodiscard]] constexpr std::string_view special(BuildSystem system) const {
    switch (system) {
      case BuildSystem::CMake: return cmake;
      case BuildSystem::VisualStudio: return visual_studio;
      case BuildSystem::Nsight: return nsight;
      case BuildSystem::Make: break;
    }
    return {};
  }

  [[nodiscard]] constexpr std::string_view in_terms_of(BuildSystem system) const {
    return special(system).empty() ? flags : special(system);
  }
};

struct Cause {
  std::string_view id;
  std::string_view summary;
  /// One pattern a line, in lower case, with every kind of quote written as '.
  /// `{}` captures the subject and `*` skips text, both within one line of output.
  std::string_view patterns;
  Fixes fix;
  /// Narrows the patterns by what they matched.
  bool (*accepts)(const Match&) = nullptr;
  /// Narrows them by the rest of a log. A live build has better evidence and does not ask.
  bool (*holds)(const LogContext&) = nullptr;
  /// Words a subject for the reader. By default it is demangled.
  std::string (*describe)(const std::string&) = nullptr;
};

}  // namespace nvcc_shim
