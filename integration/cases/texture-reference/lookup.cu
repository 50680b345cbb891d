#include "check.h"
texture<int, 1> lut;
__global__ void k(int* o) { *o = tex1Dfetch(lut, 2); }
int main() {
  const int h[4] = {3, 5, 8, 13};
  int *t = dev_ints(4), *d = dev_ints(1);
  CK(cudaMemcpy(t, h, sizeof h, cudaMemcpyHostToDevice));
  CK(cudaBindTexture(0, lut, t, sizeof h));
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 8);
  puts("OK");
}
