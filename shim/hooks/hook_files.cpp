#include "hooks/hook_files.h"

#include <fmt/core.h>
#include <unistd.h>

#include "base/paths.h"
#include "hooks/mirror.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/hash.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

/// LD_PRELOAD splits at blanks and CMake does not quote flags, so an awkward path is reached through a link.
std::optional<fs::path> installed(Store& store, const std::string& name) {
  const fs::path dir = own_executable().parent_path().parent_path() / "lib" / "nvcc-shim";
  if (!status_of(dir / name)) return std::nullopt;
  if (is_plain(dir)) return dir / name;
  const fs::path alias = store.persistent_dir("links") / ("nvcc-shim-" + hash_of(dir.string()).substr(0, 12));
  place_link(dir, alias);
  return alias / name;
}

std::string required(const std::optional<fs::path>& file) {
  if (!file) {
    throw Error(fmt::format("lib/nvcc-shim is missing beside {}; install the whole tree",
                            own_executable().parent_path().string()));
  }
  return file->string();
}

EnvironmentChanges mirror_on_path(Workspace& workspace) {
  EnvironmentChanges changes = {{kProgramVariable, own_executable().string()}};
  // A build changes directory as it goes, and all of it should write to one log.
  const std::string& log = workspace.settings.text("log");
  if (fs::path(log).is_relative() && !log.empty()) changes["NVCC_SHIM_LOG"] = absolute_path(log).string();
  try {
    const fs::path nvcc = find_nvcc(workspace.settings.text("nvcc"));
    const std::string key = hash_of(Strings{nvcc.string(), identity_of(nvcc.string()), own_executable().string()});
    const fs::path mirror = workspace.store.persistent_dir("toolkits/" + key.substr(0, 12));
    if (!mirrored_by(mirror)) fill_mirror(workspace.toolkits.describe(nvcc.string()), mirror);
    changes[kMirrorVariable] = mirror.string();
    changes["PATH"] = prepend_to_list((mirror / "bin").string(), environment("PATH"));
  } catch (const Error&) {
    return changes;  // the build may name its nvcc by a path, or need none
  }
  return changes;
}

}  // namespace

std::optional<fs::path> linker_hooks(Store& store) { return installed(store, "hooks"); }
std::optional<fs::path> preload_library(Store& store) { return installed(store, "libnvcc-shim-preload.so"); }

EnvironmentChanges run_environment(Workspace& workspace) {
  const std::string library = required(preload_library(workspace.store));
  EnvironmentChanges changes = mirror_on_path(workspace);
  changes["LD_PRELOAD"] = prepend_to_list(library, environment("LD_PRELOAD"));
  // A program built with AddressSanitizer, such as a test that the build runs, refuses to start behind a preload.
  changes["ASAN_OPTIONS"] = prepend_to_list("verify_asan_link_order=0", environment("ASAN_OPTIONS"));
  return changes;
}

EnvironmentChanges shell_environment(Workspace& workspace) {
  const std::string hooks = required(linker_hooks(workspace.store));
  EnvironmentChanges changes = mirror_on_path(workspace);
  changes["COMPILER_PATH"] = prepend_to_list(hooks, environment("COMPILER_PATH"));
  return changes;
}

std::optional<fs::path> real_program(const std::string& named) {
  if (auto program = first_real(find_programs(named))) return program;
  // gcc hands its whole search path down in COMPILER_PATH. clang does not, and looks beside itself.
  const fs::path caller = real_path("/proc/" + std::to_string(getppid()) + "/exe");
  const std::string beside_clang = contains(caller.filename().string(), "clang") ? caller.parent_path().string() : "";
  return first_real(
      find_programs(base_name(named), join({environment("COMPILER_PATH"), beside_clang, environment("PATH")}, ":")));
}

}  // namespace nvcc_shim
