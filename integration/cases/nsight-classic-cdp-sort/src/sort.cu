#include "check.h"
__global__ void quicksort(int* v, int lo, int hi) {
  int i = lo, j = hi, pivot = v[(lo + hi) / 2];
  while (i <= j) {
    while (v[i] < pivot) i++;
    while (v[j] > pivot) j--;
    if (i <= j) {
      int t = v[i];
      v[i++] = v[j];
      v[j--] = t;
    }
  }
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  if (lo < j) quicksort<<<1, 1, 0, s>>>(v, lo, j);
  if (i < hi) quicksort<<<1, 1, 0, s>>>(v, i, hi);
  cudaStreamDestroy(s);
}
int main() {
  int h[64], *d = dev_ints(64);
  for (int i = 0; i < 64; i++) h[i] = i * 37 % 64;
  CK(cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice));
  quicksort<<<1, 1>>>(d, 0, 63);
  for (int i = 0; i < 64; i++) WANT(dev_at(d, i) == i);
  puts("OK");
}
