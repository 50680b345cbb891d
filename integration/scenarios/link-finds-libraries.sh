# shellcheck shell=bash
# Wherever the linker finds the archive that defines an extern device variable, the shim finds it too.
take
cat >use.cu <<'EOF'
#include "check.h"
extern __device__ int bias;
__global__ void read_bias(int* out) { *out = bias; }
int main() {
  int* out = dev_ints(1);
  read_bias<<<1, 1>>>(out);
  WANT(dev_at(out, 0) == 42);
  puts("OK");
}
EOF
echo '__device__ int bias = 42;' >def.cu
works shim -w -c use.cu def.cu
mkdir lib
ar rcs lib/libdef.a def.o
echo 'GROUP ( AS_NEEDED ( -ldef ) )' >lib/libgroup.so
echo 'SEARCH_DIR(lib)' >search.ld
ar rcsT lib/libnested.a lib/libdef.a
# The BSD format, with the member's name in front of its bytes.
{
  printf '!<arch>\n%-16s%-32s%-10s`\ndef.o\0\0\0' '#1/8' '0           0     0     644' $(($(stat -c %s def.o) + 8))
  cat def.o
} >lib/libbsd.a
echo '-Llib -ldef' >flags

shares() {
  works shim run -- "${@:2}" -o "$1"
  says 'uses bias from def.cu'
  runs_right "$1"
}
works nvcc use.o -Llib -ldef -o stock
runs_wrong stock
LIBRARY_PATH=$PWD/lib shares by-variable nvcc use.o -ldef
LIBRARY_PATH=$PWD/lib shares in-one-command nvcc -w use.cu -ldef
shares behind-xlinker nvcc use.o -Xlinker -Llib,-ldef
shares behind-xcompiler nvcc use.o -Xcompiler -Llib -ldef
shares behind-wl nvcc -forward-unknown-to-host-compiler use.o -Wl,-L,lib -ldef
shares separate-operand nvcc use.o -Xlinker -L,lib,-l,def
shares in-option-file nvcc use.o -Xlinker @flags
shares by-script g++ use.o -Llib -lgroup -L"$CUDA_LIB" -lcudart
shares by-search-dir g++ use.o search.ld -ldef -L"$CUDA_LIB" -lcudart
works shim -w -Xcompiler -flto -c use.cu -o use-lto.o
works shim -Xcompiler -flto -c def.cu -o def-lto.o
shares definer-with-lto nvcc use.o def-lto.o
shares both-with-lto g++ -flto use-lto.o def-lto.o -L"$CUDA_LIB" -lcudart
shares nested g++ use.o lib/libnested.a -L"$CUDA_LIB" -lcudart
shares bsd g++ use.o -Wl,--whole-archive lib/libbsd.a -Wl,--no-whole-archive -L"$CUDA_LIB" -lcudart

# A trial link would drain a pipe that the real one must read.
works nvcc -c -Xcompiler -fPIC use.cu
works shim run -- g++ -shared use.o search.ld -Wl,--version-script=<(echo '{ local: *; };') -o piped.so
