#include "check.h"
__global__ void ramp(int* p);
int main() {
  int* d = dev_ints(4);
  ramp<<<1, 4>>>(d);
  for (int i = 0; i < 4; i++) WANT(dev_at(d, i) == 3 * i);
  puts("OK");
}
