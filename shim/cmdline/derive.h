// Commands that follow from another: its steps, and a form that writes nothing of the user's.
#pragma once

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

/// The files that the command writes as its result; for a compile, one for each source.
Strings outputs_of(const Invocation& invocation);

/// Whether its result goes to standard output instead.
bool writes_to_standard_output(const Invocation& invocation);

/// Whether an argument names a pipe, which a second run would find drained or would wait on for ever.
bool names_pipe(const Invocation& invocation);

/// The command with only one of its sources. Objects and libraries are dropped.
Invocation for_one_source(const Invocation& invocation, const std::string& source);

/// The command without its output and without every option that writes another file.
Invocation without_outputs(const Invocation& invocation);

/// What a link or -lib does for one of its sources, as a compile that names no output.
Invocation compile_step(const Invocation& invocation, const std::string& source);

/// The same as a step that stands in for nvcc's own: it writes `object`, and the dependency file and kept files that
/// the whole command would have written for this source.
Invocation compile_step_into(const Invocation& invocation, const std::string& source, const std::string& object);

/// The compile of one source with -E or -ptx in the place of its phase. Those take one architecture, so it keeps one.
Invocation with_phase(const Invocation& compile, Strings phase);

/// What is left of a link or -lib once its sources are these objects.
Invocation final_step(const Invocation& invocation, const Strings& objects);

}  // namespace nvcc_shim
