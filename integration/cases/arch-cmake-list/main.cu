#include "check.h"
__global__ void quantise(int* o, float x) { *o = __float2int_rn(x * 127.0f); }
int main() {
  int* d = dev_ints(1);
  quantise<<<1, 1>>>(d, 0.25f);
  WANT(dev_at(d, 0) == 32);
  puts("OK");
}
