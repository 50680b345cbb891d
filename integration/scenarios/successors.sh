# shellcheck shell=bash
# Old parameter lists, names and headers, in the words of nvcc, g++, gcc and clang.
need_cuda 13
take
cat >graph.c <<'END'
#include <cuda.h>
#include <cudaTypedefs.h>
#include <cuda_runtime.h>
#include "check.h"
#define PREFETCH(memory, device) CK(cudaMemPrefetchAsync(memory, 4, device, 0))
int main(void) {
  CUcontext context;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaGraphNode_t nodes[2], from, to;
  enum cudaGraphExecUpdateResult update;
  enum cudaStreamCaptureStatus status;
  PFN_cuDriverGetVersion get_version = 0;
  const unsigned short device = 0;
  size_t count = 1, edges = 0;
  int *memory, version = 0, home = 0;
  WANT(cuInit(0) == CUDA_SUCCESS && cuCtxCreate_v2(&context, 0, 0) == CUDA_SUCCESS);
  WANT(cuGetProcAddress("cuDriverGetVersion", (void**)&get_version, CUDA_VERSION, 0) == CUDA_SUCCESS);
  WANT(get_version(&version) == CUDA_SUCCESS && version >= 13000);
  WANT(cuGetProcAddress("cuNoSuchThing", (void**)&get_version, CUDA_VERSION, 0) == CUDA_ERROR_NOT_FOUND);

  CK(cudaGraphCreate(&graph, 0));
  CK(cudaGraphAddEmptyNode(&nodes[0], graph, 0, 0));
  CK(cudaGraphAddEmptyNode(&nodes[1], graph, 0, 0));
  CK(cudaGraphAddDependencies(graph, &nodes[0], &nodes[1], count));
  CK(cudaGraphGetEdges(graph, &from, &to, &count));
  WANT(count == 1 && from == nodes[0] && to == nodes[1]);
  WANT(cuGraphNodeGetDependentNodes(from, 0, &edges) == CUDA_SUCCESS && edges == 1);
  CK(cudaGraphInstantiate(&executable, graph, 0, 0, 0));
  CK(cudaGraphExecUpdate(executable, graph, &from, &update));
  WANT(update == cudaGraphExecUpdateSuccess);
  WANT(cuGraphRemoveDependencies(graph, &nodes[0], &nodes[1], count) == CUDA_SUCCESS);
  CK(cudaStreamGetCaptureInfo(0, &status, 0, 0, 0, &count));
  WANT(status == cudaStreamCaptureStatusNone);

  CK(cudaMallocManaged((void**)&memory, 4, cudaMemAttachGlobal));
  PREFETCH(memory, device);
  WANT(cuMemAdvise((CUdeviceptr)memory, 4,
                   CU_MEM_ADVISE_SET_PREFERRED_LOCATION,
                   CU_DEVICE_CPU) == CUDA_SUCCESS);
  CK(cudaMemRangeGetAttribute(&home, sizeof home, cudaMemRangeAttributePreferredLocation, memory, 4));
  WANT(home == cudaCpuDeviceId);
  puts("OK");
}
END
cp graph.c graph.cu
cp graph.c graph.cpp
works shim graph.cu -lcuda -o by_nvcc
says 'cudaGraphGetEdges \(since CUDA 13.0' 'PFN_cuDriverGetVersion \(now PFN_cuDriverGetVersion_v'
runs_right by_nvcc
compilers=('gcc graph.c' 'g++ graph.cpp')
! command -v clang++ >/dev/null || compilers+=('clang++ graph.cpp')
for compile in "${compilers[@]}"; do
  # shellcheck disable=SC2086 # a compiler and its source
  works shim run -- $compile -I"$CUDA_HOME/include" -c -o graph.o
  works shim graph.o -lcuda -o "by_${compile% *}"
  runs_right "by_${compile% *}"
done

echo '#include <cuda_runtime.h>
template <class T> int wait(T) { return cudaThreadSynchronize(); }' >inside.cpp
works shim run -- g++ -I"$CUDA_HOME/include" -c inside.cpp

# The driver would hand out a function with other parameters than this type had.
printf '#include <cudaTypedefs.h>\nPFN_cuCtxSynchronize wait;\n' >changed.cu
fails shim -c changed.cu
never_says 'repair:'

cat >libraries.cu <<'END'
#include <thrust/system/cuda/experimental/pinned_allocator.h>
#include <cuda_texture_types.h>
#include <cub/warp/warp_reduce.cuh>
#include <vector>
#include "check.h"
using namespace cub;
struct Twice : thrust::unary_function<int, int> {
  __device__ result_type operator()(argument_type value) const { return 2 * value; }
};
__global__ void kernel(int* out) {
  __shared__ WarpReduce<int>::TempStorage room;
  const int sum = WarpReduce<int>(room).Reduce(Twice()(LaneId()), cub::Sum());
  if (cub::WARP_BALLOT(1, LaneMaskLt() | LaneMaskGe()) == ~0u && LaneId() == 0) *out = sum;
}
int main() {
  std::vector<int, thrust::cuda::experimental::pinned_allocator<int>> pinned(1);
  kernel<<<1, 32>>>(pinned.data());
  CK(cudaDeviceSynchronize());
  WANT(pinned[0] == 992);
  puts("OK");
}
END
works shim libraries.cu -o libraries
runs_right libraries

