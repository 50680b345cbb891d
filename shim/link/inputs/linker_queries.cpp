#include "link/inputs/linker_queries.h"

#include "base/paths.h"
#include "cmdline/parser.h"
#include "objects/archive.h"
#include "objects/container.h"
#include "objects/linker_script.h"
#include "support/environment.h"
#include "support/hash.h"
#include "toolkit/host_compiler.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

/// What a program prints for one flag, which changes only with the program and LIBRARY_PATH.
std::string remembered_answer(Workspace& workspace, const std::string& program, const std::string& flag) {
  const std::string key = hash_of(Strings{flag, program, identity_of(program), environment("LIBRARY_PATH")});
  if (auto answer = workspace.store.get(Shelf::Facts, key)) return std::move(*answer);
  Command command = below_shim(program, {flag});
  command.environment["LC_ALL"] = "C";
  command.input_file = "/dev/null";
  const Outcome outcome = workspace.runner.run(command);
  if (outcome.ok()) workspace.store.put(Shelf::Facts, key, outcome.out);
  return outcome.out;
}

/// GNU ld prints its built-in script. The other linkers have no directories of their own worth the name.
Strings dirs_of_linker(Workspace& workspace, const std::string& linker, const std::string& sysroot) {
  Strings dirs;
  for (const std::string& dir : parse_linker_script(remembered_answer(workspace, linker, "--verbose")).search_dirs) {
    dirs.push_back(dir.starts_with('=') ? sysroot + dir.substr(1) : dir);
  }
  return dirs;
}

std::string sysroot_of(const Invocation& link) {
  for (const std::string& arg : flat_argv(link)) {
    if (arg.starts_with("--sysroot=")) return std::string(after(arg, "="));
  }
  return "";
}

bool library_defines(const fs::path& path, const std::string& symbol) {
  // An archive's index spares reading the members of all but a few.
  const MappedFile file(path);
  if (is_archive(file.bytes()) && !contains(archive_index(file.bytes()), symbol + '\0')) return false;
  Container library(path.string());
  return any(library.items(), [&](const Container::Item& item) {
    return item.object.names_symbol_with(symbol + '\0') && item.object.host().defined.contains(symbol);
  });
}

}  // namespace

Strings default_library_dirs(Workspace& workspace, const Invocation& link) {
  if (link.tool == Tool::Linker) return dirs_of_linker(workspace, link.program, sysroot_of(link));
  Strings dirs = split(environment("LIBRARY_PATH"), ":");
  if (const std::string compiler = host_compiler_of(link); !compiler.empty()) {
    const std::string answer = remembered_answer(workspace, compiler, "-print-search-dirs");
    append(dirs, split(before(after(answer, "\nlibraries: ="), "\n"), ":"));
  }
  if (const auto linker = first_real(find_programs("ld"))) {
    append(dirs, dirs_of_linker(workspace, linker->string(), ""));
  }
  return dirs;
}

Strings ask_what_link_reads(Workspace& workspace, const Invocation& link) {
  Strings added = {"-o", workspace.scratch.file("traced").string()};
  append(added, link.tool == Tool::Nvcc ? Strings{"--no-device-link", "-Xlinker", "-t"} : Strings{"-t"});
  const Invocation traced = rewrite(
      link, {Option::Output, Option::SideOutput, Option::NoDeviceLink, Option::Run, Option::RunArguments}, added);
  // The list is whole even if the link then fails for want of a symbol.
  const Outcome outcome = workspace.runner.run(workspace.command_for(traced));
  Strings paths;
  for (const std::string& line : split(outcome.out, "\n")) {
    // A member is "archive(member)", or for an older GNU ld "(archive)member". mold puts "trace: " before each.
    const std::string_view name = line.starts_with("trace: ") ? after(line, " ") : line;
    for (const std::string_view path : {name, before(name, "("), before(after(name, "("), ")")}) {
      if (!is_file(std::string(path))) continue;
      add_once(paths, std::string(path));
      break;
    }
  }
  return paths;
}

std::string find_library_defining(const std::string& symbol, const Strings& dirs) {
  std::set<fs::path> seen;
  for (const std::string& dir : dirs) {
    if (!seen.insert(real_path(dir)).second) continue;
    for (const fs::path& path : entries_of(dir)) {
      const std::string name = path.filename().string();
      const bool is_library = name.starts_with("lib") && (name.ends_with(".a") || contains(name, ".so"));
      if (is_library && seen.insert(real_path(path)).second && library_defines(path, symbol)) return path.string();
    }
  }
  return "";
}

}  // namespace nvcc_shim
