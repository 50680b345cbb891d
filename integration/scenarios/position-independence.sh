# shellcheck shell=bash
# Objects without -fPIC in a shared library, and an archive for fixed addresses in a PIE.
take hello.cu
cat >triple.cu <<'END'
#include "check.h"
int calls;
__device__ int times(int a, int b);
__global__ void kernel(int* out, int x) { *out = TIMES(3, x); }
extern "C" int triple(int x) {
  int* out = dev_ints(++calls);
  kernel<<<1, 1>>>(out, x);
  return dev_at(out, 0);
}
END
echo '__device__ int times(int a, int b) { return a * b; }' >times.cu
printf '#include <stdio.h>\nint triple(int);\nint main(void) { if (triple(14) == 42) puts("OK"); }\n' >main.c
uses() {
  works gcc main.c "$PWD/lib$1.so" -o "$1"
  runs_right "$1"
}
runtime=(-L"$CUDA_LIB" -lcudart_static)

works shim -DTIMES=__mul24 -c triple.cu
before=$(cksum triple.o)
works shim run -- g++ -shared triple.o "${runtime[@]}" -o libplain.so
says 'link triple.o compiled again with -Xcompiler -fPIC'
check test "$(cksum triple.o)" = "$before"
uses plain

works shim -DTIMES=__mul24 -shared triple.cu -o libwhole.so
uses whole

works shim -DTIMES=times -c triple.cu times.cu
works shim run -- g++ -shared triple.o times.o "${runtime[@]}" -o libtwins.so
uses twins

works shim -DTIMES=times -dc triple.cu times.cu
works shim -dlink triple.o times.o -o link.o
works shim run -- g++ -shared triple.o times.o link.o "${runtime[@]}" -o librelocatable.so
uses relocatable
works shim -shared triple.o times.o -o libdriver.so
uses driver

# It would be wrong to build the copy from a source that has changed since.
works shim -DTIMES=__umul24 -c triple.cu
sed -i 's/(3, x)/(4, x)/' triple.cu
fails shim run -- g++ -shared triple.o "${runtime[@]}" -o libstale.so
says 'triple.cu has changed'
check test ! -e libstale.so

echo 'const char* name(void) { return "table"; }' >table.c
gcc -fno-pie -c table.c
echo 'int main(void) { return 0; }' >empty.c
if gcc -c empty.c && gcc empty.o table.o -o empty 2>/dev/null; then exit 0; fi # this compiler makes no PIE by default
works shim hello.cu table.o -o fixed-address
says 'repair: link with -no-pie'
runs_right fixed-address
works shim -c hello.cu
works shim run -- g++ hello.o table.o "${runtime[@]}" -o host-link
runs_right host-link
# A build that says -pie has asked for it, and one without CUDA is none of the shim's business.
fails shim run -- g++ -pie hello.o table.o "${runtime[@]}" -o hardened
says position-independence=guess
fails shim run -- gcc empty.o table.o -o empty
never_says '^nvcc-shim:.*repair'
