# shellcheck shell=bash
# Explained with file, line, release and successor.
explains() {
  printf '%s\n' "$1" >old.cu
  fails shim -c old.cu
  says "^nvcc-shim: old.cu:1: .*$2" "${@:3}"
}
explains 'surface<void, 2> image;' 'removed in CUDA 12.0' cudaSurfaceObject_t
explains '#include <helper_cuda.h>' 'CUDA 11.6' cuda-samples
explains '#include <cutil_inline.h>' 'CUDA 5.0' helper_cuda.h

((CUDA_MAJOR >= 13)) || exit 0
explains '#include <nvToolsExt.h>' 'CUDA 12.9' nvtx3/
