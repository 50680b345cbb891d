// A runner whose every program prints the same.
#pragma once

#include "nvcc_shim/runner.h"

namespace nvcc_shim {

class Parrot final : public Runner {
 public:
  explicit Parrot(std::string_view answer) : answer_(answer) {}
  Outcome run(const Command& /*command*/) override { return {.out = answer_}; }

 private:
  std::string answer_;
};

}  // namespace nvcc_shim
