#include "recipes/side_inputs.h"

#include <climits>

#include "base/option_text.h"
#include "cmdline/parser.h"
#include "cmdline/quoting.h"
#include "support/environment.h"

namespace nvcc_shim {
namespace {

constexpr size_t kMaxFiles = 100;

void add_named_files(std::string_view options, Strings& paths) {
  std::string previous;
  for (const std::string& arg : split_response_file(options)) {
    for (const std::string& part : split(arg, ",=")) {
      const bool is_named = is_one_of(option_name(previous), {"-specs", "-optf", "-options-file"});
      std::string path;
      if (is_named) path = part;
      if (part.starts_with('@')) path = part.substr(1);
      if (!path.empty() && paths.size() < kMaxFiles && status_of(path)) add_once(paths, path);
      previous = part;
    }
  }
}

/// Those that a user fills, and not the compilers' own.
Strings include_dirs(const Invocation& compile) {
  Strings dirs = compile.items(Option::IncludePath);
  const Strings forwarded = split_response_file(join(compile.items(Option::CompilerOptions), " "));
  append(dirs, parse(Tool::HostCompiler, "", forwarded).items(Option::IncludePath));
  for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"}) append(dirs, split(environment(variable), ":"));
  append(dirs, {"/usr/local/include", "/usr/include"});
  return dirs;
}

}  // namespace

Strings forwarded_files(const Invocation& compile) {
  Strings paths;
  for (const size_t index : compile.find({Option::CompilerOptions, Option::DeviceLinkSetting, Option::Unknown})) {
    const Argument& argument = compile.arguments[index];
    add_named_files(argument.option == Option::Unknown ? argument.argv[0] : join(argument.items, " "), paths);
  }
  for (size_t next = 0; next < paths.size();) {  // which grows
    add_named_files(MappedFile(paths[next++]).bytes(), paths);
  }
  return paths;
}

std::vector<Strings> probed_paths(const Invocation& compile, const std::string& path, std::string_view text) {
  constexpr std::string_view kTest = "__has_include";
  std::vector<Strings> tests;
  for (std::string_view rest = after(text, kTest); !rest.empty(); rest = after(rest, kTest)) {
    const std::string_view operand = trim(before(after(before(rest.substr(0, PATH_MAX), "\n"), "("), ")"));
    if (operand.size() < 3 || !starts_with_any(operand, {"\"", "<"})) continue;
    Strings places = include_dirs(compile);
    if (operand.starts_with('"')) places.insert(places.begin(), fs::path(path).parent_path().string());
    for (std::string& place : places) place = path_from(place, std::string(operand.substr(1, operand.size() - 2)));
    tests.push_back(std::move(places));
  }
  return tests;
}

}  // namespace nvcc_shim
