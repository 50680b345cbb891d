# shellcheck shell=bash
# With a second toolkit in OTHER_NVCC: a path that exists keeps its toolkit, and twins never cross between the two.
need_other_toolkit
take use.cu def.cu main.cpp
works shim run -- "$OTHER_NVCC" --version
check diff "$LOG" <("$OTHER_NVCC" --version)

works shim run -- "$OTHER_NVCC" -arch=sm_90 -c def.cu
works shim -arch=sm_90 -c use.cu main.cpp
fails shim -arch=sm_90 use.o def.o main.o -o app
says 'def.o must be compiled again' 'another toolkit'

# Nor does an object get the runtime of another major release, when the build's own -L is dead.
take hello.cu
if [[ $("$OTHER_NVCC" --version) != *"release $CUDA_MAJOR."* ]]; then
  "$OTHER_NVCC" -arch=sm_90 -c hello.cu
  fails shim run -- g++ hello.o -L/nowhere/cuda/lib64 -lcudart_static
  says 'hello.o was compiled with CUDA'
  fails shim run -- g++ hello.o /nowhere/cuda/lib64/libcudart_static.a
  says 'hello.o was compiled with CUDA'
  fails shim run -- sh -c '/nowhere/cuda/bin/nvcc hello.o || exit 1'
  says 'hello.o was compiled with CUDA'
  "$OTHER_NVCC" -shared -Xcompiler -fPIC -cudart none hello.cu -o libhello.so
  fails shim run -- g++ -L. -lhello -L/nowhere/cuda/lib64 -lcudart_static
  says 'libhello.so was compiled with CUDA'
fi

# Twins do not cross when a script leads first to one and then to the other.
mkdir script
# shellcheck disable=SC2016
printf '#!/bin/sh\nexec "$BEHIND" "$@"\n' >script/nvcc
chmod +x script/nvcc
export NVCC_SHIM_NVCC=$PWD/script/nvcc
BEHIND=$OTHER_NVCC works shim -arch=sm_90 -c def.cu
BEHIND=$NVCC fails shim -arch=sm_90 use.o def.o main.o -o app
says 'def.o must be compiled again'
