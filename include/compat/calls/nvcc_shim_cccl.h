// Supplied by nvcc-shim: names that Thrust and CUB have dropped, each as its last release had it.
// It includes neither library, so a source can still configure them before it does.
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
#ifdef NVCC_SHIM_SUPPLY_cub_operators
#include <cuda/functional>
#include <cuda/std/functional>

namespace cub {
using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;
}  // namespace cub
#endif

#if defined(NVCC_SHIM_SUPPLY_cub_intrinsics) && defined(__CUDACC__)
namespace cub {
__device__ __forceinline__ void CTA_SYNC() { __syncthreads(); }
__device__ __forceinline__ int CTA_SYNC_AND(int predicate) { return __syncthreads_and(predicate); }
__device__ __forceinline__ int CTA_SYNC_OR(int predicate) { return __syncthreads_or(predicate); }
__device__ __forceinline__ void WARP_SYNC(unsigned mask) { __syncwarp(mask); }
__device__ __forceinline__ int WARP_ANY(int predicate, unsigned mask) { return __any_sync(mask, predicate); }
__device__ __forceinline__ int WARP_ALL(int predicate, unsigned mask) { return __all_sync(mask, predicate); }
__device__ __forceinline__ int WARP_BALLOT(int predicate, unsigned mask) { return __ballot_sync(mask, predicate); }

__device__ __forceinline__ unsigned SHFL_IDX_SYNC(unsigned word, int lane, unsigned mask) {
  return __shfl_sync(mask, word, lane);
}

#define NVCC_SHIM_READ_REGISTER(function, name)            \
  __device__ __forceinline__ unsigned function() {         \
    unsigned value;                                        \
    asm volatile("mov.u32 %0, %%" name ";" : "=r"(value)); \
    return value;                                          \
  }
NVCC_SHIM_READ_REGISTER(LaneId, "laneid")
NVCC_SHIM_READ_REGISTER(WarpId, "warpid")
NVCC_SHIM_READ_REGISTER(LaneMaskLt, "lanemask_lt")
NVCC_SHIM_READ_REGISTER(LaneMaskLe, "lanemask_le")
NVCC_SHIM_READ_REGISTER(LaneMaskGt, "lanemask_gt")
NVCC_SHIM_READ_REGISTER(LaneMaskGe, "lanemask_ge")
#undef NVCC_SHIM_READ_REGISTER
}  // namespace cub
#endif

#ifdef NVCC_SHIM_SUPPLY_thrust_function_bases
namespace thrust {
template <class Argument, class Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result>
struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};
}  // namespace thrust
#endif

#ifdef NVCC_SHIM_SUPPLY_thrust_traits
#include <cuda/std/type_traits>

namespace thrust {
using ::cuda::std::conjunction;
using ::cuda::std::disjunction;
using ::cuda::std::negation;
using ::cuda::std::remove_cvref;
using ::cuda::std::remove_cvref_t;
using ::cuda::std::void_t;
}  // namespace thrust
#endif
#endif
