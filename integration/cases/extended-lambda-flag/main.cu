#include "check.h"
template <class F>
__global__ void each(F f) {
  f(threadIdx.x);
}
int main() {
  int* d = dev_ints(4);
  each<<<1, 4>>>([=] __device__(int i) { d[i] = 5 * i + 1; });
  for (int i = 0; i < 4; i++) WANT(dev_at(d, i) == 5 * i + 1);
  puts("OK");
}
