#ifndef CHECK_H
#define CHECK_H
#include <stdio.h>
#include <stdlib.h>
#define CK(call)                                                                  \
  do {                                                                            \
    cudaError_t e_ = (call);                                                      \
    if (e_ != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(e_)); \
      exit(2);                                                                    \
    }                                                                             \
  } while (0)
#define WANT(cond)                                                      \
  do {                                                                  \
    if (!(cond)) {                                                      \
      fprintf(stderr, "%s:%d: wrong: %s\n", __FILE__, __LINE__, #cond); \
      exit(1);                                                          \
    }                                                                   \
  } while (0)
/* n zeroed ints on the device */
static inline int* dev_ints(int n) {
  int* p;
  CK(cudaMalloc((void**)&p, n * sizeof(int)));
  CK(cudaMemset(p, 0, n * sizeof(int)));
  return p;
}
/* checks the last launch, waits for it, then reads d[i] */
static inline int dev_at(const int* d, int i) {
  int v;
  CK(cudaGetLastError());
  CK(cudaDeviceSynchronize());
  CK(cudaMemcpy(&v, d + i, sizeof v, cudaMemcpyDeviceToHost));
  return v;
}
#endif
