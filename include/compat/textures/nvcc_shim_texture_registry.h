// Supplied by nvcc-shim: the texture and surface references of a process, and what each is bound to.
// All libraries share it, since an inline function of one may bind the reference of another.
#pragma once
#pragma GCC system_header
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "nvcc_shim_texture_driver.h"
#include "nvcc_shim_textures.h"

#define NVCC_SHIM_TRY(call)                                     \
  do {                                                          \
    const cudaError_t nvcc_shim_error = (call);                 \
    if (nvcc_shim_error != cudaSuccess) return nvcc_shim_error; \
  } while (0)

namespace nvcc_shim_textures {

// A reference is bound in each context by itself. A device gets a new context when it is reset.
struct Binding {
  Binding* next;
  unsigned long long context;
  bool is_bound;
  size_t offset;
  int format;
  textureReference applied;  // the fields as the driver has them
};

// Finds a kernel of the reference's own file, through that file's own copy of the runtime.
typedef cudaError_t (*FindKernel)(cudaFunction_t*);

enum Kind { kTexture, kSurface };

struct Reference {
  Reference* next;
  Kind kind;
  const void* variable;
  const char* symbol;
  const char* source_name;  // as "::ns::image"
  bool reads_as_float;
  FindKernel find_kernel;
  Binding* bindings;
};

extern "C" {
__attribute__((weak, visibility("default"))) Reference* nvcc_shim_references_v1 = 0;
__attribute__((weak, visibility("default"))) pthread_mutex_t nvcc_shim_references_mutex_v1 = PTHREAD_MUTEX_INITIALIZER;
}

#pragma GCC visibility push(hidden)

// It has no destructor, whose unwinding would need libstdc++ in the link. The functions below are called under it.
inline void lock() { pthread_mutex_lock(&nvcc_shim_references_mutex_v1); }

inline cudaError_t unlock(cudaError_t result = cudaSuccess) {
  pthread_mutex_unlock(&nvcc_shim_references_mutex_v1);
  return result;
}

inline Reference* find_reference(Kind kind, const void* variable) {
  Reference* reference = nvcc_shim_references_v1;
  while (reference && !(reference->kind == kind && reference->variable == variable)) reference = reference->next;
  return reference;
}

// Before CUDA 5 a reference could be named by a string. Null unless just one has the name.
inline Reference* find_named(Kind kind, const char* name) {
  Reference* found = 0;
  for (Reference* reference = nvcc_shim_references_v1; reference; reference = reference->next) {
    const char* own_name = reference->source_name + strspn(reference->source_name, ":");
    if (reference->kind != kind || strcmp(own_name, name) != 0) continue;
    if (found) return 0;
    found = reference;
  }
  return found;
}

inline void add(const Reference& reference) {
  // With relocatable device code, each file that declares the reference registers it.
  if (find_reference(reference.kind, reference.variable)) return;
  Reference* added = (Reference*)malloc(sizeof *added);
  if (!added) return;
  *added = reference;
  added->next = nvcc_shim_references_v1;
  nvcc_shim_references_v1 = added;
}

inline void remove_those_of(FindKernel file) {
  for (Reference** link = &nvcc_shim_references_v1; *link;) {
    Reference* reference = *link;
    if (reference->find_kernel != file) {
      link = &reference->next;
      continue;
    }
    *link = reference->next;
    while (Binding* binding = reference->bindings) {
      reference->bindings = binding->next;
      free(binding);
    }
    free(reference);
  }
}

// A reference in the calling thread's context.
struct Instance {
  Reference* reference;
  Binding* binding;
  Handle handle;  // null if no kernel uses the reference, and the compiler has dropped it
};

inline cudaError_t find_instance(Kind kind, const void* variable, Instance* instance) {
  Reference* reference = instance->reference = find_reference(kind, variable);
  if (!reference) return kind == kTexture ? cudaErrorInvalidTexture : cudaErrorInvalidSurface;

  cudaFunction_t kernel;
  Handle module;
  NVCC_SHIM_TRY(reference->find_kernel(&kernel));
  NVCC_SHIM_TRY(load_driver());
  NVCC_SHIM_TRY(driver().cuFuncGetModule(&module, kernel));
  const cudaError_t error = kind == kTexture
                                ? driver().cuModuleGetTexRef(&instance->handle, module, reference->symbol)
                                : driver().cuModuleGetSurfRef(&instance->handle, module, reference->symbol);
  if (error != cudaSuccess && error != cudaErrorSymbolNotFound) return error;
  if (error != cudaSuccess) instance->handle = 0;

  unsigned long long context;
  NVCC_SHIM_TRY(driver().cuCtxGetId(0, &context));
  Binding** link = &reference->bindings;
  while (*link && (*link)->context != context) link = &(*link)->next;
  if (!*link) *link = (Binding*)calloc(1, sizeof(Binding));
  if (!*link) return cudaErrorMemoryAllocation;
  instance->binding = *link;
  instance->binding->context = context;
  return cudaSuccess;
}

#pragma GCC visibility pop

}  // namespace nvcc_shim_textures
