// Supplied by nvcc-shim: Thrust's old allocator of page-locked host memory.
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
#include <cuda_runtime_api.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>

#include <cstddef>
#include <new>

// Thrust's own macros, since it keeps `system` in an inline namespace.
THRUST_NAMESPACE_BEGIN
namespace system {
namespace cuda {
namespace experimental {

template <class T>
class pinned_allocator {
 public:
  using value_type = T;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;

  template <class Other>
  struct rebind {
    using other = pinned_allocator<Other>;
  };

  pinned_allocator() = default;

  template <class Other>
  __host__ __device__ pinned_allocator(const pinned_allocator<Other>& /*other*/) {}

  pointer allocate(size_type count, const void* /*hint*/ = nullptr) {
    void* memory = nullptr;
    if (count <= max_size() && cudaMallocHost(&memory, count * sizeof(T)) == cudaSuccess) {
      return static_cast<pointer>(memory);
    }
    cudaGetLastError();  // the exception reports it
    throw std::bad_alloc();
  }

  void deallocate(pointer memory, size_type /*count*/) {
    const cudaError_t error = cudaFreeHost(memory);
    if (error == cudaSuccess) return;
    cudaGetLastError();
    throw system_error(error, cuda_category());
  }

  size_type max_size() const { return static_cast<size_type>(-1) / sizeof(T); }

  __host__ __device__ bool operator==(const pinned_allocator& /*other*/) const { return true; }
  __host__ __device__ bool operator!=(const pinned_allocator& /*other*/) const { return false; }
};

}  // namespace experimental
}  // namespace cuda
}  // namespace system

namespace cuda {
namespace experimental {
using system::cuda::experimental::pinned_allocator;
}  // namespace experimental
}  // namespace cuda
THRUST_NAMESPACE_END
#endif
