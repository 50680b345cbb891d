#include "cmdline/change.h"

#include "base/text.h"
#include "cmdline/link_line.h"
#include "cmdline/parser.h"

namespace nvcc_shim {
namespace {

/// An argument of the command, as the change has left it so far.
struct Slot {
  Strings argv;
  bool is_taken = false;
};

/// The end of the slots from `first` on that spell exactly `wanted`, if they do.
std::optional<size_t> end_of_run(const std::vector<Slot>& slots, size_t first, const Strings& wanted) {
  Strings run;
  size_t end = first;
  while (run.size() < wanted.size() && end < slots.size() && !slots[end].is_taken) append(run, slots[end++].argv);
  return run == wanted ? std::optional(end) : std::nullopt;
}

bool substitute(std::vector<Slot>& slots, const Substitution& substitution) {
  if (substitution.from.empty()) {
    slots.push_back({substitution.to, true});
    return true;
  }
  for (size_t first = 0; first < slots.size(); ++first) {
    const std::optional<size_t> end = end_of_run(slots, first, substitution.from);
    if (!end) continue;
    for (size_t index = first; index < *end; ++index) slots[index] = {{}, true};
    slots[first].argv = substitution.to;
    return true;
  }
  return false;
}

/// Makes the later substitution within what an earlier one put in. False if it is about other arguments.
bool absorb(std::vector<Substitution>& earlier, const Substitution& later) {
  if (later.from.empty() || later.origin.kind != Origin::Kind::Shim) return false;
  for (Substitution& substitution : earlier) {
    Strings& to = substitution.to;
    const auto at = std::search(to.begin(), to.end(), later.from.begin(), later.from.end());
    if (at == to.end()) continue;
    to.insert(to.erase(at, at + std::ssize(later.from)), later.to.begin(), later.to.end());
    return true;
  }
  return false;
}

}  // namespace

std::optional<Invocation> apply(const Invocation& command, const CommandChange& change, const std::string& compat_dir) {
  std::vector<Slot> slots;
  for (const Argument& argument : command.arguments) {
    if (argument.option != Option::OptionsFile) slots.push_back({argument.argv});
  }
  for (const Substitution& substitution : change.flags) {
    if (!substitute(slots, substitution)) return std::nullopt;
  }

  Strings argv;
  for (const std::string& dir : change.header_overlays) {
    argv.push_back("-I" + (dir.starts_with('/') ? dir : join({compat_dir, dir}, "/")));
  }
  for (const Slot& slot : slots) append(argv, slot.argv);
  append(argv, change.support);
  for (const std::string& header : change.preincludes) append(argv, {"-include", join({compat_dir, header}, "/")});

  Invocation changed = with_argv(command, argv);
  if (!change.libraries.empty()) changed = add_libraries(changed, change.libraries);
  if (!change.program.to.empty()) changed.program = change.program.to.front();
  return changed;
}

bool builds_on(const CommandChange& first, const CommandChange& second) {
  std::vector<Substitution> earlier = first.flags;
  return any(second.flags, [&](const Substitution& later) { return absorb(earlier, later); });
}

CommandChange compose(const CommandChange& first, const CommandChange& second) {
  CommandChange sum = first;
  std::vector<Substitution> others;
  for (const Substitution& later : second.flags) {
    if (!absorb(sum.flags, later)) others.push_back(later);
  }
  append(sum.flags, others);
  std::erase_if(sum.flags, [](const Substitution& undone) { return undone.from.empty() && undone.to.empty(); });

  append(sum.support, second.support);
  append(sum.libraries, second.libraries);
  append(sum.preincludes, second.preincludes);
  // The later overlay goes in front.
  sum.header_overlays = second.header_overlays;
  append(sum.header_overlays, first.header_overlays);
  if (sum.program.to.empty()) sum.program.from = second.program.from;
  if (!second.program.to.empty()) sum.program.to = second.program.to;
  return sum;
}

}  // namespace nvcc_shim
