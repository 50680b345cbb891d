/* Supplied by nvcc-shim: driver calls as they were before CUDA 12 or 13. It follows cuda.h.
   cuda.h turns many a name into one with a version by a macro of its own. An overload is of that name too. */
#ifndef NVCC_SHIM_DRIVER_CALLS_H
#define NVCC_SHIM_DRIVER_CALLS_H
#pragma GCC system_header
#include "nvcc_shim_old_form.h"

#ifdef __cplusplus
extern "C++" {
#endif

/* The calls that were renamed. */

#ifdef NVCC_SHIM_SUPPLY_cuCtxCreate_v2
static __inline__ CUresult cuCtxCreate_v2(CUcontext* context, unsigned flags, CUdevice device) {
  return cuCtxCreate_v4(context, 0, flags, device);
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cuCtxCreate_v3
static __inline__ CUresult cuCtxCreate_v3(CUcontext* context, CUexecAffinityParam* affinities, int count,
                                          unsigned flags, CUdevice device) {
  CUctxCreateParams parameters = {affinities, count, 0};
  return cuCtxCreate_v4(context, count != 0 ? &parameters : 0, flags, device);
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cuStreamGetCaptureInfo_v2
static __inline__ CUresult cuStreamGetCaptureInfo_v2(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id,
                                                     CUgraph* graph, const CUgraphNode** dependencies, size_t* count) {
  return cuStreamGetCaptureInfo(stream, status, id, graph, dependencies, 0, count);
}
#endif

/* The calls that took a device, and now take a location. */

#if defined(NVCC_SHIM_SUPPLY_cuMemPrefetchAsync) || defined(NVCC_SHIM_SUPPLY_cuMemAdvise)
static __inline__ CUmemLocation nvccShimDriverLocation(CUdevice device) {
  CUmemLocation location;
  location.type = device == CU_DEVICE_CPU ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE;
  location.id = device;
  return location;
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cuMemPrefetchAsync
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuMemPrefetchAsync)(CUdeviceptr memory, size_t size, CUdevice device,
                                                                  CUstream stream) {
  return cuMemPrefetchAsync(memory, size, nvccShimDriverLocation(device), 0, stream);
}
#ifndef __cplusplus
#undef cuMemPrefetchAsync
#define cuMemPrefetchAsync nvccShimOld_cuMemPrefetchAsync
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cuMemAdvise
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuMemAdvise)(CUdeviceptr memory, size_t size, CUmem_advise advice,
                                                           CUdevice device) {
  return cuMemAdvise(memory, size, advice, nvccShimDriverLocation(device));
}
#ifndef __cplusplus
#undef cuMemAdvise
#define cuMemAdvise nvccShimOld_cuMemAdvise
#endif
#endif

/* The calls that have gained an argument for the data of edges. */

#ifdef NVCC_SHIM_SUPPLY_cuGraphAddDependencies
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuGraphAddDependencies)(CUgraph graph, const CUgraphNode* from,
                                                                      const CUgraphNode* to, size_t count) {
  return cuGraphAddDependencies(graph, from, to, 0, count);
}
#ifndef __cplusplus
#undef cuGraphAddDependencies
#define cuGraphAddDependencies nvccShimOld_cuGraphAddDependencies
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cuGraphRemoveDependencies
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuGraphRemoveDependencies)(CUgraph graph, const CUgraphNode* from,
                                                                         const CUgraphNode* to, size_t count) {
  return cuGraphRemoveDependencies(graph, from, to, 0, count);
}
#ifndef __cplusplus
#undef cuGraphRemoveDependencies
#define cuGraphRemoveDependencies nvccShimOld_cuGraphRemoveDependencies
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cuGraphGetEdges
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuGraphGetEdges)(CUgraph graph, CUgraphNode* from, CUgraphNode* to,
                                                               size_t* count) {
  return cuGraphGetEdges(graph, from, to, 0, count);
}
#ifndef __cplusplus
#undef cuGraphGetEdges
#define cuGraphGetEdges nvccShimOld_cuGraphGetEdges
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cuGraphNodeGetDependencies
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuGraphNodeGetDependencies)(CUgraphNode node, CUgraphNode* others,
                                                                          size_t* count) {
  return cuGraphNodeGetDependencies(node, others, 0, count);
}
#ifndef __cplusplus
#undef cuGraphNodeGetDependencies
#define cuGraphNodeGetDependencies nvccShimOld_cuGraphNodeGetDependencies
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cuGraphNodeGetDependentNodes
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuGraphNodeGetDependentNodes)(CUgraphNode node, CUgraphNode* others,
                                                                            size_t* count) {
  return cuGraphNodeGetDependentNodes(node, others, 0, count);
}
#ifndef __cplusplus
#undef cuGraphNodeGetDependentNodes
#define cuGraphNodeGetDependentNodes nvccShimOld_cuGraphNodeGetDependentNodes
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cuGraphAddNode
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuGraphAddNode)(CUgraphNode* node, CUgraph graph,
                                                              const CUgraphNode* dependencies, size_t count,
                                                              CUgraphNodeParams* parameters) {
  return cuGraphAddNode(node, graph, dependencies, 0, count, parameters);
}
#ifndef __cplusplus
#undef cuGraphAddNode
#define cuGraphAddNode nvccShimOld_cuGraphAddNode
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cuStreamUpdateCaptureDependencies
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuStreamUpdateCaptureDependencies)(CUstream stream,
                                                                                 CUgraphNode* dependencies,
                                                                                 size_t count, unsigned flags) {
  return cuStreamUpdateCaptureDependencies(stream, dependencies, 0, count, flags);
}
#ifndef __cplusplus
#undef cuStreamUpdateCaptureDependencies
#define cuStreamUpdateCaptureDependencies nvccShimOld_cuStreamUpdateCaptureDependencies
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cuStreamGetCaptureInfo
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuStreamGetCaptureInfo)(CUstream stream, CUstreamCaptureStatus* status,
                                                                      cuuint64_t* id, CUgraph* graph,
                                                                      const CUgraphNode** dependencies, size_t* count) {
  return cuStreamGetCaptureInfo(stream, status, id, graph, dependencies, 0, count);
}
#ifndef __cplusplus
#undef cuStreamGetCaptureInfo
#define cuStreamGetCaptureInfo nvccShimOld_cuStreamGetCaptureInfo
#endif
#endif

