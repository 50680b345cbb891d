#include "toolkit/compilers.h"

#include "base/text.h"
#include "support/environment.h"
#include "support/hash.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

/// The triple, the sysroot, and the macros of C++ or else of C.
std::string ask_compiler(Workspace& workspace, const std::string& program) {
  const auto run = [&](Strings arguments) {
    Command command = bare_nvcc(program, std::move(arguments));
    command.environment["SUNPRO_DEPENDENCIES"] = command.environment["DEPENDENCIES_OUTPUT"] = std::nullopt;
    const Outcome outcome = workspace.runner.run(command);
    return outcome.ok() ? std::string(trim(outcome.out)) : "";
  };
  std::string macros = run({"-x", "c++", "-dM", "-E", "-include", "new", "-include", "stdlib.h", "-"});
  if (macros.empty()) macros = run({"-x", "c", "-dM", "-E", "-include", "stdlib.h", "-"});
  return join({run({"-dumpmachine"}), run({"-print-sysroot"}), "", macros, ""}, "\n");
}

}  // namespace

std::string state_of_system() {
  Strings state;
  for (const char* path : {"/etc/ld.so.cache", "/usr/include", "/usr/include/c++", "/var/lib/dpkg/status"}) {
    state.push_back(identity_of(path));
  }
  for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH", "INCLUDES", "LD_LIBRARY_PATH"})
    state.push_back(environment(name));
  return hash_of(state);
}

Compiler describe_compiler(Workspace& workspace, const std::string& program) {
  if (program.empty()) return {};
  // Its directory changes when the rest of a compiler is installed beside it.
  const std::string key = hash_of(Strings{"compiler", program, identity_of(program),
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
  if (!compiler.sysroot.empty()) compiler.sysroot = real_path(compiler.sysroot).string();
  if (compiler.sysroot == "/") compiler.sysroot.clear();
  if (compiler.major != 0)
    compiler.system = (is_defined("__GLIBC__") ? "glibc " : "other ") + macro("__SIZEOF_POINTER__");

  compiler.compiles_cxx = is_defined("__cplusplus");
  compiler.standard = leading_number(macro("__cplusplus")) / 100 % 100;  // of 201703L
  compiler.cxx_abi = is_defined("__GLIBCXX__") ? "libstdc++ " + macro("_GLIBCXX_USE_CXX11_ABI") : "other";
  compiler.library_release = leading_number(macro("_GLIBCXX_RELEASE"));
  return compiler;
}

}  // namespace nvcc_shim
