#include "check.h"
#include "index.hh"
__global__ void grid(int* out) { out[flatten(blockIdx.x, threadIdx.x, 4)] = 10 * blockIdx.x + threadIdx.x; }
int main() {
  int* d = dev_ints(12);
  grid<<<3, 4>>>(d);
  for (int r = 0; r < 3; r++)
    for (int c = 0; c < 4; c++) WANT(dev_at(d, flatten(r, c, 4)) == 10 * r + c);
  puts("OK");
}
