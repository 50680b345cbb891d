// The options that nvcc has gained since CUDA 11.0.
#pragma once

#include <string_view>

#include "nvcc_shim/toolchain.h"

namespace nvcc_shim {

struct LaterOption {
  enum class Effect {
    None,         // on what the program computes: it is about the build's speed, its messages or the output's size
    NoneIfFalse,  // since `false` asks for what older releases do
    Some,
  };

  std::string_view name;  // as `option_name` gives it
  std::string_view short_name;
  Release since;
  Effect effect = Effect::Some;
};

/// Null for any other argument.
const LaterOption* find_later_option(std::string_view arg);

}  // namespace nvcc_shim
