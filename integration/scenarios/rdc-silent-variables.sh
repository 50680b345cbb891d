# shellcheck shell=bash
# An extern variable that only the host uses, with its warning suppressed; and look-alikes that must be left alone.
take
cat >reader.cu <<'EOF'
#include "check.h"
__constant__ int level;
__global__ void get(int* o) { *o = level; }
void set_level(int);
int main() { int* d = dev_ints(1); set_level(8); get<<<1, 1>>>(d); WANT(dev_at(d, 0) == 8); puts("OK"); }
EOF
cat >writer.cu <<'EOF'
#pragma nv_diag_suppress 20044
#define SHARED extern
SHARED __constant__ int level;
void set_level(int value) { cudaMemcpyToSymbol(level, &value, sizeof value); }
EOF
echo 'static __constant__ int level; __global__ void own(int* o) { *o = level; }' >private.cu
echo 'extern __constant__ int level; __global__ void idle() {}' >unused.cu
works shim -w -c reader.cu writer.cu private.cu unused.cu

works nvcc reader.o writer.o -o stock
runs_wrong stock
works shim reader.o writer.o private.o unused.o -o app
says 'writer.cu uses level from reader.cu'
never_says private.cu unused.cu
runs_right app

echo 'void set_level(int) {}' >idle.cpp
works shim -c idle.cpp
works shim reader.o private.o unused.o idle.o -o untouched
never_says nvcc-shim
check is_whole_program untouched

works shim clean
works shim reader.o private.o idle.o -o unsure
says 'warning: .*level' 'no recipe'
