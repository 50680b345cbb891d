#include "engine/live_facts.h"

#include <dlfcn.h>

#include "cmdline/derive.h"
#include "cmdline/option_table.h"
#include "engine/project_sources.h"
#include "objects/container.h"
#include "objects/device_symbols.h"
#include "support/environment.h"
#include "support/error.h"
#include "toolkit/host_compiler.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

/// The nvcc that belongs with another tool's command: beside ptxas, or beside the headers that a compile names.
std::string nvcc_near(const Invocation& invocation) {
  if (invocation.tool == Tool::Ptxas) return (fs::path(invocation.program).parent_path() / "nvcc").string();
  for (const std::string& dir : invocation.items(Option::IncludePath)) {
    if (is_executable(dir + "/../bin/nvcc")) return absolute_path(dir + "/../bin/nvcc").string();
  }
  return "";
}

}  // namespace

void LiveFacts::forget_link() {
  analysis_.reset();
  host_files_.reset();
}

LinkAnalysis& LiveFacts::analysis() {
  if (!analysis_) analysis_ = std::make_unique<LinkAnalysis>(workspace_, job_.current);
  return *analysis_;
}

const Toolkit& LiveFacts::toolkit() {
  const Invocation& invocation = job_.current;
  const bool is_nvcc = invocation.tool == Tool::Nvcc;
  if (is_nvcc && is_executable(invocation.program)) return workspace_.toolkits.describe(invocation.program);
  try {
    if (invocation.tool == Tool::Linker) return analysis().toolkit();
    return workspace_.find_toolkit(nvcc_near(invocation));
  } catch (const Error&) {
    static const Toolkit none;  // a machine without CUDA still compiles and links
    return none;
  }
}

bool LiveFacts::is_runnable(const std::string& program) { return !find_programs(program).empty(); }

Symbols LiveFacts::exports_of(const std::string& library) {
  Symbols symbols;
  Container container(library);
  for (const auto& [member, object] : container.items()) {
    symbols.insert(object.host().defined.begin(), object.host().defined.end());
  }
  return symbols;
}

bool LiveFacts::is_in_c_library(const std::string& symbol) {
  static void* const math_and_c = dlopen("libm.so.6", RTLD_LAZY);
  return dlsym(math_and_c, symbol.c_str()) != nullptr;
}

bool LiveFacts::host_compiler_accepts(const Strings& flags) {
  const std::string compiler = host_compiler_of(job_.current);
  Strings argv = flags;
  append(argv, {"-w", "-fsyntax-only", "-x", "c++", "/dev/null"});
  Command command = below_shim(compiler.empty() ? "gcc" : absolute_path(compiler).string(), argv);
  command.dir = workspace_.scratch.file("probe").parent_path().string();  // some flags write files
  return workspace_.runner.run(command).ok();
}

Strings LiveFacts::option_names() {
  Strings names;
  for (const OptionSpec& spec : option_table()) {
    append(names, {std::string(spec.short_name), std::string(spec.long_name)});
  }
  return names;
}

bool LiveFacts::was_repaired_before(const Cause& cause) {
  const Strings outputs = outputs_of(job_.requested);
  const auto entry = outputs.empty() ? std::nullopt : workspace_.journal.read(absolute_path(outputs[0]).string());
  return entry && any(entry->notes, [&](const JournalNote& note) { return note.repaired && note.cause == cause.id; });
}

const std::vector<SourceFile>& LiveFacts::sources() {
  if (!sources_) sources_ = read_project_sources(job_.requested);
  return *sources_;
}

const std::vector<DeviceSymbols>& LiveFacts::built_code() {
  if (built_code_) return *built_code_;
  std::vector<DeviceSymbols>& code = built_code_.emplace();
  for (const std::string& output : outputs_of(job_.current)) {
    Container container(output);
    for (const auto& [member, object] : container.items()) {
      for (const Fatbin& fatbin : object.fatbins()) add_symbols(fatbin, code.emplace_back());
    }
  }
  return code;
}

bool LiveFacts::compiled_text_mentions(std::string_view text) {
  if (!job_.watch || job_.watch->headers().empty()) return true;
  Strings paths = job_.watch->project_headers();
  append(paths, job_.current.cuda_sources());
  return any(paths,
             [&](const std::string& path) { return !is_file(path) || contains(MappedFile(path).bytes(), text); });
}

Strings LiveFacts::inputs_of_32_bits() {
  Strings names;
  for (const LinkFile& file : analysis().inputs().files()) {
    if (file.object.is_32_bit()) add_once(names, workspace_.scratch.with_labels(file.location.path));
  }
  return names;
}

Strings LiveFacts::undefined_symbols(std::string_view prefix) {
  const std::vector<LinkFile>& files = analysis().inputs().files();
  Strings symbols;
  for (const LinkFile& file : files) {
    if (!file.object.names_symbol_with(prefix)) continue;
    for (const std::string& symbol : file.object.host().undefined) {
      const auto defines_it = [&](const LinkFile& other) {
        return other.object.names_symbol_with(symbol) && other.object.host().defined.contains(symbol);
      };
      if (symbol.starts_with(prefix) && !has(symbols, symbol) && !any(files, defines_it)) symbols.push_back(symbol);
    }
  }
  return symbols;
}

const std::vector<HostFile>& LiveFacts::host_files() {
  if (host_files_) return *host_files_;
  const LinkInputs& inputs = analysis().inputs();
  const std::vector<bool> linked = inputs.linked();
  std::vector<HostFile>& files = host_files_.emplace();
  for (const LinkFile& file : inputs.files()) {
    HostFile& host = files.emplace_back(file.object.host());
    host.name = file.name;
    host.is_linked = linked[files.size() - 1];
    host.callable = file.object.callable_functions();
    host.kernels = file.object.device().kernels;
  }
  return files;
}

}  // namespace nvcc_shim
