# shellcheck shell=bash
# Symbols, archive members and logs are data, whatever they spell.
# shellcheck disable=SC2016
take
echo '__device__ int level$1 = 42;' >def.cu
cat >use.cu <<'EOF'
#include "check.h"
extern __device__ int level$1;
__global__ void read_level(int* out) { *out = level$1; }
int café$() { int* out = dev_ints(1); read_level<<<1, 1>>>(out); return dev_at(out, 0); }
EOF
printf '#include <stdio.h>\nint café$(void);\nint main(void) { puts(café$() == 42 ? "OK" : "wrong"); }\n' >main.c
works shim -w -c def.cu use.cu
member='$(touch pwned);`touch pwned`.o'
mv def.o "$member"
ar rcs lib.a "$member"
works shim run -- gcc main.c use.o lib.a -o app
says 'uses level\$1 from def.cu' 'bind café'
runs_right app

echo "ptxas fatal : Unresolved extern function '$member'" >build.log
works shim explain build.log
check test ! -e pwned
