# shellcheck shell=bash
# ccache behind the shim and in front of it.
need ccache
take use.cu def.cu main.cpp
export CCACHE_DIR=$PWD/ccache
# shellcheck disable=SC2016
printf 'app: use.o def.o\n\tnvcc main.cpp $^ -o $@\n%%.o: %%.cu\n\t$(CACHE) nvcc -c $<\n' >Makefile
hits() { ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }'; }

NVCC_SHIM_LAUNCHER=ccache works shim run -- make
works shim clean
before=$(hits)
NVCC_SHIM_LAUNCHER=ccache works shim run -- make -B
check test "$(hits)" -ge $((before + 3))
mv app behind
runs_right behind

ccache -C >/dev/null
works shim run -- make -B CACHE=ccache
works shim clean
works shim run -- make -B CACHE=ccache
mv app swapped
runs_right swapped
before=$(hits)
works shim run -- env NVCC_SHIM_DISABLE=1 ccache nvcc -c def.cu
check test "$(hits)" -gt "$before"

mkdir path
ln -s "$SHIM" path/nvcc
PATH=$PWD/path:$PATH
works make -B CACHE=ccache
works make -B CACHE=ccache
mv app in-front
runs_right in-front
works shim clean
fails make -B CACHE=ccache
says CCACHE_RECACHE=1 NVCC_SHIM_LAUNCHER
CCACHE_RECACHE=1 works make -B CACHE=ccache

# A file in lockstep is cached as such.
echo '__global__ void first(int* out) { *out = __shfl(*out, 0); }' >warp.cu
for _ in miss hit; do
  NVCC_SHIM_LAUNCHER=ccache works shim -arch=sm_90 -c warp.cu
  check grep -q nvcc_shim_in_lockstep warp.o
done
