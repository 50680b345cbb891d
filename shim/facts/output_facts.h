// The device code in the files that a command has written.
#pragma once

#include <optional>

#include "nvcc_shim/facts.h"

namespace nvcc_shim {

class LiveOutputFacts final : public OutputFacts {
 public:
  explicit LiveOutputFacts(const Invocation& command) : command_(command) {}

  void forget() { symbols_.reset(); }

  const std::vector<DeviceSymbols>& device_symbols() override;
  std::vector<Archs> device_archs() override;
  DeviceCode device_code() override;
  Symbols certain_calls() override;
  Strings ptx() override;

 private:
  const Invocation& command_;
  std::optional<std::vector<DeviceSymbols>> symbols_;
};

}  // namespace nvcc_shim
