#include "recipes/header_watch.h"

#include "cmdline/derive.h"
#include "cmdline/parser.h"
#include "support/depfile.h"
#include "support/environment.h"
#include "toolkit/host_compiler.h"

namespace nvcc_shim {
namespace {

constexpr std::string_view kEveryCompileReads = "/cuda_runtime.h";

bool lists_a_cuda_compile(const Words& headers) {
  return any(headers, [](const std::string& path) { return path.ends_with(kEveryCompileReads); });
}

/// The files of a dependency list that a command wrote, without nvcc's temporary ones.
Words lasting_files(std::string_view depfile, const Command& command) {
  Words paths = parse_depfile(depfile);
  std::erase_if(paths, [](const std::string& path) {
    return contains_any(path, {"tmpxft_", ".cudafe1."}) || path.ends_with(".fatbin.c");
  });
  const std::string folder = command.folder.empty() ? absolute_path(".").string() : command.folder;
  for (std::string& path : paths) path = path_from(folder, path);
  return paths;
}

}  // namespace

Words list_headers(Workspace& workspace, const Invocation& compile, const Command& like) {
  std::string rules;
  for (const std::string& source : compile.cuda_sources()) {
    // -M replaces the phase, so what -dc implies must be said outright.
    const Invocation listing =
        rewrite(compile_step(compile, source),
                {Option::Compile, Option::DeviceCompile, Option::WholeCompile, Option::Ptx, Option::Preprocess},
                compile.has(Option::DeviceCompile) ? Words{"-M", "-rdc=true"} : Words{"-M"});
    Command command = workspace.command_for(listing);
    command.folder = like.folder;
    command.environment.insert(like.environment.begin(), like.environment.end());
    const Outcome outcome = workspace.runner.run(command);
    if (!outcome.ok()) return {};
    rules += outcome.out;
  }
  return lasting_files(rules, like);
}

HeaderWatch::HeaderWatch(Workspace& workspace, const Invocation& compile, Command& command)
    : workspace_(workspace), compile_(compile), command_(command), started_(now()) {
  const bool is_free = environment("SUNPRO_DEPENDENCIES").empty() && environment("DEPENDENCIES_OUTPUT").empty();
  // A compile cache may answer without running gcc. Given the variable, ccache 4.7 reports success and compiles
  // nothing.
  const bool is_cached = command.program != compile.program || leads_to_cache(compile.program) ||
                         leads_to_cache(host_compiler_of(compile));
  if (!is_free || is_cached) return;
  list_ = workspace.scratch.file("headers.d");
  command.environment["SUNPRO_DEPENDENCIES"] = list_.string();
  command.environment["CCACHE_DISABLE"] = "1";  // for one that is hidden deeper
}

const Words& HeaderWatch::headers() {
  if (headers_) return *headers_;
  Words paths = lasting_files(read_file(list_).value_or(""), command_);
  return headers_.emplace(lists_a_cuda_compile(paths) ? std::move(paths)
                                                      : list_headers(workspace_, compile_, command_));
}

Words HeaderWatch::project_headers() {
  Words installed = {"/usr/include/", "/usr/lib/"};
  for (const std::string& path : headers()) {
    if (path.ends_with(kEveryCompileReads) &&
        has(headers(), replace_all(path, kEveryCompileReads, "/crt/host_config.h"))) {
      installed.push_back(replace_all(path, kEveryCompileReads, "/"));
      installed.push_back(real_path(installed.back()).string() + "/");
    }
  }
  Words own = headers();
  std::erase_if(own, [&](const std::string& path) {
    return any(installed, [&](const std::string& folder) { return path.starts_with(folder); });
  });
  return own;
}

}  // namespace nvcc_shim
