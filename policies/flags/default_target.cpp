#include "policies/flags/default_target.h"

namespace nvcc_shim {
namespace {

/// CMake names the toolkit's default outright in a project that names none.
bool has_cmake_chosen_default(const Facts& facts) {
  constexpr int kDeepestSubdirectory = 12;
  std::string path = "CMakeCache.txt";
  for (int depth = 0; depth < kDeepestSubdirectory && !facts.machine.exists(path); ++depth) path.insert(0, "../");
  const std::string cache = facts.machine.read(path);
  // An entry from the command line has another help text.
  const int default_gpu = facts.machine.toolkit().default_gpu;
  if (!contains(cache, fmt::format("//CUDA architectures\nCMAKE_CUDA_ARCHITECTURES:STRING={}\n", default_gpu))) {
    return false;
  }
  const std::string home(before(after(cache, "\nCMAKE_HOME_DIRECTORY:INTERNAL="), "\n"));
  return !contains(facts.machine.read(home + "/CMakeLists.txt"), "CUDA_ARCHITECTURES");
}

/// Where the shim adds LTO code for the default, it names the default just before that.
void drop_spelt_out_default(Strings& flags, int gpu) {
  const Arch front = Arch::ptx(gpu);
  const auto lto = std::ranges::find(flags, Target{front, {front.as(Arch::Kind::Lto)}}.flag());
  if (lto == flags.end() || lto == flags.begin()) return;
  const bool follows_default = *(lto - 1) == Target{front, {Arch::machine(gpu), front}}.flag();
  flags.erase(follows_default ? lto - 1 : lto, lto + 1);
}

}  // namespace

bool has_default_target(const Invocation& invocation, const Facts& facts) {
  if (target_arguments(invocation).empty()) return true;
  const auto is_default = [&](const Arch& code) { return code.number == facts.machine.toolkit().default_gpu; };
  return contains(invocation.value(Option::Output), "CMakeFiles/") &&
         all(codes_of(named_targets(invocation)), is_default) && has_cmake_chosen_default(facts);
}

bool had_default_target(const ObjectId& object, const Facts& facts) {
  std::optional<Strings> flags = facts.link.flags_of(object);
  if (!flags) return false;
  drop_spelt_out_default(*flags, facts.machine.toolkit().default_gpu);
  const Strings targets = those_where(*flags, [](const std::string& flag) {
    return starts_with_any(flag, {"-arch", "--gpu-architecture", "-gencode", "--generate-code"});
  });
  const std::string of_cmake = fmt::format("--generate-code=arch=compute_{},", facts.machine.toolkit().default_gpu);
  return targets.empty() ||
         (targets.size() == 1 && targets.front().starts_with(of_cmake) && has_cmake_chosen_default(facts));
}

}  // namespace nvcc_shim
