__constant__ int gain;
static struct Upload {
  Upload() {
    int v = 21;
    cudaMemcpyToSymbol(gain, &v, sizeof v);
  }
} upload;
__device__ int scaled(int x) { return gain * x; }
