// Supplied by nvcc-shim: waits in a kernel until the kernels that its block has launched are done.
// A one-thread kernel is queued behind them, and the parent polls for its signal. Nothing promises that a child starts
// while its parent runs, and none does if waiting parents fill the GPU. So the wait is bounded, and ends in a trap.
#pragma GCC system_header

#ifdef __CUDACC__
#ifndef NVCC_SHIM_WAIT_SECONDS
#define NVCC_SHIM_WAIT_SECONDS 10
#endif

namespace nvcc_shim_children {

enum State { kFree, kWaiting, kSignalled };
enum { kSlots = 1 << 14 };  // more than the warps that a GPU holds

static __device__ unsigned slots[kSlots];
static __device__ unsigned next_slot;

static __device__ inline unsigned long long nanoseconds() {
  unsigned long long time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

static __device__ inline void trap_after(unsigned long long deadline) {
  if (nanoseconds() < deadline) return;
  printf(
      "nvcc-shim: cudaDeviceSynchronize in device code gave up after %d s. Either waiting parents fill the GPU, or the "
      "children need a larger -DNVCC_SHIM_WAIT_SECONDS\n",
      NVCC_SHIM_WAIT_SECONDS);
  __trap();
}

static __device__ inline unsigned* take_slot(unsigned long long deadline) {
  for (;; trap_after(deadline)) {
    unsigned* slot = &slots[atomicAdd(&next_slot, 1) % kSlots];
    if (atomicCAS(slot, kFree, kWaiting) == kFree) return slot;
  }
}

static __global__ void signal(unsigned* slot) {
  __threadfence();
  atomicExch(slot, kSignalled);
}

// It fails while the queue of pending launches is full. That is no error of the program's.
static __device__ inline bool queue_signal(unsigned* slot) {
  const bool had_error = cudaPeekAtLastError() != cudaSuccess;
  void* arguments = cudaGetParameterBufferV2((void*)signal, dim3(1), dim3(1), 0);
  if (arguments) *(unsigned**)arguments = slot;
  const bool is_queued = arguments && cudaLaunchDeviceV2(arguments, 0) == cudaSuccess;
  if (!is_queued && !had_error) cudaGetLastError();
  return is_queued;
}

static __device__ inline void wait_alone() {
  const unsigned long long deadline = nanoseconds() + NVCC_SHIM_WAIT_SECONDS * 1000000000ULL;
  unsigned* slot = take_slot(deadline);
  while (!queue_signal(slot)) trap_after(deadline);
  while (*(volatile unsigned*)slot != kSignalled) trap_after(deadline);
  atomicExch(slot, kFree);
}

// One lane waits for all that have come here together, since each signal takes a place among the pending launches.
static __device__ __noinline__ void wait() {
  const unsigned lanes = __activemask();
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  __syncwarp(lanes);
  if (lane == __ffs(lanes) - 1) wait_alone();
  __syncwarp(lanes);
  __threadfence();  // later loads must not be served from lines that were cached before the children wrote
}

}  // namespace nvcc_shim_children
#endif
