__global__ void odds(int* o) { o[threadIdx.x] = 2 * threadIdx.x + 1; }
