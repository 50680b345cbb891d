# shellcheck shell=bash
# The removed fields of cudaDeviceProp are right, whichever file fills the struct.
need_cuda 13
take
cat >reads.cu <<'END'
#include "check.h"
struct Gpu {
  cudaDeviceProp properties;
  int after;
};
size_t fill(Gpu* gpu);
int main() {
  Gpu gpu;
  int clock = 0;
  CK(cudaDeviceGetAttribute(&clock, cudaDevAttrClockRate, 0));
  WANT(fill(&gpu) == sizeof gpu && gpu.after == 42 && gpu.properties.warpSize == 32);
  WANT(gpu.properties.clockRate == clock && gpu.properties.cooperativeMultiDeviceLaunch == 0);
  WANT(gpu.properties.hostNumaMultinodeIpcSupported >= 0);
  puts("OK");
}
END
cat >fills.cpp <<'END'
#include <cuda_runtime.h>
struct Gpu {
  cudaDeviceProp properties;
  int after;
};
size_t fill(Gpu* gpu) {
  gpu->after = 42;
  return cudaGetDeviceProperties(&gpu->properties, 0) == cudaSuccess ? sizeof *gpu : 0;
}
END
works nvcc -Xcompiler -fPIC -c fills.cpp
works shim -MD -c reads.cu
says 'this needs the link too'
works shim clean
check test -f "$(grep -o '/[^ ]*nvcc_shim_device_properties.h' reads.d)"
works shim reads.o fills.o -o app
runs_right app
for linker in bfd gold; do
  works shim run -- g++ -fuse-ld=$linker reads.o fills.o -L"$CUDA_LIB" -lcudart_static -o $linker
  runs_right $linker
done

# It would be wrong where the shim cannot reach the call that fills it.
fails nvcc reads.o fills.o -o unseen
works nvcc -shared fills.o -o libfills.so
fails shim reads.o -L. -lfills -o outside
says 'reads.o reads removed fields'
echo 'void query(cudaDeviceProp* properties) { cudaGetDeviceProperties(properties, 0); }' >query.cu
cat >both.cu <<'END'
#include "check.h"
void query(cudaDeviceProp* properties);
int main() {
  cudaDeviceProp own, other;
  CK(cudaGetDeviceProperties(&own, 0));
  query(&other);
  WANT(own.clockRate > 0 && other.clockRate == own.clockRate);
  puts("OK");
}
END
works nvcc -shared -Xcompiler -fPIC query.cu -o libcustom.so
fails shim both.cu -L. -lcustom -o both
says 'empty if .*libcustom.so fills it'
works shim -c both.cu
works shim both.o query.cu -o one_command
check grep -q __wrap_cudaGetDeviceProperties <(objdump --disassemble=_Z5queryP14cudaDeviceProp one_command)
runs_right one_command
# A library that was repaired itself fills them.
echo 'int clock_of(const cudaDeviceProp& properties) { return properties.clockRate; }' >>query.cu
works shim -shared -Xcompiler -fPIC query.cu -o libcustom.so
works shim both.cu -L. -lcustom -Xlinker -rpath,"$PWD" -o both
never_says warning
runs_right both

# C, and a source that reaches the runtime's header past the include path.
cat >plain.c <<END
#include "$CUDA_HOME/include/cuda_runtime_api.h"
#include "check.h"
int main(void) {
  struct cudaDeviceProp properties;
  CK(cudaGetDeviceProperties(&properties, 0));
  WANT(properties.memoryClockRate > 0 && properties.deviceOverlap == 1);
  puts("OK");
}
END
works shim run -- gcc -I"$CUDA_HOME/include" plain.c -L"$CUDA_LIB" -lcudart_static -lstdc++ -o plain
runs_right plain
