#include "check.h"
texture<float, 2, cudaReadModeElementType> image;
texture<unsigned char, cudaTextureType2D, cudaReadModeNormalizedFloat> grey(0, cudaFilterModeLinear,
                                                                            cudaAddressModeBorder);
struct Material {
  int texture, surface;
}; /* the words stay usable as names */
__global__ void sample(int* o, float x, float y) { *o = __float2int_rn(100 * tex2D(image, x, y)); }
__global__ void sample_grey(int* o, float x, float y) { *o = __float2int_rn(100 * tex2D(grey, x, y)); }
static int* out;
static int at(float x, float y) {
  sample<<<1, 1>>>(out, x, y);
  return dev_at(out, 0);
}
int main() {
  Material m = {1, 2};
  int texture = m.texture;
  WANT(texture < m.surface);
  out = dev_ints(1);
  const float h[2][4] = {{0, 1, 2, 3}, {10, 11, 12, 13}};
  cudaArray* array;
  CK(cudaMallocArray(&array, &image.channelDesc, 4, 2));
  CK(cudaMemcpy2DToArray(array, 0, 0, h, sizeof h[0], sizeof h[0], 2, cudaMemcpyHostToDevice));
  CK(cudaBindTextureToArray(image, array));
  WANT(at(1.25f, 1.5f) == 1100 && at(9, 0) == 300);
  image.filterMode = cudaFilterModeLinear; /* no new bind from here on */
  WANT(at(1.25f, 1.5f) == 1075);
  image.filterMode = cudaFilterModePoint;
  image.normalized = true;
  image.addressMode[0] = cudaAddressModeWrap;
  WANT(at(1.3f, .75f) == 1100);
  image.addressMode[0] = cudaAddressModeMirror;
  float x = 1.3f, y = .75f;
  void* args[] = {&out, &x, &y};
  CK(cudaLaunchKernel((void*)sample, dim3(1), dim3(1), args, 0, 0));
  WANT(dev_at(out, 0) == 1200);
  const unsigned char g[2][2] = {{0, 255}, {255, 255}};
  unsigned char* pitched;
  size_t pitch;
  CK(cudaMallocPitch(&pitched, &pitch, 2, 2));
  CK(cudaMemcpy2D(pitched, pitch, g, 2, 2, 2, cudaMemcpyHostToDevice));
  CK(cudaBindTexture2D(NULL, grey, pitched, grey.channelDesc, 2, 2, pitch));
  sample_grey<<<1, 1>>>(out, 1, 1);
  WANT(dev_at(out, 0) == 75);
  sample_grey<<<1, 1>>>(out, 2, 1.5f);
  WANT(dev_at(out, 0) == 50);
  puts("OK");
}
