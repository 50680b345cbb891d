#include "policies/toolchain/compiler_choice.h"

#include <algorithm>

#include "policies/common.h"
#include "policies/toolchain/c_library.h"

namespace nvcc_shim {
namespace {

std::string_view processor_of(const Compiler& compiler) { return before(compiler.triple, "-"); }

/// conda's compilers bring an older C library of their own, and build programs for the system that they run on.
bool builds_for_this_system(const Compiler& compiler) {
  return compiler.sysroot.empty() || contains(compiler.triple, "-conda");
}

/// Objects of the two must fit into one program. A newer libstdc++ serves code that was compiled for an older one, but
/// not the other way round.
bool can_stand_in(const Compiler& candidate, const Compiler& reference) {
  const bool has_same_root = candidate.sysroot == reference.sysroot ||
                             (builds_for_this_system(candidate) && builds_for_this_system(reference));
  if (processor_of(candidate) != processor_of(reference) || candidate.system != reference.system || !has_same_root) {
    return false;
  }
  if (!reference.compiles_cxx) return true;
  return candidate.cxx_abi == reference.cxx_abi && candidate.library_release <= reference.library_release;
}

bool passes_trial(const Invocation& invocation, const Facts& facts, ToolchainTrial trial) {
  const std::string errors = facts.trials.try_toolchain(trial);
  if (errors.empty()) return true;
  const std::string overlay = math_header_overlay(invocation, facts, Diagnostics(errors));
  if (overlay.empty()) return false;
  trial.flags.insert(trial.flags.begin(), "-I" + overlay);
  return facts.trials.try_toolchain(trial).empty();
}

}  // namespace

Strings toolchain_flags(const Invocation& invocation) {
  Strings flags;
  for (const Argument& argument : invocation.arguments) {
    const bool picks_headers = argument.option == Option::CompilerOptions &&
                               contains_any(argument.value, {"-target", "--sysroot", "-stdlib=", "-gcc-toolchain",
                                                             "-gcc-install-dir", "-idirafter"});
    const bool picks_target = is_one_of(option_name(argument.argv[0]), {"-target-dir", "-target-directory"});
    if (argument.option == Option::Standard || picks_headers || picks_target) append(flags, argument.argv);
  }
  return flags;
}

Compiler reference_compiler(const Invocation& invocation, const Facts& facts) {
  Compiler original = facts.machine.host_compiler();
  if (original.compiles_cxx && invocation.has(Option::HostCompiler)) return original;
  // nvcc compiles with gcc, but links with g++, and that is what a Makefile compiles C++ with.
  const std::vector<Compiler> installed = facts.machine.installed_compilers();
  const Compiler* gxx = first_where(installed, [&](const Compiler& compiler) {
    return base_name(compiler.program) == "g++" && (original.major == 0 || can_stand_in(original, compiler) ||
                                                    (!original.compiles_cxx && can_stand_in(compiler, original)));
  });
  return gxx == nullptr ? original : *gxx;
}

Strings flags_to_use(const Compiler& compiler, const Compiler& reference, const Invocation& invocation) {
  Strings flags = {"-ccbin", compiler.program};
  if (compiler.own_flags != reference.own_flags && !reference.own_flags.empty()) {
    append(flags, host_option(shell_line(reference.own_flags)));
  }
  // The link is another compiler's, which could not read this one's LTO code.
  const bool has_host_lto = contains(join(invocation.items(Option::CompilerOptions), " "), "-flto");
  if (has_host_lto && compiler.program != reference.program) append(flags, host_option("-fno-lto"));
  // Every toolkit since CUDA 11 knows this one.
  constexpr int kNewestSafeStandard = 17;
  const int standard = std::min(reference.standard, kNewestSafeStandard);
  const bool names_standard =
      invocation.has(Option::Standard) || contains(join(invocation.items(Option::CompilerOptions), " "), "-std=");
  if (!names_standard && reference.compiles_cxx && compiler.standard != reference.standard &&
      compiler.standard != standard) {
    flags.push_back(fmt::format("-std=c++{}", standard));
    append(flags, host_option(fmt::format("-std=gnu++{}", standard)));
  }
  return flags;
}

std::optional<Compiler> choose_compiler(const Invocation& invocation, const Facts& facts, const Strings& headers) {
  const Compiler reference = reference_compiler(invocation, facts);
  const Compiler original = facts.machine.host_compiler();
  std::vector<Compiler> candidates = those_where(facts.machine.installed_compilers(), [&](const Compiler& compiler) {
    // With no compiler at all to compare with, the target is this machine.
    if (reference.major == 0) {
      return processor_of(compiler) == facts.machine.processor() && builds_for_this_system(compiler);
    }
    return compiler.program != original.program && can_stand_in(compiler, reference);
  });
  const auto merit = [&](const Compiler& compiler) {
    return std::tuple(compiler.is_clang == reference.is_clang, compiler.sysroot == reference.sysroot, compiler.major,
                      compiler.minor);
  };
  std::stable_sort(candidates.begin(), candidates.end(),
                   [&](const Compiler& a, const Compiler& b) { return merit(a) > merit(b); });

  for (const Compiler& candidate : candidates) {
    Strings flags = toolchain_flags(invocation);
    append(flags, flags_to_use(candidate, reference, invocation));
    const std::string& linker = reference.compiles_cxx ? reference.program : candidate.program;
    if (passes_trial(invocation, facts, {flags, headers, linker})) return candidate;
  }
  return std::nullopt;
}

}  // namespace nvcc_shim
