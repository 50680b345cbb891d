// Commands that follow from another: its steps, its relocatable form, and a form that writes nothing of the user's.
#pragma once

#include "nvcc_shim/arch.h"
#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

/// The files that the command writes as its result; for a compile, one for each source.
Strings outputs_of(const Invocation& invocation);

/// The command with only one of its sources. Objects and libraries are dropped.
Invocation for_one_source(const Invocation& invocation, const std::string& source);

/// The command without its output and without every option that writes another file.
Invocation without_outputs(const Invocation& invocation);

/// What a link or -lib does for one of its sources, as a compile that names no output.
Invocation compile_step(const Invocation& invocation, const std::string& source);

/// What is left of a link or -lib once its sources are these objects.
Invocation final_step(const Invocation& invocation, const Strings& objects);

/// The compile as relocatable device code, with LTO code for each of these front-end passes.
Invocation relocated(const Invocation& invocation, const std::vector<Target>& lto_targets);

}  // namespace nvcc_shim
