#include "check.h"
surface<void, 1> s1;
surface<void, 2> s2;
surface<void, 3> s3;
surface<void, cudaSurfaceType2DLayered> sl;
surface<void, cudaSurfaceTypeCubemap> sc;
texture<float, 1> t1;
texture<float, 2> t2, mip;
texture<float, 3> t3;
texture<float, cudaTextureType2DLayered> tl;
texture<float, cudaTextureTypeCubemap> tc;
__global__ void fill() {
  int x = threadIdx.x, y = threadIdx.y, z = threadIdx.z;
  float v = x + 10 * y + 100 * z;
  if (!y && !z) surf1Dwrite(v, s1, x * 4);
  if (!z) surf2Dwrite(v, s2, x * 4, y, cudaBoundaryModeClamp);
  surf3Dwrite(v, s3, x * 4, y, z);
  surf2DLayeredwrite(v + 1000, sl, x * 4, y, z);
  surfCubemapwrite(2000.f + z, sc, x * 4, y, z);
}
__global__ void paint(float v) { surf2Dwrite(v, s2, threadIdx.x * 4, threadIdx.y, cudaBoundaryModeZero); }
__global__ void look(int* o) {
  o[0] = tex1D(t1, 2.5f);
  o[1] = tex2D(t2, 1, 3);
  o[2] = tex3D(t3, 1.5f, 2.5f, 5.5f);
  o[3] = tex2DLayered(tl, 3, 1, 4);
  o[4] = texCubemap(tc, 0, -1, 0);
  float4 g = tex2Dgather(t2, 1, 1);
  o[5] = g.x + g.y + g.z + g.w;
  float v;
  surf2Dread(&v, s2, 2 * 4, 2);
  o[6] = v + surf3Dread<float>(s3, 4, 0, 1) + surf1Dread<float>(s1, 400, cudaBoundaryModeZero);
}
__global__ void look_mip(int* o) {
  o[0] = tex2DLod(mip, .5f, .5f, 1);
  o[1] = tex2DLod(mip, .5f, .5f, .5f);
  o[2] = tex2DGrad(mip, .5f, .5f, make_float2(.5f, 0), make_float2(0, .5f));
}
static cudaChannelFormatDesc desc = cudaCreateChannelDesc<float>();
static cudaArray* make(int h, int d, unsigned flags) {
  cudaArray* a;
  CK(cudaMalloc3DArray(&a, &desc, make_cudaExtent(4, h, d), flags | cudaArraySurfaceLoadStore));
  return a;
}
int main() {
  cudaArray *a1 = make(0, 0, 0), *a2 = make(4, 0, cudaArrayTextureGather), *a3 = make(4, 6, 0),
            *al = make(4, 6, cudaArrayLayered), *ac = make(4, 6, cudaArrayCubemap);
  CK(cudaBindSurfaceToArray(s1, a1));
  CK(cudaBindSurfaceToArray(s2, a2, desc));
  CK(cudaBindSurfaceToArray(&s3, a3, &desc));
  CK(cudaBindSurfaceToArray(sl, al));
  CK(cudaBindSurfaceToArray(sc, ac));
  fill<<<1, dim3(4, 4, 6)>>>();
  CK(cudaBindTextureToArray(t1, a1));
  CK(cudaBindTextureToArray(t2, a2, desc));
  CK(cudaBindTextureToArray(&t3, a3, &desc));
  CK(cudaBindTextureToArray(tl, al));
  CK(cudaBindTextureToArray(tc, ac));
  int* o = dev_ints(7);
  look<<<1, 1>>>(o);
  WANT(dev_at(o, 0) == 2);
  WANT(dev_at(o, 1) == 31);
  WANT(dev_at(o, 2) == 521);
  WANT(dev_at(o, 3) == 1413);
  WANT(dev_at(o, 4) == 2003);
  WANT(dev_at(o, 5) == 22);
  WANT(dev_at(o, 6) == 123);
  cudaMipmappedArray_t levels;
  CK(cudaMallocMipmappedArray(&levels, &desc, make_cudaExtent(4, 4, 0), 2, cudaArraySurfaceLoadStore));
  for (int i = 0; i < 2; ++i) {
    cudaArray* level;
    CK(cudaGetMipmappedArrayLevel(&level, levels, i));
    CK(cudaBindSurfaceToArray(s2, level));
    paint<<<1, dim3(4, 4)>>>(i ? 30 : 10);
  }
  mip.normalized = 1;
  mip.mipmapFilterMode = cudaFilterModeLinear;
  mip.maxMipmapLevelClamp = 1;
  CK(cudaBindTextureToMipmappedArray(mip, levels));
  look_mip<<<1, 1>>>(o);
  WANT(dev_at(o, 0) == 30);
  WANT(dev_at(o, 1) == 20);
  WANT(dev_at(o, 2) == 30);
  puts("OK");
}
