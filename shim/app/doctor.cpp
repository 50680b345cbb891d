// nvcc-shim doctor: whether this machine can build and run CUDA programs through the shim.
#include <fmt/core.h>

#include "app/commands.h"
#include "app/doctor_toolchains.h"
#include "hooks/hook_files.h"
#include "policies/registry.h"
#include "process/signals.h"
#include "support/error.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

struct Status {
  enum class State { Good, Absent, Bad };  // what is absent is reported, and is no failure

  State state;
  std::string text;
};

using enum Status::State;

std::string first_line(const Outcome& outcome) { return std::string(before(trim(outcome.out + outcome.err), "\n")); }

Status check_toolkit(const Toolkit& toolkit) {
  if (toolkit.major == 0) return {Bad, toolkit.nvcc + " does not answer --version as nvcc does"};
  std::string text = "CUDA " + toolkit.version() + ", " + toolkit.nvcc;
  if (!toolkit.gpus.empty()) {
    text += fmt::format(", for sm_{} to sm_{}", toolkit.gpus.front(), toolkit.gpus.back());
  }
  return {Good, text + (toolkit.links_with_lto ? ", with LTO" : ", without LTO (no nvvm/lib64/libnvvm.so)")};
}

Status check_host_compiler(Workspace& workspace, const Toolkit& toolkit) {
  const KernelBuild built = build_kernel(workspace, toolkit, {}, all_policies());
  if (!built.errors.empty()) return {Bad, "nvcc cannot build a kernel:\n" + built.errors};
  if (built.repaired_by.empty()) return {Good, "nvcc compiles and links a kernel with it"};
  return {Good, "nvcc builds a kernel only through the shim, repaired by " + listing(built.repaired_by)};
}

Status check_driver(std::optional<Release> driver, const Toolkit& toolkit) {
  if (!driver) return {Absent, "none; programs can be built here, but not run"};
  const std::string text = "supports CUDA " + driver->text();
  if (driver->major < toolkit.major) return {Bad, text + ", which is too old for this toolkit's programs"};
  if (*driver < toolkit.release()) {
    return {Good, text + "; it cannot compile this toolkit's PTX, so build for your GPU"};
  }
  return {Good, text};
}

Status check_gpus(Workspace& workspace, const Toolkit& toolkit) {
  const std::vector<int> gpus = workspace.toolkits.local_gpus(toolkit);
  if (gpus.empty()) return {Absent, "none found"};
  const bool is_too_old = !toolkit.gpus.empty() && all(gpus, [&](int gpu) { return gpu < toolkit.gpus.front(); });
  return {is_too_old ? Bad : Good,
          listing(names_of(machine_archs(gpus))) + (is_too_old ? ", which this toolkit no longer serves" : "")};
}

Status check_hooks(Workspace& workspace, const Toolkit& toolkit) {
  for (const char* tool : {"ld", "as", "objcopy", "ranlib"}) {
    if (!real_program(tool)) return {Bad, std::string(tool) + " is not on PATH; install binutils"};
  }
  const auto hooks = linker_hooks(workspace.store);
  if (!hooks || !is_executable(*hooks / "ld")) return {Bad, "lib/nvcc-shim/hooks is missing; install the whole tree"};
  if (toolkit.major == 0) return {Absent, "installed, but not tried without a toolkit"};
  // Only the exec hook can make this path answer.
  Command command{"/bin/sh", {"-c", "exec /nonexistent/cuda/bin/nvcc --version"}};
  command.environment = run_environment(workspace);
  const Outcome outcome = workspace.runner.run(command);
  return outcome.ok() ? Status{Good, "the exec hook works; the linker hooks are in " + hooks->string()}
                      : Status{Bad, "the exec hook does not reach nvcc: " + first_line(outcome)};
}

Status check_store(Store& store) {
  if (!store.problem().empty()) {
    return {Bad, store.problem() + "; without a store, objects from earlier commands cannot be repaired"};
  }
  store.put(Shelf::Facts, "doctor", "trial");
  if (!store.get(Shelf::Facts, "doctor")) return {Bad, "cannot write to " + store.root().string()};
  store.erase(Shelf::Facts, "doctor");
  return {Good, store.root().string() + ", " + std::to_string(store.size() >> 20U) + " MiB"};
}

}  // namespace

int doctor(Workspace& workspace, const Arguments& arguments) {
  if (!arguments.operands.empty()) {
    const bool is_covered = describe_file(workspace, arguments.operands.front());
    return arguments.strict && !is_covered ? 1 : 0;
  }
  catch_signals();
  bool is_healthy = workspace.settings.problems().empty();
  const auto check = [&](std::string name, const std::function<Status()>& examine) {
    Status result{Bad, ""};
    try {
      result = examine();
    } catch (const Error& error) {
      result.text = error.what();
    }
    name.resize(15, ' ');
    constexpr std::array kLabels = {"ok      ", "absent  ", "FAILED  "};
    print(kLabels.at(static_cast<size_t>(result.state)) + name + result.text + "\n");
    is_healthy = is_healthy && result.state != Bad;
  };
  Toolkit toolkit;
  check("toolkit", [&] { return check_toolkit(toolkit = workspace.find_toolkit()); });
  check("host compiler", [&] {
    return toolkit.major == 0 ? Status{Absent, "not tried without a toolkit"} : check_host_compiler(workspace, toolkit);
  });
  check("driver", [&] { return check_driver(workspace.toolkits.driver(), toolkit); });
  check("GPU", [&] { return check_gpus(workspace, toolkit); });
  check("hooks", [&] { return check_hooks(workspace, toolkit); });
  check("store", [&] { return check_store(workspace.store); });
  list_toolchains(workspace, toolkit);
  return is_healthy ? 0 : 1;
}

}  // namespace nvcc_shim
