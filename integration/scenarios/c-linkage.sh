# shellcheck shell=bash
# Fortran, and the candidates that must not be bound.
need gfortran
take
cat >gpu.cu <<'EOF'
#include "check.h"
__global__ void square(int* o, int x) { *o = x * x; }
void add_(int* x) { int* d = dev_ints(1); square<<<1, 1>>>(d, *x); *x += dev_at(d, 0); }
__device__ int on_device(int x) { return x; }
namespace inner { int nested(int x) { return x; } }
int by_reference(int& x) { return x; }
EOF
cat >main.f90 <<'EOF'
program main
  integer :: x = 6
  call add(x)
  if (x == 42) write (*, '(a)') 'OK'
end program
EOF
works shim -c gpu.cu
fails gfortran main.f90 gpu.o -L"$CUDA_LIB" -lcudart -lstdc++ -o app
works shim run -- gfortran main.f90 gpu.o -o app
says 'extern "C" .*add_\(int\*\)'
runs_right app

for name in on_device square nested by_reference; do
  echo "int $name(); int main(void) { return $name(1); }" | gcc -c -x c - -o caller.o
  fails shim caller.o gpu.o -o wrong
  never_says 'repair: bind'
done
says 'by_reference\(int&\)'
