#include "store/store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <boost/filesystem/operations.hpp>
#include <cerrno>
#include <cstring>
#include <tuple>

#include "support/error.h"
#include "support/hash.h"

namespace nvcc_shim {
namespace {

constexpr std::array<const char*, 5> kShelfNames = {"products", "facts", "marks", "journal", "recipes"};
constexpr int64_t kDay = int64_t{86'400} * 1'000'000'000;

std::string header_for(std::string_view bytes) {
  return "nvcc-shim " + std::to_string(Store::kFormatVersion) + " " + hash_of(bytes) + "\n";
}

bool make_private_folders(const fs::path& folder) {
  const auto make = [&] { return mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST; };
  return make() ||
         (errno == ENOENT && folder.has_parent_path() && make_private_folders(folder.parent_path()) && make());
}

/// Recipes are commands, so whoever can write them can run anything as this user.
std::string privacy_problem(const fs::path& folder) {
  struct stat status {};
  if (stat(folder.c_str(), &status) != 0 && (!make_private_folders(folder) || stat(folder.c_str(), &status) != 0)) {
    return "cannot make " + folder.string() + ": " + std::strerror(errno);
  }
  if (!S_ISDIR(status.st_mode)) return folder.string() + " is no folder";
  if (status.st_uid != geteuid()) return folder.string() + " belongs to another user";
  if ((status.st_mode & (S_IWGRP | S_IWOTH)) != 0) return "other users can write to " + folder.string();
  return "";
}

struct Entry {
  size_t shelf;
  int64_t used;
  int64_t size;
  fs::path path;
};

void collect(size_t shelf, const fs::path& folder, std::vector<Entry>& entries) {
  for (const fs::path& path : entries_of(folder)) {
    const FileStatus status = status_of(path).value_or(FileStatus{});
    if (status.is_folder) collect(shelf, path, entries);
    if (status.is_regular) entries.push_back({shelf, status.modified, status.size, path});
  }
}

std::vector<Entry> all_entries(const fs::path& folder) {
  std::vector<Entry> entries;
  for (size_t shelf = 0; shelf < kShelfNames.size(); ++shelf) collect(shelf, folder / kShelfNames[shelf], entries);
  return entries;
}

uint64_t total_size(const std::vector<Entry>& entries) {
  uint64_t total = 0;
  for (const Entry& entry : entries) total += static_cast<uint64_t>(entry.size);
  return total;
}

}  // namespace

Store::Store(fs::path root, uint64_t size_limit) : root_(std::move(root)), size_limit_(size_limit) {}

const std::string& Store::problem() {
  if (problem_) return *problem_;
  problem_ = root_.empty() ? "neither NVCC_SHIM_DIR, XDG_CACHE_HOME nor HOME is set" : privacy_problem(root_);
  if (problem_->empty()) problem_ = privacy_problem(entries());
  return *problem_;
}

fs::path Store::entries() const { return root_ / ("v" + std::to_string(kFormatVersion)); }

fs::path Store::path_of(Shelf shelf, const std::string& key) const {
  return entries() / kShelfNames.at(static_cast<size_t>(shelf)) / key;
}

std::optional<std::string> Store::get(Shelf shelf, const std::string& key) {
  auto bytes = problem().empty() ? read_file(path_of(shelf, key)) : std::nullopt;
  if (!bytes) return std::nullopt;
  const std::string header = bytes->substr(0, bytes->find('\n') + 1);
  bytes->erase(0, header.size());
  if (header != header_for(*bytes)) return std::nullopt;
  if (shelf == Shelf::Products) utimensat(AT_FDCWD, path_of(shelf, key).c_str(), nullptr, 0);
  return bytes;
}

void Store::put(Shelf shelf, const std::string& key, std::string_view bytes) {
  const fs::path path = path_of(shelf, key);
  if (!problem().empty() || !make_private_folders(path.parent_path())) return;
  if (shelf == Shelf::Recipes) unlink(path.c_str());  // renaming over a file makes ext4 write the new one out at once
  try {
    replace_file(path, header_for(bytes).append(bytes));
  } catch (const Error&) {
    return;  // a full disk must not fail the build; a link that misses the entry says what to rebuild
  }
}

void Store::erase(Shelf shelf, const std::string& key) {
  if (problem().empty()) unlink(path_of(shelf, key).c_str());
}

Words Store::keys(Shelf shelf, const std::string& group) {
  Words found;
  if (!problem().empty()) return found;
  for (const fs::path& path : entries_of(path_of(shelf, group))) {
    const std::string name = path.filename().string();
    if (!name.starts_with('.')) found.push_back((fs::path(group) / name).string());
  }
  return found;
}

Descriptor Store::open_mark(const std::string& key, int flags) {
  const fs::path path = path_of(Shelf::Marks, key);
  if (!problem().empty() || !make_private_folders(path.parent_path())) return Descriptor();
  return Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, S_IRUSR | S_IWUSR));
}

bool Store::claim(const std::string& key) {
  return open_mark(key, O_EXCL) || !problem().empty() || !status_of(path_of(Shelf::Marks, key));
}

Descriptor Store::lock(const std::string& key) {
  Descriptor mark = open_mark(key, 0);
  if (mark) flock(mark.get(), LOCK_EX);  // without the lock, work is only done twice
  return mark;
}

uint64_t Store::size() { return problem().empty() ? total_size(all_entries(entries())) : 0; }

void Store::trim() {
  if (!problem().empty()) return;
  std::vector<Entry> found = all_entries(entries());
  std::sort(found.begin(), found.end(),
            [](const Entry& a, const Entry& b) { return std::tie(a.shelf, a.used) < std::tie(b.shelf, b.used); });
  uint64_t total = total_size(found);
  for (const Entry& entry : found) {
    const bool is_short_lived = entry.size == 0 || entry.path.filename().string().starts_with('.');
    if (is_short_lived ? entry.used > now() - kDay : total <= size_limit_) continue;
    unlink(entry.path.c_str());
    rmdir(entry.path.parent_path().c_str());
    total -= static_cast<uint64_t>(entry.size);
  }
}

void Store::clean() {
  if (!problem().empty()) throw Error("the store is not in use: " + problem());
  for (const char* shelf : kShelfNames) fs::remove_all(entries() / shelf);
}

fs::path Store::anchored(const std::string& name) {
  const std::string spare_name = "nvcc-shim-" + std::to_string(geteuid());
  std::string reason;
  for (const fs::path& base :
       {problem().empty() ? root_ : fs::path(), "/var/tmp" / fs::path(spare_name), "/tmp" / fs::path(spare_name)}) {
    if (!is_plain(base)) continue;
    fs::path folder = base / "anchored" / name;
    // In a shared folder, someone else's link could later be turned to point elsewhere.
    reason = base != root_ && fs::is_symlink(base) ? base.string() + " is a link" : privacy_problem(base);
    if (reason.empty()) reason = privacy_problem(folder);
    if (reason.empty()) return folder;
  }
  throw Error(reason);
}

}  // namespace nvcc_shim
