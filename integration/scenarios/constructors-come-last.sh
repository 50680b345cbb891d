# shellcheck shell=bash
# A constructor of a repaired file can use device code, as it could before, however the program is linked.
take def.cu
cat >main.cu <<'EOF'
#include "check.h"
#include "def.h"
__global__ void use(int* out) { *out = scaled(7); }
static int launch() {
  int* out = dev_ints(1);
  use<<<1, 1>>>(out);
  return dev_at(out, 0);
}
static const int early = launch();
int main() { puts(early == 42 ? "OK" : "wrong"); }
EOF
# Without a GPU the order still shows: the launch's cudaMalloc ends the program, and says whether it came second.
cat >spy.c <<'EOF'
#include <stdio.h>
#include <stdlib.h>
static void* handle;
void** __wrap___cudaRegisterFatBinary(void* code) { return handle = code, &handle; }
void __wrap___cudaRegisterFatBinaryEnd(void) {}
void __wrap___cudaRegisterFunction(void) {}
void __wrap___cudaRegisterVar(void) {}
void __wrap___cudaUnregisterFatBinary(void) {}
void __wrap_cudaMalloc(void) { puts(handle != NULL ? "OK" : "too early"), fflush(stdout), _Exit(0); }
EOF
gcc -c spy.c
spy=(spy.o)
for name in __cuda{RegisterFatBinary,RegisterFatBinaryEnd,RegisterFunction,RegisterVar,UnregisterFatBinary} cudaMalloc; do spy+=("-Wl,--wrap=$name"); done
registers_first() {
  works shim run -- g++ "${@:2}" -L"$CUDA_LIB" -lcudart -o "$1"
  runs_right "$1"
  works shim run -- g++ "${@:2}" "${spy[@]}" -L"$CUDA_LIB" -lcudart -o spy
  runs_right_here spy
}

works shim -c main.cu def.cu
registers_first with-twin main.o def.o

works shim -dc def.cu -o own.o
works shim -dlink main.o own.o -o dlink.o
registers_first with-own-device-link main.o own.o dlink.o
ld -r main.o own.o dlink.o -o merged.o
registers_first merged merged.o

# The device runtime is part of the device link too.
take launch.cu
echo '__device__ int scaled(int); __global__ void also(int* out) { *out = scaled(*out); }' >>launch.cu
works shim -c launch.cu
registers_first with-device-runtime main.o launch.o def.o
works shim main.o launch.o def.o -o by-nvcc
runs_right by-nvcc

works shim -O2 -Xcompiler -flto,-ffat-lto-objects -c main.cu def.cu
registers_first with-host-lto -flto main.o def.o
