# shellcheck shell=bash
# What has no exact successor is explained with file, line, release and what is nearest. NVTX 2 has one.
take
explains() {
  printf '%s\n' "$1" >old.cu
  fails shim -c old.cu
  says "^nvcc-shim: old.cu:1: .*$2" "${@:3}"
}
explains '#include <helper_gl.h>' 'CUDA 11.6' cuda-samples
explains '#include <shrUtils.h>' 'CUDA 5.0' helper_cuda.h
explains 'void start() { cudaProfilerInitialize(0, 0, 0); }' 'cudaProfilerInitialize \(CUDA 12.0'

((CUDA_MAJOR >= 13)) || exit 0
explains '#include <cub/iterator/counting_input_iterator.cuh>' thrust::counting_iterator
never_says cccl

[[ -d $CUDA_HOME/include/nvtx3 ]] || exit 0
cat >ranges.cu <<'END'
#include <nvToolsExt.h>
#include <cstdio>
int main() {
  nvtxRangePushA("all");
  nvtxRangePop();
  std::puts("OK");
}
END
works shim ranges.cu -lnvToolsExt -o ranges
says 'take the header of NVTX 3' 'drop -lnvToolsExt'
runs_right_here ./ranges
