// Decides from its name and first argument whether the shim stands in for a tool or runs a command of its own.

#include "app/commands.h"
#include "app/stand_in.h"
#include "hooks/tool_names.h"
#include "process/signals.h"
#include "report/messages.h"
#include "support/error.h"
#include "support/variables.h"

namespace nvcc_shim {
namespace {

int dispatch(const std::string& own_name, const Words& words) {
  if (words.size() >= 3 && words[0] == kHookedArgument && is_compile_cache(words[1])) {
    return stand_in({Tool::Nvcc, words[2], {words.begin() + 3, words.end()}, words[1]});
  }
  if (words.size() >= 2 && words[0] == kHookedArgument) {
    return stand_in({tool_named(words[1]).value_or(Tool::Nvcc), words[1], {words.begin() + 2, words.end()}});
  }
  if (base_name(own_name) == "nvcc-shim" && !words.empty()) {
    if (const CommandSpec* command = find_command(words[0])) {
      return run_command(*command, {words.begin() + 1, words.end()});
    }
  }
  const auto tool = tool_named(own_name);
  return stand_in({tool.value_or(Tool::Nvcc), tool ? own_name : "", words});
}

}  // namespace
}  // namespace nvcc_shim

int main(int argc, char** argv) {
  using namespace nvcc_shim;
  try {
    return dispatch(argc > 0 ? argv[0] : "", Words(argv + std::min(argc, 1), argv + argc));
  } catch (const Interrupted& interruption) {
    die_of(interruption.signal);
  } catch (const std::exception& error) {
    say(std::string("error: ") + error.what());
    return 1;
  }
}
