#include "support/scratch.h"

#include <fmt/core.h>

#include <boost/filesystem/operations.hpp>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "support/environment.h"
#include "support/error.h"

namespace nvcc_shim {

Scratch::~Scratch() {
  boost::system::error_code ignored;
  if (!dir_.empty()) fs::remove_all(dir_, ignored);
}

fs::path Scratch::file(std::string_view name) {
  const std::lock_guard lock(mutex_);
  if (dir_.empty()) {
    const fs::path wanted = environment("TMPDIR");
    std::string pattern = ((wanted.is_absolute() && is_plain(wanted) ? wanted : "/tmp") / "nvcc-shim.XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
      throw Error(fmt::format("cannot make {}: {}", pattern, std::strerror(errno)));
    }
    dir_ = pattern;
  }
  constexpr size_t kLongestName = 100;
  std::string plain(name.substr(name.size() - std::min(name.size(), kLongestName)));
  for (char& c : plain) c = is_name_char(c) || c == '.' ? c : '_';
  return dir_ / (std::to_string(++count_) + "-" + plain);
}

fs::path Scratch::file(std::string_view name, std::string_view content) {
  fs::path path = file(name);
  write_file(path, content);
  return path;
}

bool Scratch::holds(std::string_view path) const { return !dir_.empty() && path.starts_with(dir_.string()); }

void Scratch::label(const fs::path& path, const std::string& name) { labels_[path.string()] = with_labels(name); }

std::string Scratch::with_labels(std::string text) const {
  if (dir_.empty() || !contains(text, dir_.string())) return text;
  for (const auto& [path, name] : labels_) text = replace_all(std::move(text), path, name);
  return text;
}

}  // namespace nvcc_shim
