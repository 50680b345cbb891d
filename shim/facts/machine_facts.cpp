#include "facts/machine_facts.h"

#include <dlfcn.h>
#include <sys/utsname.h>

#include "base/paths.h"
#include "cmdline/option_table.h"
#include "objects/container.h"
#include "support/environment.h"
#include "support/error.h"
#include "toolkit/compilers.h"
#include "toolkit/host_compiler.h"
#include "toolkit/installations.h"

namespace nvcc_shim {
namespace {

/// The nvcc that belongs with a command which names none that exists: the one that a mangled path means, the one beside
/// ptxas, or the one beside the headers that a compile names.
std::string nvcc_near(const Invocation& invocation) {
  if (invocation.tool == Tool::Ptxas) return (fs::path(invocation.program).parent_path() / "nvcc").string();
  if (invocation.tool == Tool::Nvcc && is_executable(unmangled(invocation.program))) return invocation.program;
  for (const std::string& named : invocation.items(Option::IncludePath)) {
    const std::string dir = is_dir(named) ? named : unmangled(named);
    if (!is_file(dir + "/cuda_runtime.h")) continue;
    // The second is for <toolkit>/targets/<platform>/include.
    for (const char* up : {"/../bin/nvcc", "/../../../bin/nvcc"}) {
      if (is_executable(dir + up)) return absolute_path(dir + up).string();
    }
  }
  return "";
}

}  // namespace

const Toolkit& LiveMachineFacts::toolkit() {
  const Invocation& invocation = command_;
  const bool is_nvcc = invocation.tool == Tool::Nvcc;
  if (is_nvcc && is_executable(invocation.program)) return workspace_.toolkits.describe(invocation.program);
  try {
    if (invocation.tool == Tool::Linker) return link_.analysis().toolkit();
    return workspace_.find_toolkit(nvcc_near(invocation));
  } catch (const Error&) {
    static const Toolkit none;  // a machine without CUDA still compiles and links
    return none;
  }
}

std::vector<Toolkit> LiveMachineFacts::other_toolkits() {
  const std::string own = toolkit().root;
  return those_where(workspace_.toolkits.installed(), [&](const Toolkit& other) { return other.root != own; });
}

Compiler LiveMachineFacts::host_compiler() { return describe_compiler(workspace_, host_compiler_of(command_)); }

std::vector<Compiler> LiveMachineFacts::installed_compilers() {
  std::vector<Compiler> compilers;
  // conda installs a compiler with each toolkit.
  for (const std::string& program : find_compilers({host_compiler_of(command_), toolkit().root + "/bin/nvcc"})) {
    compilers.push_back(describe_compiler(workspace_, program));
  }
  return those_where(compilers, &Compiler::compiles_cxx);
}

Strings LiveMachineFacts::names_in(const std::string& dir) {
  Strings names;
  for (const fs::path& path : entries_of(dir)) names.push_back(path.filename().string());
  return names;
}

std::string LiveMachineFacts::processor() {
  utsname system{};
  uname(&system);
  return system.machine;
}

bool LiveMachineFacts::is_runnable(const std::string& program) { return !find_programs(program).empty(); }

Symbols LiveMachineFacts::exports_of(const std::string& library) {
  Symbols symbols;
  Container container(library);
  for (const auto& [member, object] : container.items()) {
    symbols.insert(object.host().defined.begin(), object.host().defined.end());
  }
  return symbols;
}

bool LiveMachineFacts::is_in_c_library(const std::string& symbol) {
  static void* const math_and_c = dlopen("libm.so.6", RTLD_LAZY);
  return dlsym(math_and_c, symbol.c_str()) != nullptr;
}

Strings LiveMachineFacts::option_names() {
  Strings names;
  for (const OptionSpec& spec : option_table()) {
    append(names, {std::string(spec.short_name), std::string(spec.long_name)});
  }
  return names;
}

}  // namespace nvcc_shim
