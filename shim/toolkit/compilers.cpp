#include "toolkit/compilers.h"

#include "base/text.h"
#include "cmdline/quoting.h"
#include "support/environment.h"
#include "support/hash.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

/// The triple, the sysroot, the arguments that reach gcc's driver, and the macros of C++ or else of C.
std::string ask_compiler(Workspace& workspace, const std::string& program) {
  const auto run = [&](Strings arguments) {
    Command command = bare_nvcc(program, std::move(arguments));
    command.environment["SUNPRO_DEPENDENCIES"] = command.environment["DEPENDENCIES_OUTPUT"] = std::nullopt;
    return workspace.runner.run(command);
  };
  const auto ask = [&](Strings arguments) {
    const Outcome outcome = run(std::move(arguments));
    return outcome.ok() ? std::string(trim(outcome.out)) : "";
  };
  std::string macros = ask({"-x", "c++", "-dM", "-E", "-include", "new", "-include", "stdlib.h", "-"});
  if (macros.empty()) macros = ask({"-x", "c", "-dM", "-E", "-include", "stdlib.h", "-"});
  const std::string plan = run({"-###", "-x", "c", "-E", "-"}).err;
  const std::string flags(before(after(plan, "COLLECT_GCC_OPTIONS="), "\n"));
  return join({ask({"-dumpmachine"}), ask({"-print-sysroot"}), flags, "", macros, ""}, "\n");
}

/// Those that can change what a source means, but for the compiler's own version.
Strings flags_that_bear_on_code(const Strings& arguments) {
  Strings flags;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const std::string& arg = arguments[index];
    if (is_one_of(arg, {"-D", "-U", "-I", "-isystem", "-include"}) && ++index < arguments.size()) {
      if (!starts_with_any(arguments[index], {"__GNUC", "__GNUG"})) append(flags, {arg, arguments[index]});
    } else if (starts_with_any(arg, {"-f", "-m", "-pthread"}) && !starts_with_any(arg, {"-march", "-mtune", "-mabi"})) {
      flags.push_back(arg);
    }
  }
  return flags;
}

}  // namespace

std::string state_of_system() {
  Strings state;
  for (const char* path : {"/etc/ld.so.cache", "/usr/include", "/usr/include/c++", "/var/lib/dpkg/status"}) {
    state.push_back(identity_of(path));
  }
  for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH", "INCLUDES", "LD_LIBRARY_PATH"}) {
    state.push_back(environment(name));
  }
  return hash_of(state);
}

Compiler describe_compiler(Workspace& workspace, const std::string& program) {
  if (program.empty()) return {};
  // Its directory changes when the rest of a compiler is installed beside it.
  const std::string key = hash_of(Strings{"compiler and flags", program, identity_of(program),
                                          identity_of(real_path(program).parent_path().string()), state_of_system()});
  std::optional<std::string> answer = workspace.store.get(Shelf::Facts, key);
  if (!answer) workspace.store.put(Shelf::Facts, key, answer.emplace(ask_compiler(workspace, program)));

  const auto macro = [&](const std::string& name) {
    return std::string(before(after(*answer, "\n#define " + name + " "), "\n"));
  };
  const auto is_defined = [&](const std::string& name) { return !macro(name).empty(); };

  Compiler compiler{.program = program, .is_clang = is_defined("__clang__")};
  compiler.major = leading_number(macro(compiler.is_clang ? "__clang_major__" : "__GNUC__"));
  compiler.minor = leading_number(macro(compiler.is_clang ? "__clang_minor__" : "__GNUC_MINOR__"));
  compiler.triple = before(*answer, "\n");
  compiler.sysroot = before(after(*answer, "\n"), "\n");
  compiler.own_flags = flags_that_bear_on_code(split_response_file(before(after(after(*answer, "\n"), "\n"), "\n")));
  if (!compiler.sysroot.empty()) compiler.sysroot = real_path(compiler.sysroot).string();
  if (compiler.sysroot == "/") compiler.sysroot.clear();
  if (compiler.major != 0) {
    compiler.system = (is_defined("__GLIBC__") ? "glibc " : "other ") + macro("__SIZEOF_POINTER__");
  }

  compiler.compiles_cxx = is_defined("__cplusplus");
  compiler.standard = leading_number(macro("__cplusplus")) / 100 % 100;  // of 201703L
  compiler.cxx_abi = is_defined("__GLIBCXX__") ? "libstdc++ " + macro("_GLIBCXX_USE_CXX11_ABI") : "other";
  compiler.library_release = leading_number(macro("_GLIBCXX_RELEASE"));
  return compiler;
}

}  // namespace nvcc_shim
