// libFuzzer's entry point for each parser of the project. FUZZ_TARGET picks one.
#include <cstdlib>
#include <map>

#include "cmdline/derive.h"
#include "cmdline/parser.h"
#include "cmdline/words.h"
#include "config/settings.h"
#include "link/extern_scan.h"
#include "logs/log_reader.h"
#include "nvcc_shim/targets.h"
#include "objects/archive.h"
#include "objects/device_symbols.h"
#include "objects/object_file.h"
#include "objects/ptx.h"
#include "policies/registry.h"
#include "support/depfile.h"
#include "support/environment.h"

namespace nvcc_shim {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

/// Command lines of every tool, with their option files, lists and targets.
void fuzz_command(std::string_view bytes) {
  const Words words = split(before(bytes, "\1"), "\n");
  const std::string file(after(bytes, "\1"));
  for (const Tool tool : {Tool::Nvcc, Tool::Ptxas, Tool::Linker, Tool::HostCompiler}) {
    const Invocation parsed =
        parse(tool, "tool", words, {file, "", [&](const std::string&) { return file.substr(0, 200); }});
    require(command_line(parsed) == words);
    named_targets(parsed);
    outputs_of(without_outputs(parsed));
  }
  require(split_response_file(render_option_file(words)) == words);
}

/// Archives, host objects, fatbins and cubins.
void fuzz_binary(std::string_view bytes) {
  for (const ArchiveMember& member : read_archive(bytes)) require(member.bytes.size() <= bytes.size());
  DeviceSymbols symbols;
  for (const Fatbin& fatbin : read_fatbins(bytes)) add_symbols(fatbin, symbols);
  const std::string copy(bytes);
  const ObjectFile object(copy);
  require(object.callable_functions().size() <= object.host().defined.size());
}

/// PTX, C++ source and dependency files.
void fuzz_code(std::string_view bytes) {
  const PtxModule module{std::string(bytes)};
  DeviceSymbols symbols;
  module.add_symbols_to(symbols);
  for (const std::string& name : symbols.defined) require(module.fingerprint(name) != module.local_state_of(name));
  extern_device_names(bytes);
  parse_depfile(bytes);
}

/// Logs and settings files.
void fuzz_text(std::string_view bytes) {
  Settings(all_policies()).read_file(bytes, "file", Settings::Trust::User);
  render(read_log(all_policies(), [&] { return std::string(std::exchange(bytes, {})); }));
}

}  // namespace
}  // namespace nvcc_shim

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace nvcc_shim;
  static const std::map<std::string, void (*)(std::string_view)> targets = {
      {"binary", fuzz_binary}, {"code", fuzz_code}, {"command", fuzz_command}, {"text", fuzz_text}};
  static const auto target = targets.at(environment("FUZZ_TARGET"));
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}
