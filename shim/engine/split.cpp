#include "engine/split.h"

#include "base/paths.h"
#include "cmdline/derive.h"
#include "cmdline/parser.h"
#include "engine/outputs.h"

namespace nvcc_shim {
namespace {

std::vector<Job> steps_of(Workspace& workspace, const Invocation& whole) {
  std::vector<Job> steps;
  if (whole.phase() == Phase::Compile) {
    for (const std::string& source : whole.sources()) steps.push_back({for_one_source(whole, source)});
    return steps;
  }
  Strings objects;
  for (const std::string& source : whole.sources()) {
    objects.push_back(workspace.scratch.file(stem(source) + ".o").string());
    workspace.scratch.label(objects.back(), source);
    // An archive's members are linked by some later command, which needs their recipes.
    steps.push_back({rewrite(compile_step(whole, source), {}, {"-o", objects.back()}), whole.phase() == Phase::Link});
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

}  // namespace

void build_split(Workspace& workspace, Job& job, const std::function<Result(Job)>& build_step) {
  workspace.before_repair();
  std::optional<Quarantine> doubted;
  if (job.has_run && job.result.outcome.ok()) doubted.emplace(workspace, job.current);

  Result steps;
  for (Job& step : steps_of(workspace, job.current)) {
    if (steps.outcome.ok()) add_step(steps, build_step(std::move(step)));
  }

  const auto is_dead_end = [&](const Note& note) {
    return note.policy == job.split_requested_by &&
           (note.level == Note::Level::Refusal || note.level == Note::Level::Explanation);
  };
  const bool led_nowhere = !steps.outcome.ok() && any(steps.notes, is_dead_end);
  if (led_nowhere) {
    std::erase_if(steps.notes, [&](const Note& note) {
      return note.policy == job.split_requested_by && note.level == Note::Level::Repaired;
    });
  }
  const bool was_in_vain = doubted ? steps.outcome.ok() : !steps.outcome.ok();
  if (job.has_run && was_in_vain && (led_nowhere || !steps.has(Note::Level::Repaired))) {
    if (doubted) doubted->restore();
  } else {
    job.result.outcome = std::move(steps.outcome);
    job.watch.reset();  // the steps have recorded their own recipes
  }
  append(job.result.notes, steps.notes);
}

}  // namespace nvcc_shim
