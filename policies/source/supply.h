// How a source gets parts of include/compat.
#pragma once

#include "policies/common.h"

namespace nvcc_shim {

/// Whether the command already asks for this part.
bool is_supplied(const Invocation& invocation, std::string_view part);

/// Whether it asks for any part, and so needs an older toolkit.
bool has_supplied_parts(const Invocation& invocation);

/// The change that has the wrapper of one of the toolkit's headers bring in these parts. Nothing if the command has had
/// all that could help.
std::optional<CommandChange> supply(const Invocation& invocation, const Strings& parts,
                                    std::string_view header = "cuda_runtime_api.h");

/// Gives the finding that repair, for this source alone. False if there is none.
bool repair_by_supplying(Finding& finding, const Invocation& invocation, const Strings& parts, std::string description);

/// The flags for a directory that is searched after all others, so that it hides no header.
Strings search_last(const Invocation& invocation, const std::string& dir);

bool searches(const Invocation& invocation, const std::string& dir);

/// The change that has a link send these functions' calls to their supplied __wrap_ forms. Nothing if it does already.
std::optional<CommandChange> wrap_calls(const Invocation& link, const Strings& functions);

/// Gives the finding a repair that drops each -l whose name starts with one of these, if the link's objects use no
/// symbol that starts with `prefix`.
Findings drop_libraries(Finding finding, const Invocation& link, const Facts& facts,
                        std::initializer_list<std::string_view> libraries, std::string_view prefix);

/// Says so if the repair of a compile needs its link, which the shim may not see.
void mention_link(Finding& finding, const Facts& facts);

}  // namespace nvcc_shim
