#include "policies/flags/retargeting.h"

#include <algorithm>

#include "base/targets.h"
#include "base/text.h"

namespace nvcc_shim {
namespace {

constexpr int kOldThor = 101;
constexpr int kThor = 110;

/// Adds the codes of a target that no other target has yet.
void merge(std::vector<Target>& targets, const Target& added) {
  for (const Arch& code : added.codes) {
    if (has(codes_of(targets), code)) continue;
    auto same =
        std::find_if(targets.begin(), targets.end(), [&](const Target& target) { return target.front == added.front; });
    if (same == targets.end()) same = targets.insert(same, {added.front});
    same->codes.push_back(code);
  }
}

Target own_target(const Arch& arch) { return {arch.as(Arch::Kind::Ptx), {arch}}; }

class Retargeter {
 public:
  Retargeter(const Invocation& invocation, const Facts& facts) : invocation_(invocation), facts_(facts) {}

  Retargeting plan() {
    for (const Target& target : named_targets(invocation_)) carry_over(target);
    const bool is_complete = takes_one_target(invocation_) && !plan_.targets.empty();
    if (is_complete) return std::move(plan_);
    if (!plan_.too_old.empty()) add_replacements();
    if (!plan_.stand_ins.empty()) add_extras();
    if (!plan_.targets.empty()) keep_ptx();
    return std::move(plan_);
  }

 private:
  /// The newest that is no newer, so that its PTX runs on the GPU and no guard on __CUDA_ARCH__ opens that the GPU
  /// would leave shut. It is plain, since the PTX of a variant such as compute_90a runs on no later GPU.
  [[nodiscard]] Arch nearest_front(int gpu) const {
    const auto newer = std::upper_bound(toolkit_.gpus.begin(), toolkit_.gpus.end(), gpu);
    return Arch::ptx(newer == toolkit_.gpus.begin() ? *newer : *std::prev(newer));
  }

  void rename(Target& target) {
    const int to = has(toolkit_.gpus, kThor) ? kThor : kOldThor;
    const int from = to == kThor ? kOldThor : kThor;
    if (has(toolkit_.gpus, from) || !has(toolkit_.gpus, to)) return;
    // No code may be older than its front end.
    const int front = target.front.number == from ? to : target.front.number;
    const auto is_stranded = [&](const Arch& code) { return (code.number == from ? to : code.number) < front; };
    if (any(target.codes, is_stranded)) return;
    target.front.number = front;
    for (Arch& code : target.codes) {
      if (code.number != from) continue;
      code.number = to;
      plan_.renamed[from] = to;
    }
  }

  void carry_over(Target target) {
    Archs named = target.codes;
    named.push_back(target.front);
    for (const Arch& arch : named) {
      if (is_offered(arch, toolkit_)) continue;
      add_once(plan_.removed, arch);
      if (arch.number < toolkit_.gpus.front()) add_once(plan_.too_old, arch);
    }
    rename(target);
    const Arch front = is_offered(target.front, toolkit_) ? target.front : nearest_front(target.front.number);
    for (const Arch& code : target.codes) {
      if (is_offered(code, toolkit_)) {
        merge(plan_.targets, {front, {code}});
      } else if (code.number >= toolkit_.gpus.front()) {
        stand_in_for(code, Arch::ptx(front.number));
      }
    }
  }

  /// The machine code is for no GPU that the build named, but ptxas then checks the PTX.
  void stand_in_for(const Arch& code, const Arch& front) {
    // PTX of the build's own that is as near must go on serving its GPUs, which machine code would take from it.
    Archs own = those_where(offered(codes_of(named_targets(invocation_))), [&](const Arch& ptx) {
      return ptx.is_ptx() && ptx.number >= front.number && ptx.serves(code.number);
    });
    if (!own.empty()) {
      plan_.stand_ins.emplace(code.number, *std::max_element(own.begin(), own.end()));
      return;
    }
    merge(plan_.targets, {front, {front.as(Arch::Kind::Machine), front}});
    if (code.is_lto()) merge(plan_.targets, {front, {front.as(Arch::Kind::Lto)}});
    plan_.stand_ins.emplace(code.number, front);
  }

