# shellcheck shell=bash
# The sources of a split command still agree on their types, whichever of them needed the repair.
need_cuda 13
take
cat >shared.h <<'EOF'
struct Shared {
#if __cplusplus >= 201703L
  long only_in_17[8];
#endif
  cudaDeviceProp properties;
  int n;
};
int n_of(const Shared& shared);
EOF
cat >main.cu <<'EOF'
#include "check.h"
#include "shared.h"
int main() {
  Shared shared = {};
  shared.n = 42;
  CK(cudaThreadSynchronize());
  WANT(n_of(shared) == 42);
  puts("OK");
}
EOF
printf '#include "shared.h"\nint n_of(const Shared& shared) { return shared.n; }\n' >plain.cu
{ echo '#include <thrust/pair.h>' && cat plain.cu; } >thrust.cu
{ cat plain.cu && echo 'int clock_of(const Shared& shared) { return shared.properties.clockRate; }'; } >clock.cu

# Without a GPU, the size of main's stack frame shows which layout it has.
same_main() { check test "$(frame_of "$1")" = "$(frame_of "$2")"; }
frame_of() { objdump --disassemble=main "$1" | grep -m 1 -o 'sub .*'; }

works shim -std=c++14 main.cu thrust.cu -o standard
works shim -std=c++17 main.cu thrust.cu -o by-hand
same_main standard by-hand
runs_right standard

export NVCC_SHIM_POLICIES=device-properties=guess
works shim main.cu clock.cu -o properties
works shim clock.cu main.cu -o other-order
same_main properties other-order
runs_right properties

# The user's own -dc, which a bare -O has swallowed, is not the shim's.
take launch.cu
works shim -O -dc launch.cu
check is_relocatable launch.o
check test "$(readelf -SW launch.o | grep -c nvcc_shim)" = 0
