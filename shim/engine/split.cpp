#include "engine/split.h"

#include "base/paths.h"
#include "cmdline/derive.h"
#include "engine/outputs.h"

namespace nvcc_shim {
namespace {

using Level = Note::Level;

/// One compile for each source, and then the link or archive if the command has one.
std::vector<Task> steps_of(Workspace& workspace, const Invocation& whole) {
  std::vector<Task> steps;
  if (whole.phase() != Phase::Link && whole.phase() != Phase::Library) {
    for (const std::string& source : whole.sources()) steps.push_back({for_one_source(whole, source)});
    return steps;
  }
  Strings objects;
  for (const std::string& source : whole.sources()) {
    objects.push_back(workspace.scratch.file(stem(source) + ".o").string());
    workspace.scratch.label(objects.back(), source);
    // An archive's members are linked by some later command, which needs their recipes.
    steps.push_back({compile_step_into(whole, source, objects.back()), whole.phase() == Phase::Link});
  }
  steps.push_back({final_step(whole, objects)});
  return steps;
}

void add_step(Result& sum, const Result& step) {
  sum.outcome.status = step.outcome.status;
  sum.outcome.signal = step.outcome.signal;
  if (!step.outcome.shown) {
    sum.outcome.out += step.outcome.out;
    // Each step repeats the driver's remarks on the command line, which the whole command makes once.
    std::string_view err = step.outcome.err;
    while (err.starts_with("nvcc warning") && contains(sum.outcome.err, before(err, "\n"))) err = after(err, "\n");
    sum.outcome.err += err;
  }
  append(sum.notes, step.notes);
}

/// Whether the policy that asked for the split has itself given up on a step.
bool is_dead_end(const Result& steps, const Policy& policy) {
  return !steps.outcome.ok() && any(steps.notes, [&](const Note& note) {
    return note.policy == &policy && (note.fails_command() || note.level == Level::Explanation);
  });
}

}  // namespace

// A split has one of three starts: the whole command has not run, it has failed, or it has succeeded and a policy
// doubts the result. In the last two the user has a claim to nvcc's own result unless the steps know better. They do
// if they end otherwise than the whole did, or if a repair got them further.
void build_split(Workspace& workspace, Attempt& whole, const Policy& requested_by,
                 const std::function<Result(const Task&)>& build_step) {
  guard_outputs(workspace);
  std::optional<Quarantine> doubted;
  if (whole.outcome && whole.outcome->ok()) doubted.emplace(workspace, whole.command);

  Result steps;
  for (const Task& step : steps_of(workspace, whole.command)) {
    add_step(steps, build_step(step));
    if (!steps.outcome.ok()) break;
  }

  // At a dead end, the policy's repairs only traded nvcc's error for a later one about files that the user never named.
  const bool led_nowhere = is_dead_end(steps, requested_by);
  if (led_nowhere) {
    std::erase_if(steps.notes,
                  [&](const Note& note) { return note.policy == &requested_by && note.level == Level::Repaired; });
  }
  const bool ends_alike = whole.outcome && whole.outcome->ok() == steps.outcome.ok();
  const bool got_further = !led_nowhere && steps.has(Level::Repaired);
  if (ends_alike && !got_further) {
    workspace.trace.add("the steps gained nothing, so the result of the whole command stands");
    if (doubted) doubted->restore();
  } else {
    whole.outcome = std::move(steps.outcome);
    whole.watch.reset();  // the steps have recorded their own recipes
  }
  append(whole.notes, steps.notes);
}

}  // namespace nvcc_shim
