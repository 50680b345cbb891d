#include "check.h"
#include "dot.h"
__global__ void k(int* o, const int* a, const int* b) { atomicAdd(o, a[threadIdx.x] * b[threadIdx.x]); }
int gpu_dot(const int* a, const int* b, int n) {
  int *d = dev_ints(1), *da = dev_ints(n), *db = dev_ints(n);
  CK(cudaMemcpy(da, a, n * sizeof(int), cudaMemcpyHostToDevice));
  CK(cudaMemcpy(db, b, n * sizeof(int), cudaMemcpyHostToDevice));
  k<<<1, n>>>(d, da, db);
  return dev_at(d, 0);
}
