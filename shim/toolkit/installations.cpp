#include "toolkit/installations.h"

#include <glob.h>

#include <set>

#include "base/text.h"
#include "base/tool_names.h"
#include "support/environment.h"
#include "support/files.h"
#include "toolkit/host_compiler.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

Strings paths_like(std::initializer_list<const char*> patterns) {
  Strings paths;
  for (const char* pattern : patterns) {
    glob_t found{};
    if (glob(pattern, 0, nullptr, &found) == 0) {
      paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
    }
    globfree(&found);
  }
  return paths;
}

Strings bin_dirs_of(std::initializer_list<const char*> variables) {
  Strings dirs;
  for (const char* name : variables) {
    if (!environment(name).empty()) dirs.push_back(environment(name) + "/bin");
  }
  return dirs;
}

/// A relative one would mean another directory to each command of a build.
Strings dirs_on_path() {
  return those_where(split(environment("PATH"), ":"), [](const std::string& dir) { return dir.starts_with('/'); });
}

bool is_cxx_compiler(const fs::path& path) {
  const std::string_view name = parse_tool_name(path.native()).name;
  return is_one_of(name, {"g++", "clang++"}) && is_executable(path) && !leads_to_cache(path.string());
}

}  // namespace

Strings find_compilers(const Strings& beside) {
  Strings dirs;
  for (const std::string& program : beside) {
    if (!program.empty()) dirs.push_back(absolute_path(program).parent_path().string());
  }
  append(dirs, dirs_on_path());
  append(dirs, bin_dirs_of({"CONDA_PREFIX"}));
  append(dirs, paths_like({"/opt/rh/*toolset-*/root/usr/bin", "/usr/*-linux-gnu/gcc-bin/*", "/usr/local/gcc*/bin",
                           "/opt/gcc*/bin", "/usr/lib/llvm/*/bin"}));
  Strings programs;
  std::set<fs::path> seen;
  for (const std::string& dir : dirs) {
    if (!seen.insert(real_path(dir)).second) continue;
    for (const fs::path& path : entries_of(dir)) {
      if (is_cxx_compiler(path) && seen.insert(real_path(path)).second) programs.push_back(path.string());
    }
  }
  return programs;
}

Strings find_toolkits() {
  Strings dirs = dirs_on_path();
  append(dirs, bin_dirs_of({"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"}));
  append(dirs, paths_like({"/usr/local/cuda*/bin", "/opt/cuda*/bin", "/opt/nvidia/hpc_sdk/*/*/cuda/*/bin"}));
  for (const std::string& prefix :
       split(read_file(environment("HOME") + "/.conda/environments.txt").value_or(""), "\r\n")) {
    dirs.push_back(prefix + "/bin");
  }
  Strings programs;
  std::set<fs::path> seen;
  for (const std::string& dir : dirs) {
    const auto nvcc = real_nvcc(dir + "/nvcc");
    if (nvcc && seen.insert(real_path(*nvcc)).second) programs.push_back(nvcc->string());
  }
  return programs;
}

}  // namespace nvcc_shim
