#include "check.h"
int run_a(int);
__device__ __noinline__ int weight(int x) { return x * 100; }
__global__ void b_k(int* o, int x) { *o = weight(x); }
int main() {
  int* d = dev_ints(1);
  b_k<<<1, 1>>>(d, 3);
  WANT(dev_at(d, 0) == 300 && run_a(3) == 4);
  puts("OK");
}
