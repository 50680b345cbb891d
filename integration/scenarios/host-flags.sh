# shellcheck shell=bash
# gcc's flags keep their meaning, several repairs stack, and a typo stays an error.
take
mkdir 'lib dir' quoted
echo 'int versioned(void) { return 4; }' | gcc -shared -fPIC -x c - -Wl,-soname,libv.so.1 -o 'lib dir/libv.so.1'
echo 'extern int registered; __attribute__((constructor)) static void enlist(void) { registered = 1; }' | gcc -c -x c - -o enlist.o
ar rcs libenlist.a enlist.o
echo '#define FROM_HEADER 2' >quoted/only.h
cat >main.cu <<'EOF'
#include "check.h"
#include "only.h"
extern "C" { int versioned(); int registered; }
#if !defined(__OPTIMIZE_SIZE__) || !defined(_REENTRANT)
#error a flag was lost
#endif
template <class F> __global__ void run(F f) { f(); }
int main() {
  int* d = dev_ints(1);
  run<<<1, 1>>>([=] __device__() { *d = PAIR(3, FROM_HEADER); });
  WANT(dev_at(d, 0) == 5 && versioned() == 4 && registered == 1);
  puts("OK");
}
EOF
echo '#define PAIR(a, b) a + b' >>quoted/only.h
# shellcheck disable=SC2016
flags=(-arch=sm_20 -m32 -std=gnu++1z -Os -pthread -march=native -Werror=format -iquote quoted --host-compilation C++ main.cu
  'lib dir/libv.so.1' '-Wl,-rpath,$ORIGIN/lib dir' '-Wl,--whole-archive' libenlist.a '-Wl,--no-whole-archive' -o app)
fails nvcc "${flags[@]}"
works shim "${flags[@]}"
says '\[arch\]' '\[machine64\]' '\[dialect\]' '\[host-flags\]' extended-lambda
# shellcheck disable=SC2016
check grep -qF '[$ORIGIN/lib dir]' <(readelf -d app)
runs_right app

exits 1 shim -fmadd=false -c main.cu
says "Unknown option" 'did you mean -fmad\?'
exits 1 shim -use_fast_mat -c main.cu
says 'did you mean -use_fast_math\?'

mkdir -p include generated
touch generated/table.h stray.cu
fails shim -Iinclude generated -c stray.cu -o stray.o
says 'takes generated for an input file' '-Igenerated'
