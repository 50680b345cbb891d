#include "check.h"
__global__ void set(int* o, int v) {
  for (long long start = clock64(); clock64() - start < 20000;) {
  }
  *o = v;
}
__global__ void twice(int* o) { *o *= 2; }
__global__ void parent(int* o) {
  if (threadIdx.x == 0) {
    cudaStream_t s;
    cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
    set<<<1, 1, 0, s>>>(o + blockIdx.x, blockIdx.x);
    cudaDeviceSynchronize();
    twice<<<1, 1>>>(o + blockIdx.x);
    cudaDeviceSynchronize();
    cudaStreamDestroy(s);
  }
  __syncthreads();
}
int main() {
  const int n = 600;
  int* d = dev_ints(n);
  parent<<<n, 1024>>>(d);
  for (int i = 0; i < n; ++i) WANT(dev_at(d, i) == 2 * i);
  puts("OK");
}
