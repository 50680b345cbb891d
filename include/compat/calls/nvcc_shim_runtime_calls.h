/* Supplied by nvcc-shim: runtime calls as they were before CUDA 12 or 13. It follows cuda_runtime_api.h.
   They are functions, since a macro would also capture the user's own names. */
#pragma GCC system_header
#include "nvcc_shim_old_form.h"

/* The calls that were renamed. */

#ifdef __cplusplus
extern "C" {
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadExit
static __inline__ cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadSynchronize
static __inline__ cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadGetCacheConfig
static __inline__ cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache* config) {
  return cudaDeviceGetCacheConfig(config);
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadSetCacheConfig
static __inline__ cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config) {
  return cudaDeviceSetCacheConfig(config);
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadGetLimit
static __inline__ cudaError_t cudaThreadGetLimit(size_t* value, enum cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadSetLimit
static __inline__ cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaStreamGetCaptureInfo_v2
static __inline__ cudaError_t cudaStreamGetCaptureInfo_v2(cudaStream_t stream, enum cudaStreamCaptureStatus* status,
                                                          unsigned long long* id NVCC_SHIM_DEFAULT(0),
                                                          cudaGraph_t* graph NVCC_SHIM_DEFAULT(0),
                                                          const cudaGraphNode_t** dependencies NVCC_SHIM_DEFAULT(0),
                                                          size_t* count NVCC_SHIM_DEFAULT(0)) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, 0, count);
}
#endif

/* These two converted an argument for a GPU without doubles. */

#ifdef NVCC_SHIM_SUPPLY_cudaSetDoubleForDevice
static __inline__ cudaError_t cudaSetDoubleForDevice(double* value) {
  (void)value;
  return cudaSuccess;
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaSetDoubleForHost
static __inline__ cudaError_t cudaSetDoubleForHost(double* value) {
  (void)value;
  return cudaSuccess;
}
#endif

#ifdef __cplusplus
}
extern "C++" {
#endif

/* The calls that took a device number, and now take a location. */

#if defined(NVCC_SHIM_SUPPLY_cudaMemPrefetchAsync) || defined(NVCC_SHIM_SUPPLY_cudaMemAdvise)
static __inline__ struct cudaMemLocation nvccShimLocation(int device) {
  struct cudaMemLocation location;
  location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  location.id = device;
  return location;
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaMemPrefetchAsync
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaMemPrefetchAsync)(const void* memory, size_t size, int device,
                                                                       cudaStream_t stream NVCC_SHIM_DEFAULT(0)) {
  return cudaMemPrefetchAsync(memory, size, nvccShimLocation(device), 0, stream);
}
#ifndef __cplusplus
#undef cudaMemPrefetchAsync
#define cudaMemPrefetchAsync nvccShimOld_cudaMemPrefetchAsync
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaMemAdvise
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaMemAdvise)(const void* memory, size_t size,
                                                                enum cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(memory, size, advice, nvccShimLocation(device));
}
#ifndef __cplusplus
#undef cudaMemAdvise
#define cudaMemAdvise nvccShimOld_cudaMemAdvise
#endif
#endif

/* The calls that have gained an argument for the data of edges. */

