// Decides from its name and first argument whether the shim stands in for a tool or runs a command of its own.

#include "app/commands.h"
#include "app/second_look.h"
#include "app/stand_in.h"
#include "base/paths.h"
#include "base/tool_names.h"
#include "process/signals.h"
#include "report/messages.h"
#include "support/error.h"
#include "support/variables.h"

namespace nvcc_shim {
namespace {

int dispatch(const std::string& own_name, const Strings& argv) {
  if (argv.size() >= 3 && argv[0] == kHookedArgument && is_compile_cache(argv[1])) {
    return stand_in({Tool::Nvcc, argv[2], {argv.begin() + 3, argv.end()}, argv[1]});
  }
  if (argv.size() >= 2 && argv[0] == kHookedArgument) {
    return stand_in({tool_named(argv[1]).value_or(Tool::Nvcc), argv[1], {argv.begin() + 2, argv.end()}});
  }
  if (argv.size() >= 2 && argv[0] == kFailedArgument) {
    return take_second_look(
        {tool_named(argv[1]).value_or(Tool::HostCompiler), argv[1], {argv.begin() + 2, argv.end()}});
  }

  if (base_name(own_name) == "nvcc-shim" && !argv.empty()) {
    if (const CommandSpec* command = find_command(argv[0])) {
      return run_command(*command, {argv.begin() + 1, argv.end()});
    }
  }
  const auto tool = tool_named(own_name);
  return stand_in({tool.value_or(Tool::Nvcc), tool ? own_name : "", argv});
}

}  // namespace
}  // namespace nvcc_shim

int main(int argc, char** argv) {
  using namespace nvcc_shim;
  try {
    return dispatch(argc > 0 ? argv[0] : "", Strings(argv + std::min(argc, 1), argv + argc));
  } catch (const Interrupted& interruption) {
    die_of(interruption.signal);
  } catch (const std::exception& error) {
    say(std::string("error: ") + error.what());
    return 1;
  }
}
