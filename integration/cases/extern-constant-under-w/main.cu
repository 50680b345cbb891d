#include "check.h"
extern __constant__ int taps[3];
void load_taps(const int* h);
__global__ void k(int* o) { *o = 100 * taps[0] + 10 * taps[1] + taps[2]; }
int main() {
  const int h[3] = {4, 5, 6};
  int* d = dev_ints(1);
  load_taps(h);
  k<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 456);
  puts("OK");
}
