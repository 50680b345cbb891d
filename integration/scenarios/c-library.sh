# shellcheck shell=bash
# The real headers of a glibc that declares sinpi and cospi, in NEW_C_LIBRARY, with the CUDA 12 of OTHER_NVCC.
need_other_toolkit
[[ -d ${NEW_C_LIBRARY:-} ]] || skip "NEW_C_LIBRARY names no unpacked libc6-dev"
take hello.cu
cat >math.cu <<'END'
#include <cmath>
#include "check.h"
__global__ void kernel(int* out, double x) { *out = int(100 * cospi(x) + 10 * sinpi(x / 2) + 1 / rsqrt(4 * x)); }
int main() {
  int* out = dev_ints(1);
  kernel<<<1, 1>>>(out, 1);
  WANT(dev_at(out, 0) == -88);
  puts("OK");
}
END
export NVCC_SHIM_NVCC=$OTHER_NVCC
headers=(-ccbin "$(command -v g++)" -Xcompiler "--sysroot=$NEW_C_LIBRARY"
  -Xcompiler "-idirafter,/usr/include,-idirafter,/usr/include/$(gcc -print-multiarch)")
toolkit_header=$(find "$(dirname "$OTHER_NVCC")/../targets" -path '*/crt/math_functions.h')
before=$(cksum <"$toolkit_header")

fails "$OTHER_NVCC" "${headers[@]}" -c math.cu
works shim "${headers[@]}" -arch=sm_90 -MD -c math.cu
says 'C library declares .*cospi' 'repair: use a private copy'
check test "$(cksum <"$toolkit_header")" = "$before"
works shim -arch=sm_90 math.o -o app
runs_right app

# It would be wrong if the copy changed the device code, or vanished from under a dependency file.
works shim "${headers[@]}" -arch=sm_90 -ptx math.cu -o repaired.ptx
works "$OTHER_NVCC" -ccbin "$(command -v g++)" -arch=sm_90 -ptx math.cu -o stock.ptx
check cmp repaired.ptx stock.ptx
works shim clean
works make -f math.d math.o
