__global__ void k(int* o) {
#if __CUDA_ARCH__ >= 1000
  *o = 1;
#endif
}
