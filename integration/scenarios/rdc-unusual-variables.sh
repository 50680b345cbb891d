# shellcheck shell=bash
# Extern variables that are constant, are templates, have names like the toolkit's, or live in a shared library.
take
try() {
  printf '#include "check.h"\n%s\n__global__ void get(int* o) { *o = %s; }\n' "$2" "$4" >user.cu
  echo 'int main() { int* d = dev_ints(1); get<<<1, 1>>>(d); WANT(dev_at(d, 0) == 5); puts("OK"); }' >>user.cu
  echo "$3" >definer.cu
  works shim -w user.cu definer.cu -o "$1"
  check is_relocatable "$1"
  runs_right "$1"
}
try constant 'extern const __constant__ int x[1];' 'extern const __constant__ int x[1] = {5};' 'x[*o]'
try template 'template <class T> extern __device__ T x;' 'template <class T> __device__ T x = 5; template __device__ int x<int>;' 'x<int>'
try namespace 'namespace cuda { extern __device__ int x; }' 'namespace cuda { __device__ int x = 5; }' cuda::x
try name 'extern __device__ int cudaMemSize;' '__device__ int cudaMemSize = 5;' cudaMemSize

nvcc -shared -Xcompiler -fPIC definer.cu -o libdefiner.so
works shim -w -c user.cu
works shim user.o -L. -ldefiner -o apart
says 'warning: user.cu uses cudaMemSize .*libdefiner.so'
