#include "check.h"
texture<int, 1> shared_name; /* not static, yet private to each file */
typedef texture<int, 1> IntTexture;
#define DECLARE(name) static IntTexture name##_tex
template <class T, cudaTextureReadMode M>
__device__ __noinline__ T second(texture<T, 1, M> t) {
  return tex1Dfetch(t, 1);
}
inline int* pair_of(int a, int b) {
  int h[2] = {a, b}, *d = dev_ints(2);
  CK(cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice));
  return d;
}
inline void attach(IntTexture& t, int a, int b) { CK(cudaBindTexture(0, t, pair_of(a, b), 2 * sizeof(int))); }
void other_bind();
int other_read();
