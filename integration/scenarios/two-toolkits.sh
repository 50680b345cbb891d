# shellcheck shell=bash
# A build that meets the CUDA 12.9 of OTHER_NVCC and a later toolkit: in its paths, options and sources.
need_other_toolkit
need_cuda 13
take hello.cu
old=$(dirname "$(find "$(dirname "$OTHER_NVCC")/../targets" -name cuda_runtime_api.h)")
export PATH=$PATH:${OTHER_NVCC%/*}

fails nvcc -I"$old" -c hello.cu
works shim -I"$old" hello.cu -o app
says 'has the headers of CUDA 12' "put this toolkit's own headers first"
runs_right app

# It would be wrong if a host file kept the old headers: this function has one symbol and other parameters in each.
cat >advise.cpp <<'END'
#include <cuda_runtime.h>
int prefetch(void* data) { return cudaMemPrefetchAsync(data, 4, 0); }
END
printf '#include <cuda_runtime.h>\nint release(void* data) { return cudaFree(data); }\n' >free.cpp
works g++ -I"$old" -c advise.cpp free.cpp
works shim -I"$old" -c hello.cu
fails shim hello.o advise.o -o mixed
says 'advise.o calls cudaMemPrefetchAsync'
check test ! -e mixed
works shim hello.o free.o -o stable
runs_right stable

# The same for a host file that the shim gave its headers, in a link with the other runtime.
printf '#include <cuda_runtime.h>\nint main() { cudaDeviceProp p; return cudaGetDeviceProperties(&p, 0); }\n' >ask.cpp
works shim run -- g++ -c ask.cpp
fails shim run -- g++ ask.o -L"$old/../lib" -lcudart_static -o ask
says 'ask.o calls cudaGetDeviceProperties'

works shim -arch=sm_60 -c hello.cu
says 'CUDA 12.9 is installed too, and offers sm_60; NVCC_SHIM_NVCC='

export NVCC_SHIM_NVCC=$OTHER_NVCC
works shim --jobserver -arch=sm_90 hello.cu -o dropped
says '--jobserver came with CUDA 13.0' 'is installed too, and has it'
runs_right dropped
works shim -forward-unknown-to-host-compiler --jobserver -c hello.cu
fails shim --relocatable-link hello.o -o linked.o
says 'came with CUDA 13.0'
never_says 'did you mean'

# No table knows this name. The other toolkit's compile is the proof, which a typing error lacks.
printf 'void ask(cudaMemLocation* at, cudaMemPool_t* pool) { cudaMemGetDefaultMemPool(pool, at, cudaMemAllocationTypePinned); }\n' >new.cu
fails shim -c new.cu
says 'CUDA 12.9 lacks cudaMemGetDefaultMemPool' 'compiles this source'
echo 'void wait() { cudaDeviceSynchronise(); }' >typo.cu
fails shim -c typo.cu
never_says '^nvcc-shim:'

printf 'template <class T> __global__ void fill(T*);\nvoid launch(int* out) { fill<<<1, 1>>>(out); }\n' >launch.cu
works shim -arch=sm_90 -Werror all-warnings -c launch.cu
says 'warning about CUDA 13'

# It would be wrong if a file that calls nothing got this toolkit's structs, in a program that the other one builds.
unset NVCC_SHIM_NVCC
printf '#include <cuda_runtime.h>\nint count(const cudaDeviceProp& p) { return p.multiProcessorCount; }\n' >count.cpp
works shim run -- g++ -I/gone/cuda/include -c count.cpp
works "$OTHER_NVCC" -arch=sm_90 -c hello.cu
fails shim run -- "$OTHER_NVCC" -arch=sm_90 hello.o count.o -o counted
says 'count.o got the headers of CUDA 13'

# A runtime that lies apart from its headers is known by its name.
mkdir vendor
cp -P "$old"/../lib/libcudart.so* vendor
fails shim run -- g++ ask.o -Lvendor -lcudart -o ask
says 'ask.o calls cudaGetDeviceProperties'
