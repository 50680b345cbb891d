#include "check.h"
__global__ void leaf(int* v) { atomicAdd(v, 1); }
__global__ void step(int* v) {
  leaf<<<40, 25>>>(v);
  cudaDeviceSynchronize();
  v[1] = v[0];
}
__global__ void control(int* v, int* o) {
  int rounds = 0;
  while (v[1] < 20000 && rounds < 100) {
    __syncthreads();
    if (threadIdx.x == 0) {
      cudaStream_t s;
      cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
      step<<<1, 1, 0, s>>>(v);
      cudaStreamDestroy(s);
      cudaDeviceSynchronize();
    }
    __syncthreads();
    ++rounds;
  }
  o[threadIdx.x] = rounds;
}
int main() {
  int *v = dev_ints(2), *o = dev_ints(64);
  control<<<1, 64>>>(v, o);
  WANT(dev_at(o, 0) == 20 && dev_at(o, 63) == 20 && dev_at(v, 0) == 20000);
  puts("OK");
}
