// What follows from a repair's value: how it is told, and the change to the build's flags that makes it permanent.
#pragma once

#include "nvcc_shim/repair.h"

namespace nvcc_shim {

/// What the repair does, as an order: "add -lcuda".
std::string describe(const Repair& repair);

/// The change to the build's own flags that makes a repair unnecessary. Empty if no flag can.
struct FlagChange {
  Strings files;  // to compile differently; none for the command at hand
  Strings add;
  Strings remove;

  [[nodiscard]] bool empty() const { return add.empty() && remove.empty(); }
};

FlagChange flag_change_of(const Repair& repair);

/// As an order: "replace -fPIC with -Xcompiler -fPIC".
std::string describe(const FlagChange& change);

Strings names_of(const std::vector<ObjectId>& objects);

}  // namespace nvcc_shim
