#include "recipes/replay.h"

#include <fmt/core.h>

#include "base/diagnostic_parser.h"
#include "base/paths.h"
#include "base/relocatable.h"
#include "cmdline/change.h"
#include "cmdline/parser.h"
#include "process/parallel.h"
#include "process/signals.h"
#include "recipes/extern_scan.h"
#include "recipes/marker.h"
#include "recipes/recorder.h"
#include "support/hash.h"

namespace nvcc_shim {
namespace {

using Goal = Replay::Goal;

Invocation as_relocatable(Workspace& workspace, const Invocation& compile) {
  const Toolkit& toolkit = workspace.toolkits.describe(compile.program);
  const auto local_gpus = [&] { return workspace.toolkits.local_gpus(toolkit); };
  return apply(compile, make_relocatable(compile, toolkit, workspace.settings.is_on("lto"), local_gpus)).value();
}

Invocation compile_for(Workspace& workspace, const Replay& replay) {
  Invocation compile = parse(Tool::Nvcc, replay.recipe.nvcc, replay.recipe.arguments);
  // The user has seen this file's warnings, and -Werror must not make a new one fatal.
  Strings added = {"-w"};
  append(added, replay.flags);
  if (contains(join(replay.recipe.arguments, " "), "-flto")) append(added, {"-Xcompiler", "-fno-lto"});
  compile = rewrite(compile, {Option::Verbose}, added);
  const auto in_phase = [&](const Strings& argv) {
    Strings phase = argv;  // for one architecture, as -E and -ptx take no more
    if (const Argument* last = compile.last(Option::Gencode); last != nullptr && !compile.has(Option::Arch)) {
      phase.push_back("-arch=" + std::string(before(after(last->value, "arch="), ",")));
    }
    return rewrite(compile,
                   {Option::Compile, Option::DeviceCompile, Option::WholeCompile, Option::Rdc, Option::Lto,
                    Option::Gencode, Option::Code},
                   phase);
  };
  switch (replay.goal) {
    case Goal::Twin: return as_relocatable(workspace, compile);
    case Goal::PlainPtx: return in_phase({"-ptx", "-rdc=true", "-G", "-DNDEBUG"});  // assert() would embed paths
    case Goal::Externs: return in_phase({"-E"});
    case Goal::Object: break;
  }
  return compile;
}

std::string first_error(const Outcome& outcome) {
  const std::string line = first_error_in(outcome.err + outcome.out);
  return line.empty() ? fmt::format("status {}", outcome.status) : line;
}

/// A header that the replay read and the object did not: it hides another on the search path, or a source asks for
/// it with __has_include. An old one may also be read only because of the replay's own flags.
std::string find_new_header(Workspace& workspace, HeaderWatch& watch, const Recipe& recipe) {
  const Strings unknown =
      those_where(watch.headers(), [&](const std::string& header) { return !recipe.files.contains(header); });
  if (unknown.empty()) return "";
  for (const std::string& header : unknown) {
    if (status_of(header).value_or(FileStatus{}).changed >= recipe.started) return header;
  }

  // Dates do not show a directory that was moved, or another toolkit behind a script. The original flags must tell.
  std::set<fs::path> known;
  for (const auto& [path, hash] : recipe.files) known.insert(real_path(path));
  Command original;
  restore_environment(recipe, original);
  const Strings& arguments = recipe.first_arguments.empty() ? recipe.arguments : recipe.first_arguments;
  const Strings headers = list_headers(workspace, parse(Tool::Nvcc, recipe.nvcc, arguments), original);
  const auto* found =
      first_where(headers, [&](const std::string& header) { return !known.contains(real_path(header)); });
  return found == nullptr ? "" : *found;
}

/// A product must come from what the original object came from. The recipe is checked before the compile, and again
/// after it, since a file may be saved meanwhile.
Product build(Workspace& workspace, const Replay& replay, const Invocation& compile) {
  if (std::string problem = staleness_of(replay.recipe); !problem.empty()) return {.problem = problem};
  const fs::path output = workspace.scratch.file(stem(replay.recipe.source) + ".o");
  Command command = workspace.command_for(rewrite(compile, {}, {"-o", output.string()}));
  restore_environment(replay.recipe, command);
  HeaderWatch watch(workspace, compile, command);
  const Outcome outcome = workspace.runner.run(command);
  if (!outcome.ok()) return {.problem = "compiling it again failed: " + first_error(outcome)};

  if (std::string problem = staleness_of(replay.recipe); !problem.empty()) return {.problem = problem};
  if (const std::string header = find_new_header(workspace, watch, replay.recipe); !header.empty()) {
    return {.problem = header + " has appeared on its search path since it was compiled"};
  }
  if (replay.goal == Goal::Twin) mark_repaired(workspace, output);
  const MappedFile file(output);
  return {replay.goal == Goal::Externs ? join(extern_device_names(file.bytes()), "\n") : std::string(file.bytes())};
}

}  // namespace

// Each product is keyed by its recipe and its command. The lock makes parallel links that need one twin wait for the
// first of them, rather than all compile it.
std::vector<Product> replay_all(Workspace& workspace, const std::vector<Replay>& replays) {
  std::vector<Invocation> compiles;
  compiles.reserve(replays.size());
  for (const Replay& replay : replays) compiles.push_back(compile_for(workspace, replay));
  workspace.store.problem();  // settled here, before there are threads

  std::vector<Product> products(replays.size());
  std::vector<char> is_new(replays.size());
  run_in_parallel(replays.size(), [&](size_t index) {
    const std::string key = hash_of(Strings{key_of(replays[index].recipe), hash_of(flat_argv(compiles[index]))});
    const Descriptor lock = workspace.store.lock(key, stop_if_interrupted);
    if (auto bytes = workspace.store.get(Shelf::Products, key)) {
      products[index] = {std::move(*bytes)};
      return;
    }
    products[index] = build(workspace, replays[index], compiles[index]);
    is_new[index] = static_cast<char>(products[index].problem.empty());
    if (is_new[index] != 0) workspace.store.put(Shelf::Products, key, products[index].bytes);
  });

  for (size_t index = 0; index < replays.size(); ++index) {
    if (compiles[index].phase() != Phase::Compile || !products[index].problem.empty()) continue;
    Recipe recipe = replays[index].recipe;  // a later repair may need to build on this one
    if (recipe.first_arguments.empty()) recipe.first_arguments = recipe.arguments;
    recipe.arguments = flat_argv(compiles[index]);
    workspace.recipes.remember(products[index].bytes, recipe);
  }
  if (any(is_new, std::identity())) workspace.store.trim();
  return products;
}

}  // namespace nvcc_shim
