# shellcheck shell=bash
# What a device link would merge is refused if it differs, and linked if it does not.
take def.cu
cat >kernel.h <<'EOF'
#include "check.h"
#include "def.h"
STORAGE int factor = FACTOR;
template <class T> __global__ void apply(T* o) { *o = scaled(factor); }
EOF
cat >a.cu <<'EOF'
#include "kernel.h"
int a() { int* d = dev_ints(1); apply<<<1, 1>>>(d); return dev_at(d, 0); }
EOF
cat >b.cu <<'EOF'
#include "kernel.h"
int a();
int main() { int* d = dev_ints(1); apply<<<1, 1>>>(d); WANT(dev_at(d, 0) == 42 && a() == 42); puts("OK"); }
EOF
machine_code_only=(-gencode 'arch=compute_90,code=sm_90')
fails nvcc -DSTORAGE=constexpr -DFACTOR=7 -c a.cu

exits 255 shim '-DSTORAGE=static __constant__' -DFACTOR=7 a.cu b.cu def.cu -o stateful
says 'apply<int>' "own file's factor" 'static, or rename'
check test ! -e stateful

works shim "${machine_code_only[@]}" -DSTORAGE=constexpr -DFACTOR=7 -c a.cu def.cu
works shim "${machine_code_only[@]}" -DSTORAGE=constexpr -DFACTOR=7 -G -c b.cu
works shim "${machine_code_only[@]}" a.o b.o def.o -o app
runs_right app

works shim "${machine_code_only[@]}" -DSTORAGE=constexpr -DFACTOR=8 -c b.cu
exits 255 shim "${machine_code_only[@]}" a.o b.o def.o -o different
says 'apply<int>.* differently'
