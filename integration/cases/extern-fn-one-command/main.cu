#include "check.h"
extern __device__ int gcd(int a, int b);
__global__ void fill(int* out) { out[threadIdx.x] = gcd(12, threadIdx.x + 1); }
int main() {
  const int right[8] = {1, 2, 3, 4, 1, 6, 1, 4};
  int* d = dev_ints(8);
  fill<<<1, 8>>>(d);
  for (int i = 0; i < 8; i++) WANT(dev_at(d, i) == right[i]);
  puts("OK");
}
