#include "check.h"
__device__ void add_float(float* p, float v) { /* lock-free: one lane wins each round */
  int seen = *(int*)p, expected;
  do {
    expected = seen;
    seen = atomicCAS((int*)p, expected, __float_as_int(v + __int_as_float(expected)));
  } while (seen != expected);
}
__global__ void reduce(float* weights, int* sums) {
  __shared__ int partial[32];
  volatile int* s = partial;
  int t = threadIdx.x;
  s[t] = 0;
  __syncthreads();
  add_float(weights + blockIdx.x, 1);
  s[t] = t + blockIdx.x;
  if (t < 16) s[t] += s[t + 16];
  if (t < 8) s[t] += s[t + 8];
  if (t < 4) s[t] += s[t + 4];
  if (t < 2) s[t] += s[t + 2];
  if (t < 1) sums[blockIdx.x] = s[0] + s[1];
}
int main() {
  int *weights = dev_ints(8), *sums = dev_ints(8);
  reduce<<<8, 32>>>((float*)weights, sums);
  for (int i = 0; i < 8; ++i) WANT(dev_at(sums, i) == 496 + 32 * i && dev_at(weights, i) == 0x42000000);
  puts("OK");
}
