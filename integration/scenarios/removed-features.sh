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

mkdir future
printf '#!/bin/sh\nexec g++ -U__GNUC__ -D__GNUC__=99 "$@"\n' >future/g++
chmod +x future/g++
fails shim -ccbin future/g++ -E -x cu /dev/null -o out.ii
says 'nvcc-shim: .*host compiler is newer' -ccbin

((CUDA_MAJOR >= 13)) || exit 0
explains '#include <nvToolsExt.h>' 'CUDA 12.9' nvtx3/
echo '#include <thrust/version.h>' >host.cpp
fails shim run -- g++ -I"$CUDA_HOME/include" -Icuda -c host.cpp
says 'nvcc-shim: host.cpp:1: .*include/cccl'
