// The ways in which policies put findings and repairs together.
#pragma once

#include "base/diagnostics.h"
#include "nvcc_shim/policy.h"

namespace nvcc_shim {

/// Names that a symbol table gave, in the form of names that diagnostics gave.
std::vector<Match> matches_of(const Strings& subjects);

/// An explanation that joins the cause's summary with what the diagnostics matched.
Finding finding_from(const Cause& cause, const std::vector<Match>& matches);

/// One explanation for each of the causes that the failure shows.
Findings explain(const Diagnostics& failure, std::initializer_list<const Cause*> causes);

/// Says in the log why a policy that saw one of its causes does nothing.
Findings decline(const std::string& reason);

/// Asks for the steps of a command one by one, because of what their objects may show.
Findings ask_for_objects(const std::string& reason);

/// Puts `to` in the place of that argument.
Substitution substitute(const Argument& argument, const Strings& to);

/// Puts `to` in the place of the first of those arguments, and drops the others. With no arguments, appends it.
CommandChange replace_arguments(const Invocation& invocation, const std::vector<size_t>& indices, const Strings& to);

CommandChange add_flags(const Strings& flags);

/// A repair that only the source which showed the fault may get.
Repair for_this_source(const Invocation& invocation, const CommandChange& change);

/// Whether the command already has this header of include/compat.
bool preincludes(const Invocation& invocation, std::string_view header);

}  // namespace nvcc_shim
