#include "check.h"
__global__ void squares(int* o) { o[threadIdx.x] = threadIdx.x * threadIdx.x; }
int main() {
  int* d = dev_ints(8);
  squares<<<1, 8>>>(d);
  for (int i = 0; i < 8; i++) WANT(dev_at(d, i) == i * i);
  puts("OK");
}
