# shellcheck shell=bash
# A flag that changes the basic types reaches host and device, or is refused.
take hello.cu
for flag in -fpack-struct -fpack-struct=8 -funsigned-bitfields -fshort-wchar -fsingle-precision-constant; do
  fails shim -fPIC $flag -c hello.cu
  says "nvcc-shim: .*host alone.*$flag"
done
works shim -fno-short-enums -fsigned-bitfields -fno-strict-aliasing -c hello.cu
fails shim -Werror all-warning -c hello.cu
says 'did you mean -Werror all-warnings'
never_says repair:

cat >chars.cu <<'EOF'
#include "check.h"
template <int kValue>
__global__ void widen(int* out, char c) { *out = c + kValue; }
int main() {
  int* out = dev_ints(1);
  widen<char(200)><<<1, 1>>>(out, char(250));
  WANT(dev_at(out, 0) == 450 && char(200) == 200);
  puts("OK");
}
EOF
works shim -funsigned-char chars.cu -o chars
runs_right chars
works shim -m32 -c hello.cu
says 'long, size_t and pointers grow'
