#include "check.h"
__global__ void cell(int* row, int base) { row[threadIdx.x] = base + threadIdx.x; }
__global__ void rows(int* out) { cell<<<1, 4>>>(out + 4 * threadIdx.x, 100 * threadIdx.x); }
int main() {
  int* d = dev_ints(12);
  rows<<<1, 3>>>(d);
  for (int i = 0; i < 12; i++) WANT(dev_at(d, i) == 100 * (i / 4) + i % 4);
  puts("OK");
}
