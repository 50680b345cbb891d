// The part of the exec hook for programs that seldom need the shim: host compilers, and CMake. They run as if it were
// not there, at no cost and with their own streams. Only one that is about to exit with an error becomes the shim.
#include <sys/auxv.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/tool_names.h"
#include "support/variables.h"

namespace {

/// How the program was started. It may change its directory, its environment and its arguments before it fails.
struct Start {
  pid_t process = 0;
  char* dir = nullptr;
  char** arguments = nullptr;  // the shim's
  char** variables = nullptr;
};

Start start_of_program;

/// With `room` empty places in front. Null if memory is short.
char** copy_of(char** list, size_t room) {
  size_t count = 0;
  while (list[count] != nullptr) ++count;
  auto** copy = static_cast<char**>(std::calloc(room + count + 1, sizeof(char*)));
  if (copy != nullptr) std::memcpy(copy + room, list, count * sizeof(char*));
  return copy;
}

void become_shim(int status, void* /*unused*/) {
  const Start& start = start_of_program;
  if (status != 1 || getpid() != start.process || chdir(start.dir) != 0) return;
  std::fflush(nullptr);
  execve(start.arguments[0], start.arguments, start.variables);
}

// glibc gives a constructor the arguments of main.
__attribute__((constructor)) void watch_for_failure(int count, char** arguments, char** variables) {
  using nvcc_shim::Tool;
  if (count < 2) return;
  const auto tool = nvcc_shim::tool_named(arguments[0]);
  if (tool != Tool::HostCompiler && tool != Tool::CMake) return;
  char* shim = std::getenv(nvcc_shim::kProgramVariable);
  const bool is_below_shim =
      std::getenv(nvcc_shim::kActiveVariable) != nullptr || std::getenv(nvcc_shim::kCompilingVariable) != nullptr;
  if (shim == nullptr || is_below_shim) return;

  const Start start{getpid(), getcwd(nullptr, 0), copy_of(arguments, 2), copy_of(variables, 0)};
  start_of_program = start;
  if (start.dir == nullptr || start.arguments == nullptr || start.variables == nullptr) return;
  start.arguments[0] = shim;
  start.arguments[1] = const_cast<char*>(nvcc_shim::kFailedArgument);
  start.arguments[2] = reinterpret_cast<char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr): its type
  on_exit(become_shim, nullptr);
}

}  // namespace
