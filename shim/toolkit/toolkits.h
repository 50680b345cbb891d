// What a toolkit offers and which GPUs are here, asked once and then kept in the store.
#pragma once

#include <map>

#include "nvcc_shim/facts.h"
#include "nvcc_shim/runner.h"
#include "store/store.h"

namespace nvcc_shim {

/// Changes when the file is replaced. Empty if it is gone.
std::string identity_of(const std::string& program);

/// A command for nvcc that takes no flags from the environment.
Command bare_nvcc(const std::string& nvcc, Strings arguments);

class Toolkits {
 public:
  Toolkits(Runner& runner, Store& store) : runner_(runner), store_(store) {}

  /// nvcc tells nothing without a host compiler. This one is tried first where gcc does not serve.
  void fall_back_on(std::string host_compiler) { host_compiler_ = std::move(host_compiler); }

  const Toolkit& describe(const std::string& nvcc);
  /// The newest first.
  std::vector<Toolkit> installed();
  /// The newest release that the GPU's driver supports, if there is one.
  std::optional<Release> driver();
  /// The compute capabilities of this machine's GPUs, as 90 for 9.0.
  std::vector<int> local_gpus(const Toolkit& toolkit);

 private:
  struct Answer {
    Toolkit toolkit;
    bool is_whole = false;
  };

  Answer ask(const std::string& nvcc);

  Runner& runner_;
  Store& store_;
  std::map<std::string, Toolkit> known_;
  std::string host_compiler_;
};

}  // namespace nvcc_shim
