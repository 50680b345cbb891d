#include "toolkit/toolkits.h"

#include <dlfcn.h>

#include "cmdline/quoting.h"
#include "store/records.h"
#include "support/environment.h"
#include "support/hash.h"
#include "toolkit/installations.h"
#include "toolkit/locate.h"

namespace nvcc_shim {
namespace {

std::vector<int> gpus_named_in(std::string_view text) {
  std::vector<int> gpus;
  for (std::string_view rest = after(text, "sm_"); !rest.empty(); rest = after(rest, "sm_")) {
    if (leading_number(rest) > 0) add_once(gpus, leading_number(rest));
  }
  std::sort(gpus.begin(), gpus.end());
  return gpus;
}

/// A variable of nvcc.profile, as a dry run prints it.
std::string profile_value(const std::string& dry_run, const std::string& name) {
  return std::string(trim(before(after(dry_run, "#$ " + name + "="), "\n")));
}

/// As 12090 for 12.9, or 0.
int ask_driver() {
  void* library = dlopen("libcuda.so.1", RTLD_LAZY);
  if (library == nullptr) return 0;
  auto* get_version = reinterpret_cast<int (*)(int*)>(dlsym(library, "cuDriverGetVersion"));
  int version = 0;
  return get_version != nullptr && get_version(&version) == 0 ? version : 0;
}

Strings dirs_in(const std::string& flags) {
  Strings dirs;
  for (const std::string& arg : split_option_file(flags)) {
    const std::string path = starts_with_any(arg, {"-I", "-L"}) ? arg.substr(2) : arg;
    if (is_dir(path)) add_once(dirs, real_path(path).string());
  }
  std::stable_partition(dirs.begin(), dirs.end(), [](const std::string& path) { return !path.ends_with("/stubs"); });
  return dirs;
}

}  // namespace

std::string identity_of(const std::string& program) {
  const auto status = status_of(program);
  if (!status) return "";
  return hash_of(Strings{real_path(program).string(), std::to_string(status->size), std::to_string(status->modified)});
}

Command bare_nvcc(const std::string& nvcc, Strings arguments) {
  Command command = below_shim(nvcc, std::move(arguments));
  command.environment.insert({{"NVCC_PREPEND_FLAGS", std::nullopt}, {"NVCC_APPEND_FLAGS", std::nullopt}});
  // Below a gcc that links, these point to its programs and specs. nvcc's host compiler may be another gcc, and must
  // use its own.
  if (!environment("COLLECT_GCC").empty()) {
    for (const char* name : {"GCC_EXEC_PREFIX", "COMPILER_PATH", "LIBRARY_PATH"}) {
      command.environment[name] = std::nullopt;
    }
  }
  command.input_file = "/dev/null";
  return command;
}

const Toolkit& Toolkits::describe(const std::string& nvcc) {
  if (known_.contains(nvcc)) return known_[nvcc];
  Strings identity = {"whole toolkit", nvcc, identity_of(nvcc)};
  // A wrapper script stays the same when the toolkit behind it is replaced.
  if (!is_file(fs::path(nvcc).parent_path() / "nvcc.profile")) {
    identity.push_back(runner_.run(bare_nvcc(nvcc, {"--version"})).out);
  }
  const std::string key = hash_of(identity);
  auto toolkit = decode<Toolkit>(store_.get(Shelf::Facts, key));
  if (!toolkit || !is_dir(toolkit->root)) {
    const Answer answer = ask(nvcc);
    // What stood in the way may be gone for the next command.
    if (answer.is_whole) store_.put(Shelf::Facts, key, encode(answer.toolkit));
    toolkit = answer.toolkit;
  }
  return known_[nvcc] = *toolkit;
}

Toolkits::Answer Toolkits::ask(const std::string& nvcc) {
  bool has_succeeded = false;
  const auto output_of = [&](Strings arguments) {
    Command command = bare_nvcc(nvcc, std::move(arguments));
    command.environment.insert({{"INCLUDES", std::nullopt}, {"LIBRARIES", std::nullopt}});
    const Outcome outcome = runner_.run(command);
    has_succeeded = outcome.ok();
    return outcome.out + outcome.err;
  };
  Toolkit toolkit{.nvcc = nvcc};
  const std::string version(after(output_of({"--version"}), "release "));
  toolkit.major = leading_number(version);
  toolkit.minor = leading_number(after(version, "."));
  toolkit.root = real_path(nvcc).parent_path().parent_path().string();
  if (toolkit.major == 0) return {toolkit};

  toolkit.gpus = gpus_named_in(output_of({"--list-gpu-code"}));
  if (toolkit.gpus.empty()) toolkit.gpus = gpus_named_in(output_of({"--help"}));

  std::string dry_run = output_of({"--dryrun", "-c", "probe.cu"});
  // nvcc tells nothing without a host compiler for C++.
  Strings others = has_succeeded ? Strings{} : find_compilers({nvcc});
  if (!host_compiler_.empty()) others.insert(others.begin(), host_compiler_);
  for (const std::string& compiler : others) {
    if (!has_succeeded) dry_run = output_of({"--dryrun", "-ccbin", compiler, "-c", "probe.cu"});
  }
  toolkit.default_gpu = leading_number(after(dry_run, " -arch compute_"));
  if (toolkit.default_gpu == 0 && toolkit.release() < Release{6, 5}) toolkit.default_gpu = 10;
  const std::string here = profile_value(dry_run, "_HERE_");
  if (is_dir(here)) toolkit.root = real_path(here).parent_path().string();
  toolkit.include_dirs = dirs_in(profile_value(dry_run, "INCLUDES") + " " + profile_value(dry_run, "SYSTEM_INCLUDES"));
  // Debian's profile names none, since its headers are among the system's.
  const fs::path system_headers = real_path(fs::path(nvcc).parent_path()).parent_path() / "include";
  if (toolkit.include_dirs.empty() && is_file(system_headers / "cuda_runtime.h")) {
    toolkit.include_dirs = {system_headers.string()};
  }
  toolkit.library_dirs = dirs_in(profile_value(dry_run, "LIBRARIES"));
  // A toolkit put together from Python wheels has its libnvvm where nvlink does not look.
  toolkit.links_with_lto = toolkit.major >= 12 && is_file(profile_value(dry_run, "TOP") + "/nvvm/lib64/libnvvm.so");
  return {toolkit, has_succeeded && !toolkit.gpus.empty()};
}

std::vector<Toolkit> Toolkits::installed() {
  std::vector<Toolkit> found;
  for (const std::string& nvcc : find_toolkits()) {
    const Toolkit& toolkit = describe(nvcc);
    const bool is_known = any(found, [&](const Toolkit& other) { return other.root == toolkit.root; });
    if (toolkit.major != 0 && !is_known) found.push_back(toolkit);
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Toolkit& a, const Toolkit& b) { return a.release() > b.release(); });
  return found;
}