# A string may name a variable of another file. A variable that is itself text keeps its meaning.
cat >variables.cu <<'END'
namespace physics { __constant__ int gravity; }
static __device__ int hidden;
__device__ char label[8];
__global__ void add(int* out) { *out = physics::gravity + hidden + label[0]; }
void launch(int* out) {
  cudaMemcpyToSymbol(label, "\2", 2);
  add<<<1, 1>>>(out);
}
END
cat >names.cpp <<'END'
#include <cuda_runtime.h>
#include "check.h"
#define UPLOAD(name, value) CK(cudaMemcpyToSymbol(#name, &value, sizeof value))
void launch(int* out);
int main() {
  int twenty = 20, *out = dev_ints(1);
  UPLOAD(physics::gravity, twenty);
  UPLOAD(hidden, twenty);
  launch(out);
  WANT(dev_at(out, 0) == 42);
  WANT(cudaMemcpyToSymbol((const void*)out, &twenty, 4) == cudaErrorInvalidSymbol);
  puts("OK");
}
END
same_as_nvcc -c variables.cu
works shim names.cpp variables.cu -o names
runs_right names
works shim -rdc=true --default-stream per-thread names.cpp variables.cu -o relocatable_names
runs_right relocatable_names

cat >upload.cu <<'END'
#include "check.h"
__constant__ int gravity;
__device__ char* text;
static cudaError_t upload(const char* name, int value) { return cudaMemcpyToSymbol(name, &value, sizeof value); }
int main() {
  int value = 0;
  CK(upload("gravity", 10));
  CK(cudaMemcpyFromSymbol(&value, gravity, sizeof value));
  WANT(value == 10 && upload("levity", 1) == cudaErrorInvalidSymbol);
  puts("OK");
}
END
works shim upload.cu -o upload
runs_right upload

# Literals of one length make an array, and those of two a pointer.
cat >either.cu <<'END'
#include "check.h"
__device__ int low, top, middle;
int main(int count, char**) {
  int value = 7;
  CK(cudaMemcpyToSymbol(count == 1 ? "low" : "top", &value, sizeof value));
  CK(cudaMemcpyToSymbol(count != 1 ? "low" : "middle", &value, sizeof value));
  int got[3];
  CK(cudaMemcpyFromSymbol(got, low, sizeof value));
  CK(cudaMemcpyFromSymbol(got + 1, top, sizeof value));
  CK(cudaMemcpyFromSymbol(got + 2, middle, sizeof value));
  WANT(got[0] == 7 && got[1] == 0 && got[2] == 7);
  puts("OK");
}
END
works shim either.cu -o either
runs_right either

# A managed variable has its value on the host too, where it may spell the name of another.
cat >managed.cu <<'END'
#include "check.h"
__constant__ int N;
__managed__ int count;
int main() {
  int value = 1;
  CK(cudaMemcpyToSymbol("N", &value, sizeof value));
  count = 'N';
  value = 2;
  CK(cudaMemcpyToSymbol(count, &value, sizeof value));
  CK(cudaDeviceSynchronize());
  CK(cudaMemcpyFromSymbol(&value, N, sizeof value));
  WANT(value == 1 && count == 2);
  puts("OK");
}
END
works shim managed.cu -o managed
runs_right managed

# The same without a GPU: the program's own functions take the place of the runtime's.
cat >managed_here.cpp <<'END'
#include <cuda_runtime.h>
#include <stdio.h>
extern "C" void __cudaRegisterVar(void**, int*, const char*, const char*, int, size_t, int, int);
extern "C" void __cudaRegisterManagedVar(void**, int**, const char*, const char*, int, size_t, int, int);
int main() {
  int N = 0, count = 'N', *managed = 0;
  const int one = 1, two = 2;
  __cudaRegisterVar(0, &N, "N", "N", 0, sizeof N, 1, 0);
  __cudaRegisterManagedVar(0, &managed, "count", "count", 0, sizeof count, 0, 0);
  managed = &count;
  cudaMemcpyToSymbol("N", &one, sizeof one);
  cudaMemcpyToSymbol(managed, &two, sizeof two);
  puts(N == 1 && count == 2 ? "OK" : "WRONG");
}
END
cat >runtime.c <<'END'
#include <string.h>
void __cudaRegisterVar(void) {}
void __cudaRegisterManagedVar(void) {}
int cudaMemcpyToSymbol(void* to, const void* from, size_t size) { return !memcpy(to, from, size); }
END
works shim -cudart none managed_here.cpp runtime.c -o managed_here
runs_right_here managed_here

# None of these is a name.
cat >no_names.cu <<'END'
#include <stdio.h>
__device__ char* text;
__device__ int numbers[2];
const void* find(const char* key);
void store(char* from) {
  cudaMemcpyToSymbol(text, &from, sizeof from);
  cudaMemcpyToSymbol((const void*)find("numbers"), from, 1);
  if (cudaMemcpyToSymbol(find("numbers"), from, 1)) printf("%s%s%s", "cudaMemcpyToSymbol(", "numbers", ") failed");
}
END
same_as_nvcc -c no_names.cu
