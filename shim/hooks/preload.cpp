// The exec hook of `nvcc-shim run`: starts the shim in place of nvcc, ptxas or a linker, however the build names it.
// It is loaded into every process of a build and may run after vfork, so it allocates nothing and uses only libc.
#include <alloca.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstring>

#include "base/tool_names.h"
#include "hooks/program_class.h"
#include "support/variables.h"

namespace {

using nvcc_shim::Tool;
using Strings = char* const*;
using Exec = int(const char*, Strings, Strings);
using Spawn = int(pid_t*, const char*, const posix_spawn_file_actions_t*, const posix_spawnattr_t*, Strings, Strings);

struct Next {
  Exec* execve;
  Exec* execvpe;
  Spawn* posix_spawn;
  Spawn* posix_spawnp;
  int (*eaccess)(const char*, int);
  int (*stat)(const char*, struct stat*);
  int (*xstat)(int, const char*, struct stat*);
};

Next next{};
std::array<char, PATH_MAX> shim{};
const char* own_path = nullptr;  // as LD_PRELOAD has it
const char* vouched_for = nullptr;

const char* value_in(Strings variables, const char* name) {
  const size_t length = std::strlen(name);
  for (; variables != nullptr && *variables != nullptr; ++variables) {
    if (std::strncmp(*variables, name, length) == 0 && (*variables)[length] == '=') return *variables + length + 1;
  }
  return nullptr;
}

size_t length_of(Strings list) {
  size_t count = 0;
  while (list[count] != nullptr) ++count;
  return count;
}

template <class Function>
void find_next(Function*& function, const char* name) {
  function = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

// dlsym may allocate, so it is called at load time. Another library's constructor may get here even earlier.
__attribute__((constructor)) void prepare() {
  if (next.execve != nullptr) return;
  find_next(next.execve, "execve");
  find_next(next.execvpe, "execvpe");
  find_next(next.posix_spawn, "posix_spawn");
  find_next(next.posix_spawnp, "posix_spawnp");
  find_next(next.eaccess, "eaccess");
  find_next(next.stat, "stat");
  find_next(next.xstat, "__xstat");
  dlerror();  // one of the last two may be missing, and the program must not find that error
  Dl_info library{};
  if (dladdr(&own_path, &library) != 0) own_path = library.dli_fname;
  const char* path = value_in(environ, nvcc_shim::kProgramVariable);
  if (path != nullptr && std::strlen(path) < shim.size()) std::memcpy(shim.data(), path, std::strlen(path));
}

bool names_cuda_headers(Strings arguments) {
  for (const char* previous = ""; *arguments != nullptr; previous = *arguments++) {
    const bool is_dir = std::strncmp(*arguments, "-I", 2) == 0 || std::strncmp(*arguments, "-isystem", 8) == 0 ||
                        std::strcmp(previous, "-I") == 0 || std::strcmp(previous, "-isystem") == 0;
    if (is_dir && strcasestr(*arguments, "cuda") != nullptr) return true;
  }
  return false;
}

/// A guess from the start of each source. A compile that it misses reaches the shim only once it has failed.
bool seems_to_include_cuda(Strings arguments) {
  for (; *arguments != nullptr; ++arguments) {
    const char* type = std::strrchr(*arguments, '.');
    if (type == nullptr || !nvcc_shim::is_one_of(type, {".c", ".cc", ".cpp", ".cxx"})) continue;
    struct stat status {};
    if (fstatat(AT_FDCWD, *arguments, &status, 0) != 0 || !S_ISREG(status.st_mode)) continue;
    std::array<char, 4096> start;
    const int file = open(*arguments, O_RDONLY | O_CLOEXEC);
    if (file < 0) continue;
    const ssize_t size = read(file, start.data(), start.size());
    close(file);
    const std::string_view text(start.data(), size > 0 ? static_cast<size_t>(size) : 0);
    if (nvcc_shim::contains_any(text, {"<cu", "\"cuda", "<thrust/"})) return true;
  }
  return false;
}

bool is_for_shim(const char* path, Strings arguments, Strings variables) {
  prepare();
  if (shim[0] == 0 || arguments == nullptr || arguments[0] == nullptr) return false;
  const bool is_cached_nvcc =
      nvcc_shim::is_compile_cache(path) && arguments[1] != nullptr && nvcc_shim::tool_named(arguments[1]) == Tool::Nvcc;
  const auto tool = is_cached_nvcc ? Tool::Nvcc : nvcc_shim::tool_named(path);
  if (!tool || tool == Tool::CMake || value_in(variables, nvcc_shim::kActiveVariable) != nullptr) return false;
  if (tool == Tool::HostCompiler && (value_in(variables, nvcc_shim::kCompilingVariable) != nullptr ||
                                     !(names_cuda_headers(arguments) || seems_to_include_cuda(arguments)))) {
    return false;
  }
  // `mold -run` starts a build, whose links come by here later.
  const std::string_view first = arguments[1] != nullptr ? arguments[1] : "";
  if (tool == Tool::Linker && (first == "-run" || first == "--run")) return false;

  // A caller that tries each directory of PATH must go on to the next. Only a toolkit's path may be dead.
  const bool may_be_dead =
      (tool == Tool::Nvcc && !is_cached_nvcc) || (tool == Tool::Ptxas && strcasestr(path, "cuda") != nullptr);
  return (may_be_dead || std::strchr(path, '/') == nullptr || access(path, X_OK) == 0) &&
         access(shim.data(), X_OK) == 0;
}

/// Calls `real` with an environment whose LD_PRELOAD suits the program. The loader of a 32-bit program would print an
/// error for this library. And `mold -run` puts its own library in the place of the whole list.
template <class Start>
int start_with_fitting_preload(const char* path, Strings arguments, Strings variables, Start real) {
  constexpr std::string_view kAssignment = "LD_PRELOAD=";
  const char* list = value_in(variables, "LD_PRELOAD");
  if (list == nullptr || *list == 0 || own_path == nullptr) return real(path, arguments, variables);
  const char* own_place = std::strstr(list, own_path);
  const bool belongs =
      value_in(variables, nvcc_shim::kProgramVariable) != nullptr && !nvcc_shim::is_32_bit_program(path);
  if (belongs == (own_place != nullptr)) return real(path, arguments, variables);

  auto* assignment = static_cast<char*>(alloca(kAssignment.size() + std::strlen(list) + std::strlen(own_path) + 2));
  char* end = stpcpy(stpcpy(assignment, kAssignment.data()), list);
  if (belongs) {
    stpcpy(stpcpy(end, ":"), own_path);
  } else {
    stpcpy(assignment + kAssignment.size() + (own_place - list), own_place + std::strlen(own_path));
  }
  const size_t count = length_of(variables);
  auto** changed = static_cast<char**>(alloca((count + 1) * sizeof(char*)));
  for (size_t index = 0; index <= count; ++index) {
    changed[index] = variables[index] == list - kAssignment.size() ? assignment : variables[index];
  }
  return real(path, arguments, changed);
}

template <class Start>
int start(const char* path, Strings arguments, Strings variables, Start real) {
  if (!is_for_shim(path, arguments, variables)) return start_with_fitting_preload(path, arguments, variables, real);
  const size_t count = length_of(arguments);
  auto** argv = static_cast<const char**>(alloca((count + 3) * sizeof(char*)));
  argv[0] = shim.data();
  argv[1] = nvcc_shim::kHookedArgument;
  argv[2] = path;
  std::memcpy(argv + 3, arguments + 1, count * sizeof(char*));
  return start_with_fitting_preload(shim.data(), const_cast<Strings>(argv), variables, real);
}

/// Gathers the arguments of execl and its kin, up to the null pointer, and leaves `rest` after that.
template <class Start>
int start_with_list(const char* first, va_list& rest, Start start_with_vector) {
  va_list counted;
  va_copy(counted, rest);
  size_t count = 0;
  for (const char* argument = first; argument != nullptr; argument = va_arg(counted, const char*)) ++count;
  va_end(counted);
  auto** argv = static_cast<const char**>(alloca((count + 1) * sizeof(char*)));
  argv[0] = first;
  for (size_t index = 1; index <= count; ++index) argv[index] = va_arg(rest, const char*);
  return start_with_vector(const_cast<Strings>(argv));
}

/// The path that make is about to check a second time, or the shim in its place.
const char* path_to_stat(const char* path) {
  const bool is_vouched_for = path == vouched_for;
  if (vouched_for != nullptr) vouched_for = nullptr;
  return is_vouched_for ? shim.data() : path;
}

}  // namespace

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, bugprone-reserved-identifier): libc's own names.
extern "C" {

int execve(const char* path, Strings arguments, Strings variables) noexcept {
  return start(path, arguments, variables,
               [&](const char* file, Strings argv, Strings envp) { return next.execve(file, argv, envp); });
}

int execvpe(const char* name, Strings arguments, Strings variables) noexcept {
  return start(name, arguments, variables,
               [&](const char* file, Strings argv, Strings envp) { return next.execvpe(file, argv, envp); });
}

int execv(const char* path, Strings arguments) noexcept { return execve(path, arguments, environ); }
int execvp(const char* name, Strings arguments) noexcept { return execvpe(name, arguments, environ); }

// Inside libc these call its own execve, past the one above.
int execl(const char* path, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int result = start_with_list(first, rest, [&](Strings argv) { return execv(path, argv); });
  va_end(rest);
  return result;
}

int execlp(const char* name, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int result = start_with_list(first, rest, [&](Strings argv) { return execvp(name, argv); });
  va_end(rest);
  return result;
}

int execle(const char* path, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int result =
      start_with_list(first, rest, [&](Strings argv) { return execve(path, argv, va_arg(rest, Strings)); });
  va_end(rest);
  return result;
}

int posix_spawn(pid_t* pid, const char* path, const posix_spawn_file_actions_t* actions,
                const posix_spawnattr_t* attributes, Strings arguments, Strings variables) {
  return start(path, arguments, variables, [&](const char* file, Strings argv, Strings envp) {
    return next.posix_spawn(pid, file, actions, attributes, argv, envp);
  });
}

int posix_spawnp(pid_t* pid, const char* name, const posix_spawn_file_actions_t* actions,
                 const posix_spawnattr_t* attributes, Strings arguments, Strings variables) {
  return start(name, arguments, variables, [&](const char* file, Strings argv, Strings envp) {
    return next.posix_spawnp(pid, file, actions, attributes, argv, envp);
  });
}

// A program built with AddressSanitizer refuses to start behind a preload. `run` says otherwise in ASAN_OPTIONS, but a
// build may set that itself.
const char* __asan_default_options() { return "verify_asan_link_order=0"; }

// Before GNU make 4.3 spawns a command, it calls eaccess and then stat on it, so a dead nvcc would never reach exec.
// Only that pair is answered for. To $(wildcard) and to `test -x` the path stays dead.

int eaccess(const char* path, int mode) noexcept {
  prepare();
  if (next.eaccess(path, mode) == 0) return 0;
  const bool is_make = std::strstr(program_invocation_short_name, "make") != nullptr;
  if (errno != ENOENT || mode != X_OK || !is_make || shim[0] == 0 || nvcc_shim::tool_named(path) != Tool::Nvcc) {
    return -1;
  }
  vouched_for = path;
  return 0;
}

int stat(const char* path, struct stat* status) noexcept {
  prepare();
  return next.stat != nullptr ? next.stat(path_to_stat(path), status)
                              : fstatat(AT_FDCWD, path_to_stat(path), status, 0);
}

// What stat was before glibc 2.33, and still is for programs built then.
int __xstat(int version, const char* path, struct stat* status) noexcept {
  prepare();
  return next.xstat != nullptr ? next.xstat(version, path_to_stat(path), status)
                               : fstatat(AT_FDCWD, path_to_stat(path), status, 0);
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name, bugprone-reserved-identifier)
#pragma GCC visibility pop
