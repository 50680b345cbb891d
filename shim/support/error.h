// The ways in which the shim's own work can end early.
#pragma once

#include <stdexcept>

namespace nvcc_shim {

/// The shim cannot go on. The message is for the user.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Nor can the original command be run instead.
struct FatalError : Error {
  using Error::Error;
};

/// A signal asked the shim to stop. It is no `std::exception`, so nothing that fails open catches it.
struct Interrupted {
  int signal;
};

}  // namespace nvcc_shim
