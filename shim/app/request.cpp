#include "app/request.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/paths.h"
#include "cmdline/parser.h"
#include "hooks/hook_files.h"
#include "hooks/mirror.h"
#include "process/signals.h"
#include "support/environment.h"
#include "support/error.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

constexpr size_t kLargestOptionFile = size_t{64} << 20U;

std::optional<std::string> read_option_file(const std::string& path, Strings& pipes) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  if (S_ISREG(status.st_mode)) {
    return static_cast<size_t>(status.st_size) <= kLargestOptionFile ? read_file(path) : std::nullopt;
  }
  if (!S_ISFIFO(status.st_mode)) return std::nullopt;
  pipes.push_back(path);
  std::string text;
  read_to_end(Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)).get(), [&](std::string_view bytes) {
    if (text.append(bytes).size() > kLargestOptionFile) {
      throw FatalError(fmt::format("the option file {} is a pipe of more than 64 MiB", path));
    }
  });
  stop_if_interrupted();
  return text;
}

/// The copy also becomes the shim's own standard input, for the original command if the shim fails.
std::string copy_standard_input(Scratch& scratch) {
  std::string path = scratch.file("stdin", "").string();
  const Descriptor copy(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  read_to_end(STDIN_FILENO, [&](std::string_view bytes) {
    if (!write_all(copy.get(), bytes)) throw FatalError("cannot write " + path);
    stop_if_interrupted();
  });
  stop_if_interrupted();
  dup2(Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)).get(), STDIN_FILENO);
  return path;
}

}  // namespace

std::string real_tool(const Request& request, const Settings& settings) {
  if (request.tool == Tool::Nvcc) return find_nvcc(settings.text("nvcc"), request.named).string();
  if (request.tool == Tool::Ptxas) {
    const auto programs = find_programs(request.named);
    if (!programs.empty() && first_real({programs.front()})) return programs.front().string();
    const auto mirrored = programs.empty() ? std::nullopt : mirrored_around(programs.front());
    const fs::path beside =
        (mirrored ? mirrored->root / "bin" : real_path(find_nvcc(settings.text("nvcc"))).parent_path()) / "ptxas";
    if (is_executable(beside) && first_real({beside})) return beside.string();
  }
  const auto program = real_program(request.named);
  if (!program) throw Error("found no real " + base_name(request.named));
  return program->string();
}

bool names_dead_path(const Request& request) {
  if (!contains(request.named, "/") || status_of(request.named)) return false;
  // Some callers find a program by trying to start it in each directory of PATH, up to the first that has it.
  const fs::path named = request.named;
  for (const std::string& dir : split(environment("PATH"), ":")) {
    if (dir == named.parent_path()) return false;
    if (is_executable(dir / named.filename())) break;
  }
  return true;
}

Invocation read_invocation(Workspace& workspace, const Request& request, const std::string& program) {
  Strings pipes;
  ParseContext context{.read_option_file = [&](const std::string& path) { return read_option_file(path, pipes); }};
  if (request.tool == Tool::Nvcc) {
    context.prepend_flags = environment("NVCC_PREPEND_FLAGS");
    context.append_flags = environment("NVCC_APPEND_FLAGS");
  }
  Invocation invocation = parse(request.tool, program, request.argv, context);
  invocation.edited = !pipes.empty();
  // A pipe that the parser left to the tool has been drained, and the tool would read nothing from it.
  for (const std::string& path : pipes) {
    if (has(invocation.items(Option::Other), path)) {
      throw FatalError(fmt::format(
          "the option file {} is a pipe that is too long, names itself, or is listed with an unreadable file", path));
    }
  }
  if (has(invocation.items(Option::Input), "-") && invocation.phase() != Phase::Query) {
    workspace.input_file = copy_standard_input(workspace.scratch);
  }
  const auto real_paths = invocation.links() ? without_mirror_paths(flat_argv(invocation)) : std::nullopt;
  return real_paths ? with_argv(invocation, *real_paths) : invocation;
}

}  // namespace nvcc_shim
