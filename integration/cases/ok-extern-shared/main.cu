#include "check.h"
int halves();
extern __device__ __shared__ int scratch[];
__global__ void flip(int* o) {
  scratch[threadIdx.x] = threadIdx.x;
  __syncthreads();
  o[threadIdx.x] = scratch[7 - threadIdx.x];
}
int main() {
  int* d = dev_ints(8);
  flip<<<1, 8, 8 * sizeof(int)>>>(d);
  for (int i = 0; i < 8; i++) WANT(dev_at(d, i) == 7 - i);
  WANT(halves() == 2);
#ifdef __CUDACC_RDC__
  WANT(!"built with -rdc");
#endif
  puts("OK");
}
