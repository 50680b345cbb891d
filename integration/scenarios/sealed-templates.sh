# shellcheck shell=bash
# Sealed objects keep their own instances of a kernel template, as whole-program objects do.
need_cuda 13
take
cat >fill.cu <<'EOF'
#include "check.h"
static __device__ int value() { return VALUE; }
template <class T>
__global__ void fill(T* out) { *out = value(); }
static __global__ void parent(int* out) { fill<<<1, 1>>>(out); }
void* STUB() { return (void*)fill<int>; }
int RUN() {
  int* out = dev_ints(2);
  fill<<<1, 1>>>(out);
  parent<<<1, 1>>>(out + 1);
  return dev_at(out, 0) + dev_at(out, 1);
}
EOF
printf '#include <cstdio>\nvoid *a(), *b();\nint main() { std::puts(a() != b() ? "OK" : "wrong"); }\n' >stubs.cpp
printf '#include <cstdio>\nint one(), two();\nint main() { std::puts(one() == 2 && two() == 4 ? "OK" : "wrong"); }\n' >sums.cpp
works shim -DVALUE=1 -DSTUB=a -DRUN=one -c fill.cu -o a.o
works shim -DVALUE=2 -DSTUB=b -DRUN=two -c fill.cu -o b.o
for program in stubs sums; do works g++ $program.cpp a.o b.o -L"$CUDA_LIB" -lcudart -o $program; done
runs_right_here stubs
runs_right sums

# Another file can still launch an instance that it lacks.
cat >launcher.cu <<'EOF'
#include "check.h"
template <class T>
__global__ void fill(T* out);
int main() {
  int* out = dev_ints(1);
  fill<<<1, 1>>>(out);
  puts(dev_at(out, 0) == 1 ? "OK" : "wrong");
}
EOF
works shim launcher.cu a.o -o launcher
runs_right launcher