#ifdef NVCC_SHIM_SUPPLY_cudaGraphAddDependencies
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaGraphAddDependencies)(cudaGraph_t graph,
                                                                           const cudaGraphNode_t* from,
                                                                           const cudaGraphNode_t* to, size_t count) {
  return cudaGraphAddDependencies(graph, from, to, 0, count);
}
#ifndef __cplusplus
#undef cudaGraphAddDependencies
#define cudaGraphAddDependencies nvccShimOld_cudaGraphAddDependencies
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaGraphRemoveDependencies
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaGraphRemoveDependencies)(cudaGraph_t graph,
                                                                              const cudaGraphNode_t* from,
                                                                              const cudaGraphNode_t* to, size_t count) {
  return cudaGraphRemoveDependencies(graph, from, to, 0, count);
}
#ifndef __cplusplus
#undef cudaGraphRemoveDependencies
#define cudaGraphRemoveDependencies nvccShimOld_cudaGraphRemoveDependencies
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaGraphGetEdges
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaGraphGetEdges)(cudaGraph_t graph, cudaGraphNode_t* from,
                                                                    cudaGraphNode_t* to, size_t* count) {
  return cudaGraphGetEdges(graph, from, to, 0, count);
}
#ifndef __cplusplus
#undef cudaGraphGetEdges
#define cudaGraphGetEdges nvccShimOld_cudaGraphGetEdges
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaGraphNodeGetDependencies
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaGraphNodeGetDependencies)(cudaGraphNode_t node,
                                                                               cudaGraphNode_t* others, size_t* count) {
  return cudaGraphNodeGetDependencies(node, others, 0, count);
}
#ifndef __cplusplus
#undef cudaGraphNodeGetDependencies
#define cudaGraphNodeGetDependencies nvccShimOld_cudaGraphNodeGetDependencies
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaGraphNodeGetDependentNodes
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaGraphNodeGetDependentNodes)(cudaGraphNode_t node,
                                                                                 cudaGraphNode_t* others,
                                                                                 size_t* count) {
  return cudaGraphNodeGetDependentNodes(node, others, 0, count);
}
#ifndef __cplusplus
#undef cudaGraphNodeGetDependentNodes
#define cudaGraphNodeGetDependentNodes nvccShimOld_cudaGraphNodeGetDependentNodes
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaGraphAddNode
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaGraphAddNode)(cudaGraphNode_t* node, cudaGraph_t graph,
                                                                   const cudaGraphNode_t* dependencies, size_t count,
                                                                   struct cudaGraphNodeParams* parameters) {
  return cudaGraphAddNode(node, graph, dependencies, 0, count, parameters);
}
#ifndef __cplusplus
#undef cudaGraphAddNode
#define cudaGraphAddNode nvccShimOld_cudaGraphAddNode
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaStreamUpdateCaptureDependencies
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaStreamUpdateCaptureDependencies)(
    cudaStream_t stream, cudaGraphNode_t* dependencies, size_t count, unsigned flags NVCC_SHIM_DEFAULT(0)) {
  return cudaStreamUpdateCaptureDependencies(stream, dependencies, 0, count, flags);
}
#ifndef __cplusplus
#undef cudaStreamUpdateCaptureDependencies
#define cudaStreamUpdateCaptureDependencies nvccShimOld_cudaStreamUpdateCaptureDependencies
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaStreamGetCaptureInfo
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaStreamGetCaptureInfo)(cudaStream_t stream,
                                                                           enum cudaStreamCaptureStatus* status,
                                                                           unsigned long long* id, cudaGraph_t* graph,
                                                                           const cudaGraphNode_t** dependencies,
                                                                           size_t* count) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, 0, count);
}
#ifndef __cplusplus
#undef cudaStreamGetCaptureInfo
#define cudaStreamGetCaptureInfo nvccShimOld_cudaStreamGetCaptureInfo
#endif
#endif

/* The toolkit's cuda_runtime.h keeps the old form of the first for C++, and that of the second for CUDA. */

#if defined(NVCC_SHIM_SUPPLY_cudaGraphInstantiate) && !(defined(__cplusplus) && defined(__CUDA_RUNTIME_H__))
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaGraphInstantiate)(cudaGraphExec_t* executable, cudaGraph_t graph,
                                                                       cudaGraphNode_t* bad_node, char* log,
                                                                       size_t size) {
  if (bad_node) *bad_node = 0;
  if (log && size != 0) *log = 0;
  return cudaGraphInstantiate(executable, graph, 0);
}
#ifndef __cplusplus
#define cudaGraphInstantiate nvccShimOld_cudaGraphInstantiate
#endif
#endif

#if defined(NVCC_SHIM_SUPPLY_cudaGraphExecUpdate) && !defined(__CUDACC__)
static __inline__ cudaError_t NVCC_SHIM_OLD_FORM(cudaGraphExecUpdate)(cudaGraphExec_t executable, cudaGraph_t graph,
                                                                      cudaGraphNode_t* bad_node,
                                                                      enum cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, 0, 0};
  const cudaError_t error = cudaGraphExecUpdate(executable, graph, &info);
  if (bad_node) *bad_node = info.errorNode;
  if (result) *result = info.result;
  return error;
}
#ifndef __cplusplus
#define cudaGraphExecUpdate nvccShimOld_cudaGraphExecUpdate
#endif
#endif

#ifdef __cplusplus
}
#endif
