#include <thrust/pair.h>

#include "check.h"
__global__ void k(int* o, int a, int b) {
  auto p = thrust::make_pair(a / b, a % b);
  o[0] = p.first;
  o[1] = p.second;
}
int main() {
  int* d = dev_ints(2);
  k<<<1, 1>>>(d, 47, 5);
  WANT(dev_at(d, 0) == 9 && dev_at(d, 1) == 2);
  puts("OK");
}
