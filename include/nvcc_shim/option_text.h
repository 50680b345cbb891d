// Reading and writing the text of single options.
#pragma once

#include <optional>

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

/// "--fmad=false" and "-fmad" both give "-fmad".
inline std::string_view option_name(std::string_view word) {
  return before(word.substr(word.starts_with("--") ? 1 : 0), "=");
}

/// The arguments that give nvcc's host compiler this shell text.
inline Words host_option(const std::string& text) {
  return {"-Xcompiler", replace_all(replace_all(replace_all(text, "\\", "\\\\"), ",", "\\,"), "\"", "\\\"")};
}

/// An -Xcompiler argument without the flags that `drops` picks, or nothing if it picks none.
template <class Test>
std::optional<Words> host_options_without(const Argument& argument, Test drops) {
  Words kept;
  bool changed = false;
  for (const std::string& item : argument.items) {
    Words flags = split(item, " ");
    const bool dropped = std::erase_if(flags, std::ref(drops)) > 0;
    const std::string text = dropped ? join(flags, " ") : item;
    if (!text.empty() && text != "\"\"") append(kept, host_option(text));
    changed = changed || dropped;
  }
  return changed ? std::optional(kept) : std::nullopt;
}

}  // namespace nvcc_shim
