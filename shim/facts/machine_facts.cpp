#include "facts/machine_facts.h"

#include <dlfcn.h>
#include <sys/utsname.h>

#include "cmdline/option_table.h"
#include "objects/container.h"
#include "support/environment.h"
#include "support/error.h"

namespace nvcc_shim {
namespace {

/// The nvcc that belongs with another tool's command: beside ptxas, or beside the headers that a compile names.
std::string nvcc_near(const Invocation& invocation) {
  if (invocation.tool == Tool::Ptxas) return (fs::path(invocation.program).parent_path() / "nvcc").string();
  for (const std::string& dir : invocation.items(Option::IncludePath)) {
    if (is_executable(dir + "/../bin/nvcc")) return absolute_path(dir + "/../bin/nvcc").string();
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
