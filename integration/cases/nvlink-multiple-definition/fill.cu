#include "check.h"
#include "pool.cuh"
__global__ void fill_k() { pool_size = 64; }
void fill() {
  fill_k<<<1, 1>>>();
  CK(cudaGetLastError());
}
