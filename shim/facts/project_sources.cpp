#include "facts/project_sources.h"

#include <set>

#include "base/text.h"
#include "support/files.h"

namespace nvcc_shim {
namespace {

constexpr size_t kMaxFiles = 500;
constexpr int64_t kLargestFile = int64_t{16} << 20U;

bool is_installed(const std::string& dir) {
  return starts_with_any(dir, {"/usr/include", "/usr/lib"}) || status_of(dir + "/crt/host_config.h") ||
         status_of(dir + "/host_config.h") || status_of(dir + "/thrust/version.h");
}

}  // namespace

Strings included_names(std::string_view text) {
  Strings names;
  for (; !text.empty(); text = after(text, "\n")) {
    const std::string_view line = trim(before(text, "\n"));
    const std::string_view directive = line.starts_with('#') ? trim(line.substr(1)) : "";
    const std::string_view name = directive.starts_with("include") ? trim(after(directive, "include")) : "";
    if (name.size() > 2) names.emplace_back(name.substr(0, name.find_first_of("\">", 1)));
  }
  return names;
}

std::vector<SourceFile> read_project_sources(const Invocation& invocation) {
  std::vector<SourceFile> files;
  std::set<fs::path> seen;
  const auto take = [&](const fs::path& path) {
    const auto status = status_of(path);
    if (!status || !status->is_file) return false;
    if (files.size() < kMaxFiles && status->size <= kLargestFile && seen.insert(absolute_path(path)).second) {
      files.push_back({path.string(), read_file(path).value_or("")});
    }
    return true;
  };
  for (const std::string& source : invocation.sources()) take(source);
  for (const std::string& header : invocation.items(Option::Preinclude)) take(header);

  const Strings dirs = invocation.items(Option::IncludePath);
  for (size_t next = 0; next < files.size();) {  // which grows
    const fs::path home = fs::path(files[next].path).parent_path();
    for (const std::string& name : included_names(files[next++].text)) {
      const fs::path header = name.substr(1);
      if (name[0] == '"' && take(header.is_absolute() ? header : home / header)) continue;
      const auto dir =
          std::find_if(dirs.begin(), dirs.end(), [&](const std::string& path) { return status_of(path / header); });
      if (dir != dirs.end() && !is_installed(*dir)) take(*dir / header);
    }
  }
  return files;
}

}  // namespace nvcc_shim
