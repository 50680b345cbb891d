#include "base/option_text.h"

#include "base/text.h"

namespace nvcc_shim {

std::string_view option_name(std::string_view arg) { return before(arg.substr(arg.starts_with("--") ? 1 : 0), "="); }

Strings host_option(const std::string& text) {
  return {"-Xcompiler", replace_all(replace_all(replace_all(text, "\\", "\\\\"), ",", "\\,"), "\"", "\\\"")};
}

std::optional<Strings> host_options_without(const Argument& argument,
                                            const std::function<bool(const std::string&)>& drops) {
  Strings kept;
  bool changed = false;
  for (const std::string& item : argument.items) {
    Strings flags = split(item, " ");
    const bool dropped = std::erase_if(flags, drops) > 0;
    const std::string text = dropped ? join(flags, " ") : item;
    if (!text.empty() && text != "\"\"") append(kept, host_option(text));
    changed = changed || dropped;
  }
  return changed ? std::optional(kept) : std::nullopt;
}

}  // namespace nvcc_shim
