# shellcheck shell=bash
# Surroundings that must not keep a repair from happening, or from being reported.
take hello.cu use.cu def.cu main.cpp
works shim -c hello.cu

# The linker speaks French. The user reads that, and the shim does not need to.
in_french() { LC_ALL=C.UTF-8 LANGUAGE=fr "$@"; }
fails in_french g++ hello.o -o french
grep -q 'undefined reference' "$LOG" && skip "the linker has no French messages"
works in_french shim run -- g++ hello.o -o french
runs_right french
fails in_french shim run -- g++ hello.o main.cpp -o twice
never_says 'multiple definition'

# The host compiler stands between the shim and the link that it repairs.
works shim run -- g++ -I"$CUDA_HOME/include" hello.o -o with-headers
works shim report
says 'with-headers: the link lacks the CUDA runtime'

# Each directory of a build has the same store.
mkdir home sub
(
  export HOME=$PWD/home XDG_CACHE_HOME=cache
  (cd sub && works shim -c ../def.cu)
  works shim use.cu sub/def.o main.cpp -o relative
  unset XDG_CACHE_HOME
  NVCC_SHIM_DIR=store works shim run -- sh -c 'cd sub && nvcc -g -c ../def.cu && cd .. && nvcc use.cu sub/def.o main.cpp'
)
runs_right relative

# nvcc describes itself only with a host compiler. Here the only one is named in the environment.
mkdir bare
for program in as ld sh rm env; do ln -s "$(command -v $program)" bare/; done
export NVCC_SHIM_DIR=$PWD/other-store NVCC_SHIM_NVCC=$NVCC
compiler=$(command -v g++)
NVCC_PREPEND_FLAGS="-ccbin $compiler" PATH=$PWD/bare works shim run -- "$compiler" hello.o -o no-gcc
runs_right no-gcc

# And what it could not tell then is asked again.
export NVCC_SHIM_DIR=$PWD/third-store
PATH=$PWD/bare shim run -- "$compiler" hello.o -o unknown >/dev/null 2>&1 || true
works shim run -- g++ hello.o -o asked-again
