__device__ int scaled(int x);
