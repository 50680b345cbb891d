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

# Debug information settles what a name cannot.
mkdir signatures && cd signatures || exit
echo 'float area(const float* sides, unsigned n, struct Unit* unit); int main() { return area(0, 0, 0); }' >main.cu
echo 'struct Unit; typedef float real; real area(const real sides[], int n, struct Unit* u) { return 0; }' >same.c
echo 'double area(const float* sides, int n, void* unit) { return 0; }' >result.c
gcc -g -c same.c result.c
gcc -c same.c -o bare.o
works shim -g -O2 -c main.cu
works shim main.o same.o
never_says 'could not be compared'
works shim main.o bare.o
says 'signatures could not be compared'
fails shim main.o result.o
says 'differ in the result'

echo 'struct Size { double w, h; }; int area(Size); int main() { return area(Size()); }' >by-value.cu
echo 'int area(int side) { return side; }' >side.c
for debug in -g -O0; do
  gcc -g -c side.c
  fails shim $debug by-value.cu side.o
  says 'differ in parameter 1'
done

# The C file may mean a library that the link forgot.
echo 'int checksum(const char*, int); int main(void) { return checksum("", 0); }' >caller.c
echo 'int checksum(int word) { return word; }' >word.cu
echo 'int checksum(const char* bytes, int size) { return 0; }' >sums.c
mkdir installed
gcc -shared -fPIC sums.c -o installed/libsums.so
LIBRARY_PATH=$PWD/installed fails shim caller.c word.cu
says 'libsums.so also has checksum'
