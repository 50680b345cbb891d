#include "support/environment.h"

#include <cstdlib>

namespace nvcc_shim {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::vector<fs::path> find_programs(const std::string& name, const std::string& dirs) {
  if (contains(name, "/")) return is_executable(name) ? std::vector<fs::path>{name} : std::vector<fs::path>{};
  std::vector<fs::path> found;
  for (const std::string& dir : split(dirs, ":")) {
    if (is_executable(fs::path(dir) / name)) found.push_back(fs::path(dir) / name);
  }
  return found;
}

bool are_messages_translated() {
  std::string locale;
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (locale.empty()) locale = environment(name);
  }
  if (is_one_of(locale, {"", "C", "POSIX"})) return false;
  const std::string languages = environment("LANGUAGE").empty() ? locale : environment("LANGUAGE");
  return !all(split(languages, ":"), [](const std::string& language) {
    return starts_with_any(language, {"en", "C"});
  });
}

const fs::path& own_executable() {
  static const fs::path path = real_path("/proc/self/exe");
  return path;
}

std::string prepend_to_list(const std::string& entry, const std::string& list) {
  // An empty entry means the working directory, so the list is edited as text and not split.
  const std::string others = replace_all(":" + list + ":", ":" + entry + ":", ":");
  return others.size() <= 2 ? entry : entry + others.substr(0, others.size() - 1);
}

}  // namespace nvcc_shim
