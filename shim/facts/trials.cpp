#include "facts/trials.h"

#include "toolkit/host_compiler.h"
#include "toolkit/locate.h"

namespace nvcc_shim {

bool LiveTrials::try_host_flags(const Strings& flags) {
  const std::string compiler = host_compiler_of(command_);
  Strings argv = flags;
  append(argv, {"-w", "-fsyntax-only", "-x", "c++", "/dev/null"});
  Command command = below_shim(compiler.empty() ? "gcc" : absolute_path(compiler).string(), argv);
  command.dir = workspace_.scratch.file("probe").parent_path().string();  // some flags write files
  return workspace_.runner.run(command).ok();
}

bool LiveTrials::search_compiled_text(std::string_view text) {
  if (!watch_ || watch_->headers().empty()) return true;
  Strings paths = watch_->project_headers();
  append(paths, command_.cuda_sources());
  return any(paths,
             [&](const std::string& path) { return !is_file(path) || contains(MappedFile(path).bytes(), text); });
}

}  // namespace nvcc_shim
