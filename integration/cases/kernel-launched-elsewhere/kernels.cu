__device__ int twice(int);
__global__ void k(int* o) { *o = twice(21); }
__global__ void zero(int* o) { *o = 0; }
void clear(int* o) { zero<<<1, 1>>>(o); }
