// Supplied by nvcc-shim: for a source that defines an atomicAdd which the toolkit has since gained, as for double.
// The source's overloads get another name and stay in use. These join them under that name.
#pragma GCC system_header

#ifdef __CUDACC__
static __device__ __forceinline__ int nvccShimAtomicAdd(int* address, int value) { return atomicAdd(address, value); }

static __device__ __forceinline__ unsigned nvccShimAtomicAdd(unsigned* address, unsigned value) {
  return atomicAdd(address, value);
}

static __device__ __forceinline__ unsigned long long nvccShimAtomicAdd(unsigned long long* address,
                                                                       unsigned long long value) {
  return atomicAdd(address, value);
}

static __device__ __forceinline__ float nvccShimAtomicAdd(float* address, float value) {
  return atomicAdd(address, value);
}

template <class T>
struct nvccShimIfDouble {};

template <>
struct nvccShimIfDouble<double> {
  typedef double type;
};

// A header may add doubles before the source has its own overload. That one is no template, so it wins from then on.
template <class T>
static __device__ __forceinline__ T nvccShimAtomicAdd(T* address, typename nvccShimIfDouble<T>::type value) {
  return atomicAdd(address, value);
}

#define atomicAdd nvccShimAtomicAdd
#endif
