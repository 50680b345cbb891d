#include "check.h"
extern __shared__ float scratch[];
__global__ void halves_k(int* o) {
  scratch[threadIdx.x] = 0.5f * threadIdx.x;
  __syncthreads();
  if (!threadIdx.x) *o = (int)(scratch[1] + scratch[3]);
}
int halves() {
  int* d = dev_ints(1);
  halves_k<<<1, 4, 4 * sizeof(float)>>>(d);
  return dev_at(d, 0);
}
