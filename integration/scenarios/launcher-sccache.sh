# shellcheck shell=bash
# sccache behind the shim, and in front of it, where it runs nvcc's steps by itself.
need sccache
take use.cu def.cu main.cpp hello.cu
export SCCACHE_DIR=$PWD/sccache SCCACHE_SERVER_UDS=$TMPDIR/s SCCACHE_IDLE_TIMEOUT=120
((${#SCCACHE_SERVER_UDS} < 100)) || SCCACHE_SERVER_UDS=$(mktemp -u /tmp/sccache.XXXXXX)
works sccache --start-server
trap 'sccache --stop-server >/dev/null; rm -f "$SCCACHE_SERVER_UDS"' EXIT
build() { shim -c use.cu && shim -c def.cu && shim main.cpp use.o def.o -o app; }

NVCC_SHIM_LAUNCHER=sccache works build
works shim clean
sccache --zero-stats >/dev/null
NVCC_SHIM_LAUNCHER=sccache works build
works sccache --show-stats
says '^Cache hits +[1-9]' '^Cache misses +0'
runs_right app

works sccache "$SHIM" -arch=sm_20 -c hello.cu -o hello.o
works nvcc hello.o -o hello
runs_right hello
fails sccache "$SHIM" -c use.cu -o use.o
says NVCC_SHIM_LAUNCHER=sccache

# sccache does not know the step that keeps lockstep. Behind the shim it is left out, and in front it is refused.
echo '__global__ void pass(volatile int* values) { values[threadIdx.x + 1] = values[threadIdx.x]; }' >warp.cu
NVCC_SHIM_TARGET=80 NVCC_SHIM_LAUNCHER=sccache works shim -arch=sm_30 -c warp.cu
check grep -q nvcc_shim_in_lockstep warp.o
if ((CUDA_MAJOR >= 13)); then
  fails sccache "$SHIM" -arch=sm_30 -c warp.cu -o warp.o
  says lockstep NVCC_SHIM_LAUNCHER=sccache
fi

# Under run, the shim swaps the two by itself.
works shim run -- sh -c 'sccache nvcc -c use.cu && sccache nvcc -c def.cu && sccache nvcc main.cpp use.o def.o -o swapped'
runs_right swapped