std::optional<Release> Toolkits::driver() {
  // The second is that of WSL, and the third of Tegra.
  if (!status_of("/dev/nvidiactl") && !status_of("/dev/dxg") && !status_of("/dev/nvmap")) return std::nullopt;
  // Loading the driver's library takes longer than all else that the shim does for a command.
  const std::string key = hash_of(Strings{"driver", read_file("/proc/sys/kernel/random/boot_id").value_or(""),
                                          identity_of("/etc/ld.so.cache"), environment("LD_LIBRARY_PATH")});
  auto answer = store_.get(Shelf::Facts, key);
  if (!answer) store_.put(Shelf::Facts, key, answer.emplace(std::to_string(ask_driver())));
  const int version = leading_number(*answer);
  return version == 0 ? std::nullopt : std::optional(Release{version / 1000, version % 1000 / 10});
}

std::vector<int> Toolkits::local_gpus(const Toolkit& toolkit) {
  // A home directory may be shared by many machines, and a machine by containers that see different GPUs.
  fs::path query_path = toolkit.root + "/bin/__nvcc_device_query";
  if (!is_file(query_path)) query_path = fs::path(toolkit.nvcc).parent_path() / query_path.filename();
  const std::string query = query_path.string();
  Strings machine = {"gpus", identity_of(query), read_file("/proc/sys/kernel/random/boot_id").value_or(""),
                     std::getenv("CUDA_VISIBLE_DEVICES") == nullptr ? "all" : environment("CUDA_VISIBLE_DEVICES")};
  for (const fs::path& device : entries_of("/dev")) {
    if (device.filename().string().starts_with("nvidia")) machine.push_back(device.string());
  }
  auto answer = store_.get(Shelf::Facts, hash_of(machine));
  if (!answer) {
    const Outcome outcome = runner_.run(bare_nvcc(query, {}));
    answer = outcome.ok() ? outcome.out : "";
    store_.put(Shelf::Facts, hash_of(machine), *answer);
  }
  std::vector<int> gpus;
  for (const std::string& item : split(*answer, ", \n")) {
    if (leading_number(item) > 0) add_once(gpus, leading_number(item));
  }
  return gpus;
}

}  // namespace nvcc_shim
