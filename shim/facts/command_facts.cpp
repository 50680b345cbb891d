#include "facts/command_facts.h"

#include "cmdline/derive.h"
#include "facts/project_sources.h"

namespace nvcc_shim {

bool LiveCommandFacts::was_repaired_before(const Cause& cause) {
  const Strings outputs = outputs_of(task_.requested);
  const auto entry = outputs.empty() ? std::nullopt : workspace_.journal.read(absolute_path(outputs[0]).string());
  return entry && any(entry->notes, [&](const JournalNote& note) { return note.repaired && note.cause == cause.id; });
}

const std::vector<SourceFile>& LiveCommandFacts::sources() {
  if (!sources_) sources_ = read_project_sources(task_.requested);
  return *sources_;
}

}  // namespace nvcc_shim
