// A small project for the fake toolkit.
#pragma once

#include <fmt/core.h>

#include "tests/fake_toolkit.h"
#include "tests/fakes.h"

namespace nvcc_shim {

struct Project : FakeToolkit {
  Project() {
    write("use.cu", ".extern .func f ();\n.visible .entry use () { call f; }\n");
    write("def.cu", ".visible .func f () { ret; }\n");
    write("other.cu", ".visible .entry other () { ret; }\n");
    write("reads.cu", "// extern __device__ int v;\n.extern .global .u32 v;\n.visible .entry reads () { ld v; }\n");
    write("holds.cu", ".visible .global .u32 v = 1;\n");
    write("private.cu", ".global .u32 v;\n.visible .entry own () { ld v; }\n");
  }

  /// Compiles each source by a command of its own.
  void compile_each(const std::string& stems) {
    for (const std::string& name : split(stems, " ")) {
      BOOST_TEST_REQUIRE(build(fmt::format("-c @{0}.cu -o @{0}.o", name)).outcome.ok(), name);
    }
  }

  [[nodiscard]] std::string history() const { return join(steps, ", "); }
};

}  // namespace nvcc_shim
