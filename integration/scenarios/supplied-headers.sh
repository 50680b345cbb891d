# shellcheck shell=bash
# The supplied headers compile together without a warning, and a repair gives it only to the source that needs it.
take
need_cuda 13
touch empty.cu empty.cpp empty.c
compat=$INTEGRATION/../include/compat
every_part() { grep -rhoE 'NVCC_SHIM_SUPPLY_\w+' "$compat" | sort -u | grep -vE "$1" | sed 's/^/-D/'; }
mapfile -t parts < <(every_part dropped_)
flags=(-I"$compat/wrappers" -I"$compat/device_properties" -I"$compat/helpers" "${parts[@]}")
for header in cuda_runtime.h cuda.h "$compat"/helpers/[ch]*.h "$compat"/calls/nvcc_shim_{cccl,named_symbols}.h; do
  flags+=(-include "$header")
done
host=(-Wall -Wextra -Werror -isystem "$CUDA_HOME/include" -isystem "$CUDA_HOME/include/cccl" -fsyntax-only)
works nvcc -rdc=true -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror "${flags[@]}" -c empty.cu
works g++ "${host[@]}" "${flags[@]}" empty.cpp
works gcc "${host[@]}" "${flags[@]}" empty.c
# Old sources are often of an old standard.
mapfile -t parts < <(every_part '_cub_|_thrust_|dropped_')
works nvcc -rdc=true -std=c++03 -I"$compat/wrappers" -I"$compat/device_properties" -I"$compat/helpers" "${parts[@]}" \
  -include cutil_inline.h -include helper_cuda.h -include helper_math.h -c empty.cu

cat >old.cu <<'EOF'
#include <cuda.h>
CUresult old_way(CUcontext* context) { return cuCtxCreate(context, 0, 0); }
EOF
cat >new.cu <<'EOF'
#include <cuda.h>
#include "check.h"
CUresult old_way(CUcontext* context);
int main() {
  CUcontext one, two;
  WANT(cuInit(0) == CUDA_SUCCESS && old_way(&one) == CUDA_SUCCESS && cuCtxCreate(&two, 0, 0, 0) == CUDA_SUCCESS);
  puts("OK");
}
EOF
fails nvcc -c old.cu new.cu
works shim -MD -c new.cu old.cu
check grep -q nvcc_shim_ old.d
check test "$(grep -c nvcc_shim_ new.d)" = 0
works shim -ptx old.cu new.cu
works shim old.cu new.cu -lcuda -o app
runs_right app
cp old.cu old.cpp
sed 's/old_way/new_way/; s/0, 0/0, 0, 0/' old.cu >new.cpp
works shim run -- g++ -I"$CUDA_HOME/include" -c old.cpp new.cpp

# This file's own function of a removed name must keep its meaning. And a file's name is no severity.
echo 'int wait_for_gpu() { return cudaThreadSynchronize(); }' >warnings.cu
cat >own.cu <<'EOF'
#include "check.h"
static int cudaThreadSynchronize() { return 42; }
int wait_for_gpu();
int main() {
  WANT(cudaThreadSynchronize() == 42 && wait_for_gpu() == 0);
  puts("OK");
}
EOF
works shim warnings.cu own.cu -o own
runs_right own

# A C source only gets a warning for the call, and is repaired along with the rest of its command.
echo '#include <cuda_runtime_api.h>
int wait_in_c(void) { return cudaThreadSynchronize(); }' >plain.c
works shim -c warnings.cu plain.c
check test "$(nm warnings.o plain.o | grep -c 'U cudaThread')" = 0

# The operand of one of gcc's options is no input.
works shim run -- g++ -I"$CUDA_HOME/include" -MD -MQ all.o -c old.cpp new.cpp
check grep -q '^all.o:' old.d

# The call comes in where the source includes the toolkit's header, so a #define before that still counts.
printf '%s\n' '#define CUDA_API_PER_THREAD_DEFAULT_STREAM' '#include <cuda_runtime.h>' \
  'int wait() { return cudaThreadSynchronize() + cudaStreamSynchronize(0); }' >per_thread.cpp
works shim -c per_thread.cpp
works nm per_thread.o
says cudaStreamSynchronize_ptsz

# Also where the source reaches that header past the include path.
printf '#include "%s"\nint wait() { return cudaThreadSynchronize(); }\n' "$CUDA_HOME/include/cuda_runtime_api.h" >by_path.cpp
works shim -c by_path.cpp

# A wrapper that takes the successor's own symbol would call itself.
echo 'inline cudaError_t cudaDeviceSynchronize() { return cudaThreadSynchronize(); }' >wrapper.cu
fails shim -c wrapper.cu
says 'defines cudaDeviceSynchronize itself'
