#include "link/recorder.h"

#include <array>

#include "cmdline/derive.h"
#include "cmdline/parser.h"
#include "support/depfile.h"
#include "support/environment.h"
#include "support/hash.h"

namespace nvcc_shim {
namespace {

/// What nvcc, its profile and the host compiler read from the environment.
constexpr std::array kBearingVariables = {
    "C_INCLUDE_PATH", "CPATH", "CPLUS_INCLUDE_PATH", "CUDAFE_FLAGS",      "GCC_EXEC_PREFIX", "INCLUDES",
    "NVCC_CCBIN",     "PATH",  "PTXAS_FLAGS",        "SOURCE_DATE_EPOCH", "SYSTEM_INCLUDES"};
constexpr std::string_view kEveryCompileReads = "/cuda_runtime.h";
constexpr char kStampMark = '@';

bool lists_a_cuda_compile(const Words& headers) {
  return any(headers, [](const std::string& path) { return path.ends_with(kEveryCompileReads); });
}

/// The hundreds of installed headers are told apart by size and date. The project's own are hashed.
std::string stamp_of(const FileStatus& status) {
  return kStampMark + std::to_string(status.size) + "," + std::to_string(status.modified);
}

/// nvcc passes its arguments through a shell, which expands these.
Words variables_in(const Words& words) {
  Words names;
  for (const std::string& word : words) {
    for (std::string_view rest = after(word, "$"); !rest.empty(); rest = after(rest, "$")) {
      rest.remove_prefix(rest.starts_with('{') ? 1 : 0);
      names.emplace_back(rest.begin(), std::find_if_not(rest.begin(), rest.end(), is_name_char));
    }
  }
  return names;
}

Words externs_made_static(std::string_view diagnostics) {
  constexpr std::string_view kWarning = "extern declaration of the entity ";
  Words names;
  for (std::string_view rest = after(diagnostics, kWarning); !rest.empty(); rest = after(rest, kWarning)) {
    const std::string_view name = before(before(rest, " "), "<");
    add_once(names, std::string(name.substr(name.rfind(':') + 1)));
  }
  return names;
}

void add_file(Recipe& recipe, const std::string& path, bool is_installed) {
  const auto status = status_of(path);
  const auto text = status && status->is_regular && !is_installed ? read_file(path) : std::nullopt;
  if (!status || (!is_installed && !text) || starts_with_any(path, {"/dev/fd/", "/dev/std", "/proc/"})) {
    recipe.defect = path + " was no regular file, or was deleted while it was compiled";
  } else if (status->changed >= recipe.started && status->changed <= now()) {
    recipe.defect = path + " changed while it was compiled";
  } else {
    recipe.files[path] = text ? hash_of(*text) : stamp_of(*status);
    recipe.reads_clock = recipe.reads_clock || (text && contains_any(*text, {"__TIME__", "__DATE__", "__TIMESTAMP__"}));
  }
}

}  // namespace

HeaderWatch::HeaderWatch(Workspace& workspace, const Invocation& compile, Command& command)
    : workspace_(workspace), compile_(compile), command_(command), started_(now()) {
  // A compile cache would take the variable for a request of the user's, or answer without running gcc.
  const bool is_free = environment("SUNPRO_DEPENDENCIES").empty() && environment("DEPENDENCIES_OUTPUT").empty();
  if (!is_free || command.program != compile.program) return;
  list_ = workspace.scratch.file("headers.d");
  command.environment["SUNPRO_DEPENDENCIES"] = list_.string();
}

const Words& HeaderWatch::headers() {
  if (headers_) return *headers_;
  Words paths = parse_depfile(read_file(list_).value_or(""));
  if (!lists_a_cuda_compile(paths)) paths = ask_preprocessor();
  std::erase_if(paths, [](const std::string& path) {
    return contains(path, "tmpxft_") || contains(path, ".cudafe1.") || path.ends_with(".fatbin.c");
  });
  const std::string folder = command_.folder.empty() ? absolute_path(".").string() : command_.folder;
  for (std::string& path : paths) {
    if (!path.starts_with('/')) path.insert(0, folder + "/");
  }
  return headers_.emplace(std::move(paths));
}

Words HeaderWatch::ask_preprocessor() {
  Words paths;
  for (const std::string& source : compile_.cuda_sources()) {
    // -M replaces the phase, so what -dc implies must be said outright.
    const Invocation listing =
        rewrite(compile_step(compile_, source), {Option::Compile, Option::DeviceCompile, Option::WholeCompile},
                compile_.has(Option::DeviceCompile) ? Words{"-M", "-rdc=true"} : Words{"-M"});
    Command command = workspace_.command_for(listing);
    command.folder = command_.folder;
    command.environment.insert(command_.environment.begin(), command_.environment.end());
    const Outcome outcome = workspace_.runner.run(command);
    if (!outcome.ok()) return {};
    append(paths, parse_depfile(outcome.out));
  }
  return paths;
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

Recipe make_recipe(const Invocation& compile, const std::string& output, HeaderWatch& watch,
                   std::string_view diagnostics) {
  Recipe recipe{.nvcc = compile.program,
                .nvcc_identity = identity_of(compile.program),
                .folder = absolute_path(".").string(),
                .arguments = flat_words(compile),
                .source = compile.sources().at(0),
                .output = absolute_path(output).string(),
                .started = watch.started(),
                .externs_made_static = externs_made_static(diagnostics)};
  Words variables = variables_in(recipe.arguments);
  append(variables, kBearingVariables);
  for (const std::string& name : variables) {
    if (const char* value = std::getenv(name.c_str())) recipe.environment[name] = value;
  }
  if (recipe.source == "-") {
    recipe.defect = "its source came from standard input";
    return recipe;
  }
  add_file(recipe, recipe.source.starts_with('/') ? recipe.source : recipe.folder + "/" + recipe.source, false);
  if (!recipe.defect.empty()) return recipe;  // a pipe cannot be read again to list its headers
  const Words own = watch.project_headers();
  for (const std::string& header : watch.headers()) add_file(recipe, header, !has(own, header));
  if (watch.headers().empty() && extension(recipe.source) != ".cup") recipe.defect = "its headers could not be listed";
  return recipe;
}

void restore_surroundings(const Recipe& recipe, Command& command) {
  command.folder = recipe.folder;
  command.input_file = "/dev/null";
  Words variables = variables_in(recipe.arguments);
  append(variables, kBearingVariables);
  append(variables, {"SUNPRO_DEPENDENCIES", "DEPENDENCIES_OUTPUT"});
  for (const std::string& name : variables) command.environment[name] = std::nullopt;
  constexpr int64_t kSecond = 1'000'000'000;
  if (recipe.reads_clock) command.environment["SOURCE_DATE_EPOCH"] = std::to_string(recipe.started / kSecond);
  for (const auto& [name, value] : recipe.environment) command.environment[name] = value;
}

std::string staleness_of(const Recipe& recipe) {
  if (!recipe.defect.empty()) return recipe.defect;
  if (identity_of(recipe.nvcc) != recipe.nvcc_identity)
    return "its compiler, " + recipe.nvcc + ", has been replaced or removed";
  for (const auto& [path, known] : recipe.files) {
    const auto status = status_of(path);
    if (!status || !status->is_regular) return path + " has been moved or deleted since it was compiled";
    const std::string current =
        known.starts_with(kStampMark) ? stamp_of(*status) : hash_of(read_file(path).value_or(""));
    if (current != known) return path + " has changed since it was compiled";
  }
  return "";
}

}  // namespace nvcc_shim