/* The others. */

#ifdef NVCC_SHIM_SUPPLY_cuCtxCreate
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuCtxCreate)(CUcontext* context, unsigned flags, CUdevice device) {
  return cuCtxCreate(context, 0, flags, device);
}
#ifndef __cplusplus
#undef cuCtxCreate
#define cuCtxCreate nvccShimOld_cuCtxCreate
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cuGraphInstantiate
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuGraphInstantiate)(CUgraphExec* executable, CUgraph graph,
                                                                  CUgraphNode* bad_node, char* log, size_t size) {
  if (bad_node) *bad_node = 0;
  if (log && size != 0) *log = 0;
  return cuGraphInstantiate(executable, graph, 0);
}
#ifndef __cplusplus
#undef cuGraphInstantiate
#define cuGraphInstantiate nvccShimOld_cuGraphInstantiate
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cuGraphExecUpdate
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuGraphExecUpdate)(CUgraphExec executable, CUgraph graph,
                                                                 CUgraphNode* bad_node,
                                                                 CUgraphExecUpdateResult* result) {
  CUgraphExecUpdateResultInfo info = {CU_GRAPH_EXEC_UPDATE_ERROR, 0, 0};
  const CUresult error = cuGraphExecUpdate(executable, graph, &info);
  if (bad_node) *bad_node = info.errorNode;
  if (result) *result = info.result;
  return error;
}
#ifndef __cplusplus
#undef cuGraphExecUpdate
#define cuGraphExecUpdate nvccShimOld_cuGraphExecUpdate
#endif
#endif

#ifdef NVCC_SHIM_SUPPLY_cuGetProcAddress
static __inline__ CUresult NVCC_SHIM_OLD_FORM(cuGetProcAddress)(const char* symbol, void** function, int version,
                                                                cuuint64_t flags) {
  const CUresult error = cuGetProcAddress(symbol, function, version, flags, 0);
  /* Today's succeeds for a symbol that it does not know. */
  return error == CUDA_SUCCESS && !*function ? CUDA_ERROR_NOT_FOUND : error;
}
#ifndef __cplusplus
#undef cuGetProcAddress
#define cuGetProcAddress nvccShimOld_cuGetProcAddress
#endif
#endif

#ifdef __cplusplus
}
#endif

#endif
