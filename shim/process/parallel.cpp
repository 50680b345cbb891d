#include "process/parallel.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <future>
#include <vector>

#include "support/environment.h"

namespace nvcc_shim {
namespace {

/// Permission for jobs beyond the one that the shim itself counts as.
class ExtraJobs {
 public:
  explicit ExtraJobs(size_t wanted) {
    if (std::getenv("MAKELEVEL") == nullptr) {
      count_ = std::min(wanted, processors() - 1);
      return;
    }
    std::string address;
    size_t allowed = 1;
    for (const std::string& flag : split(before(environment("MAKEFLAGS"), " -- "), " ")) {
      if (flag.starts_with("--jobserver-")) address = after(flag, "=");
      if (flag == "-j") allowed = processors();
    }
    count_ = address.empty() ? std::min(wanted, allowed - 1) : take_tokens(address, wanted);
  }

  ExtraJobs(const ExtraJobs&) = delete;
  ExtraJobs& operator=(const ExtraJobs&) = delete;
  ~ExtraJobs() {
    if (jobserver_) write_all(jobserver_.get(), tokens_);
  }

  [[nodiscard]] size_t count() const { return count_; }

 private:
  static size_t processors() {
    cpu_set_t set;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? static_cast<size_t>(CPU_COUNT(&set)) : 1;
  }

  size_t take_tokens(const std::string& address, size_t wanted) {
    // Opening the pipe anew makes it non-blocking for the shim alone.
    const std::string path = address.starts_with("fifo:") ? address.substr(5) : inherited_pipe(address);
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || !S_ISFIFO(status.st_mode)) return 0;
    jobserver_ = Descriptor(open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
    tokens_.resize(wanted);
    tokens_.resize(static_cast<size_t>(std::max<ssize_t>(read(jobserver_.get(), tokens_.data(), wanted), 0)));
    return tokens_.size();
  }

  /// make names the descriptors even to a recipe that it closes them for, where the numbers may be the shim's own.
  static std::string inherited_pipe(const std::string& address) {
    const int reader = leading_number(address);
    return reader > STDERR_FILENO && fcntl(reader, F_GETFD) == 0 ? "/proc/self/fd/" + std::to_string(reader) : "";
  }

  size_t count_ = 0;
  Descriptor jobserver_;
  std::string tokens_;
};

}  // namespace

void run_in_parallel(size_t count, const std::function<void(size_t)>& job) {
  if (count == 0) return;
  const ExtraJobs extra(count - 1);
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = next++; index < count; index = next++) job(index);
  };
  std::vector<std::future<void>> helpers;
  for (size_t i = 0; i < extra.count(); ++i) helpers.push_back(std::async(std::launch::async, work));
  work();
  for (auto& helper : helpers) helper.get();
}

}  // namespace nvcc_shim
