// From words to an Invocation and back.
#pragma once

#include <functional>
#include <optional>

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

/// What a tool reads besides its arguments.
struct Surroundings {
  std::string prepend_flags;
  std::string append_flags;
  /// Without it, or where it gives nothing, an option file stays an ordinary argument for the tool to judge.
  std::function<std::optional<std::string>(const std::string& path)> read_option_file;
};

Invocation parse(Tool tool, const std::string& program, const Words& words, const Surroundings& surroundings = {});

/// The words that were parsed, exactly.
Words command_line(const Invocation& invocation);

/// The words of one argument that mean the same without option files or environment flags.
Words flat_words(const Argument& argument);
Words flat_words(const Invocation& invocation);

/// The same tool with other, flat words.
Invocation with_words(const Invocation& invocation, const Words& words);

/// A flat copy without the arguments of some options, and with more words at its end.
Invocation rewrite(const Invocation& invocation, std::initializer_list<Option> dropped, const Words& added = {});

}  // namespace nvcc_shim