  [[nodiscard]] Archs offered(const Archs& archs) const {
    return those_where(archs, [&](const Arch& arch) { return is_offered(arch, toolkit_); });
  }

  /// The driver prefers machine code to PTX. So more code for a GPU that the build serves already would take the place
  /// of what the build asked for, with another __CUDA_ARCH__.
  [[nodiscard]] Archs unserved_local_gpus() const {
    if (!is_one_of(setting_, {"auto", "native"})) return {};
    const Archs codes = codes_of(plan_.targets);
    return those_where(offered(machine_archs(facts_.machine.local_gpus())), [&](const Arch& gpu) {
      return !any(codes, [&](const Arch& code) { return !code.is_lto() && code.serves(gpu.number); });
    });
  }

  void add(Target target) {
    if (any(plan_.removed, &Arch::is_lto)) target.codes.push_back(target.front.as(Arch::Kind::Lto));
    merge(plan_.targets, target);
  }

  /// What the user's setting puts in place of old architectures.
  void add_replacements() {
    const Archs local = unserved_local_gpus();
    const Archs chosen = setting_ == "native" ? local : offered(parse_archs(setting_));
    for (const Arch& arch : chosen) add(own_target(arch));
    if (!chosen.empty()) return;
    // Machine code for the local GPU comes from the same PTX, so it costs no second pass of the front end.
    Target portable{Arch::ptx(toolkit_.gpus.front()), {Arch::machine(toolkit_.gpus.front())}};
    for (const Arch& arch : local) add_once(portable.codes, arch);
    portable.codes.push_back(portable.front);
    add(portable);
  }

  /// The setting also applies beside a stand-in, but never with the oldest PTX, in which most of the code for a new GPU
  /// is switched off.
  void add_extras() {
    for (const Arch& arch : offered(parse_archs(setting_))) add(own_target(arch));
    const auto is_kept = [&](const Arch& code) { return is_offered(code, toolkit_); };
    if (any(codes_of(named_targets(invocation_)), is_kept) || names_keyword(invocation_)) return;
    for (const Arch& gpu : unserved_local_gpus()) {
      add(own_target(gpu));
      plan_.local_extras.push_back(gpu.number);
    }
  }

  /// Machine code runs on one generation only. Without PTX, the next GPU would have nothing to run.
  void keep_ptx() {
    std::vector<Target>& targets = plan_.targets;
    if (any(codes_of(targets), &Arch::is_ptx)) return;
    const auto newest = std::max_element(targets.begin(), targets.end(), [](const Target& a, const Target& b) {
      return std::pair(a.front.variant == 0, a.front.number) < std::pair(b.front.variant == 0, b.front.number);
    });
    newest->codes.push_back(newest->front);
  }

  const Invocation& invocation_;
  const Facts& facts_;
  const Toolkit& toolkit_ = facts_.machine.toolkit();
  std::string setting_ = facts_.machine.setting("target");
  Retargeting plan_;
};

}  // namespace

Retargeting retarget(const Invocation& invocation, const Facts& facts) { return Retargeter(invocation, facts).plan(); }

bool is_offered(const Arch& arch, const Toolkit& toolkit) {
  const bool has_families = toolkit.release() >= Release{12, 9};
  return has(toolkit.gpus, arch.number) && (arch.variant != 'f' || has_families);
}

bool names_keyword(const Invocation& invocation) {
  return invocation.has(Option::Arch) && !Arch::parse(invocation.value(Option::Arch));
}

bool takes_one_target(const Invocation& invocation) {
  return makes_only_machine_code(invocation) || invocation.has(Option::Ptx) || invocation.has(Option::Preprocess) ||
         (invocation.has(Option::Lto) && !invocation.has(Option::Gencode));
}

bool makes_only_machine_code(const Invocation& invocation) {
  return invocation.tool == Tool::Ptxas || invocation.has(Option::Cubin);
}

Arch sole_arch(const Invocation& invocation, const Target& target) {
  const Archs machines = those_where(target.codes, &Arch::is_machine);
  if (makes_only_machine_code(invocation) && !machines.empty()) return machines.back();
  return target.front.as(Arch::Kind::Machine);
}

}  // namespace nvcc_shim
