#include "check.h"
extern __device__ int tally;
__global__ void add() { atomicAdd(&tally, 2); }
__global__ void get(int* o) { *o = tally; }
int main() {
  int* d = dev_ints(1);
  add<<<1, 16>>>();
  CK(cudaGetLastError());
  get<<<1, 1>>>(d);
  WANT(dev_at(d, 0) == 32);
  puts("OK");
}
