// Reading and writing the text of single options.
#pragma once

#include <functional>
#include <optional>

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

/// "--fmad=false" and "-fmad" both give "-fmad".
std::string_view option_name(std::string_view arg);

/// The arguments that give nvcc's host compiler this shell text.
Strings host_option(const std::string& text);

/// An -Xcompiler argument without the flags that `drops` picks, or nothing if it picks none.
std::optional<Strings> host_options_without(const Argument& argument,
                                            const std::function<bool(const std::string&)>& drops);

}  // namespace nvcc_shim
