// From argv to an Invocation and back.
#pragma once

#include <functional>
#include <optional>

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

/// What a tool reads besides its argv.
struct ParseContext {
  std::string prepend_flags;
  std::string append_flags;
  /// Without it, or where it gives nothing, an option file stays an ordinary argument for the tool to judge.
  std::function<std::optional<std::string>(const std::string& path)> read_option_file;
};

Invocation parse(Tool tool, const std::string& program, const Strings& argv, const ParseContext& context = {});

/// The argv that was parsed, exactly.
Strings command_line(const Invocation& invocation);

/// The argv that means the same without option files or environment flags, since their contents stand in place.
Strings flat_argv(const Argument& argument);
Strings flat_argv(const Invocation& invocation);

/// The same tool with another, flat argv. The arguments that stay keep their origins.
Invocation with_argv(const Invocation& invocation, const Strings& argv);

/// A flat copy without the arguments of some options, and with more arguments at its end.
Invocation rewrite(const Invocation& invocation, std::initializer_list<Option> dropped, const Strings& added = {});

}  // namespace nvcc_shim
