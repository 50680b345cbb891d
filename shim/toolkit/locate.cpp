#include "toolkit/locate.h"

#include <fmt/core.h>

#include "base/paths.h"
#include "support/environment.h"
#include "support/error.h"

namespace nvcc_shim {
namespace {

bool is_shim(const fs::path& program) {
  const fs::path real = real_path(program);
  return real == own_executable() || real.filename() == "nvcc-shim";
}

size_t times_listed(const char* variable, const fs::path& program) {
  const auto is_it = [&](const std::string& path) { return absolute_path(path) == absolute_path(program); };
  return those_where(split(environment(variable), "\n"), is_it).size();
}

Command listed_in(const char* variable, const std::string& program, Strings arguments) {
  return {.program = program,
          .arguments = std::move(arguments),
          .environment = {{variable, environment(variable) + program + "\n"}}};
}

/// nvcc looks for its profile beside the name that it is called by, so a link to the binary must be followed.
fs::path with_profile(const fs::path& nvcc) {
  const auto has_profile = [](const fs::path& path) { return is_file(path.parent_path() / "nvcc.profile"); };
  if (!has_profile(nvcc) && has_profile(real_path(nvcc))) return real_path(nvcc);
  return nvcc.is_absolute() ? nvcc : absolute_path(".") / nvcc;
}

}  // namespace

std::optional<Mirrored> mirrored_by(const fs::path& dir) {
  const Strings lines = split(read_file(dir / std::string(kMirrorMarker)).value_or(""), "\n");
  return lines.size() < 2 ? std::nullopt : std::optional(Mirrored{lines[0], lines[1]});
}

std::optional<Mirrored> mirrored_around(const fs::path& program) {
  return mirrored_by(absolute_path(program).parent_path().parent_path());
}

std::optional<fs::path> first_real(const std::vector<fs::path>& programs) {
  for (const fs::path& program : programs) {
    // A real host compiler may start itself once more, as gcc does for -flto.
    const bool leads_back = times_listed(kActiveVariable, program) > 0 || times_listed(kCompilingVariable, program) > 1;
    if (!is_shim(program) && !leads_back) return program;
  }
  return std::nullopt;
}

std::optional<fs::path> real_nvcc(const std::string& name) {
  for (const fs::path& program : find_programs(name)) {
    if (first_real({program})) return with_profile(program);
    const auto mirrored = mirrored_around(program);
    if (mirrored && is_executable(mirrored->nvcc) && first_real({mirrored->nvcc})) return mirrored->nvcc;
  }
  return std::nullopt;
}

fs::path find_nvcc(const std::string& setting, const std::string& named) {
  if (!setting.empty()) {
    const std::string program = is_dir(setting) ? setting + "/bin/nvcc" : setting;
    if (const auto nvcc = real_nvcc(program)) return *nvcc;
    // Below a wrapper script that calls the shim, the setting names that script, and the search goes on.
    if (environment(kActiveVariable).empty()) {
      throw Error(fmt::format("NVCC_SHIM_NVCC names {}, which is {}; set it to the real nvcc", setting,
                              find_programs(program).empty() ? "no program" : "the shim itself"));
    }
  }
  Strings names = {named};
  // An empty variable leaves /bin/nvcc, which says nothing about the toolkit that is meant.
  if (unmangled(named) != "/bin/nvcc") names.push_back(unmangled(named));
  names.emplace_back("nvcc");
  for (const std::string& root : {environment("CUDA_HOME"), environment("CUDA_PATH"), std::string("/usr/local/cuda")}) {
    if (!root.empty()) append(names, {root + "/bin/nvcc", unmangled(root + "/bin/nvcc")});
  }
  for (const std::string& name : names) {
    if (const auto nvcc = real_nvcc(name)) return *nvcc;
  }
  throw Error(
      "found no real nvcc on PATH or in CUDA_HOME, CUDA_PATH or /usr/local/cuda; "
      "install the CUDA toolkit or set NVCC_SHIM_NVCC");
}

Command below_shim(const std::string& program, Strings arguments) {
  return listed_in(kActiveVariable, program, std::move(arguments));
}

Command real_command(Tool tool, const std::string& program, Strings arguments) {
  const bool starts_other_tools = tool == Tool::HostCompiler || tool == Tool::CMake;
  return listed_in(starts_other_tools ? kCompilingVariable : kActiveVariable, program, std::move(arguments));
}

Command with_launcher(const std::string& launcher, Command command) {
  if (!launcher.empty()) command.arguments.insert(command.arguments.begin(), std::exchange(command.program, launcher));
  return command;
}

}  // namespace nvcc_shim
