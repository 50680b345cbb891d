#include "tools.cuh"
template <class T>
__global__ void set_all(T* p, T v) {
  p[threadIdx.x] = v;
}
template __global__ void set_all<int>(int*, int);
