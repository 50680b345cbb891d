__global__ void ramp(int* p) { p[threadIdx.x] = 3 * threadIdx.x; }
