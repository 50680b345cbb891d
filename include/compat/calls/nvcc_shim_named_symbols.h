/* Supplied by nvcc-shim: device variables that are named by a string, as in cudaMemcpyToSymbol("weights", ...).
   The variable may be in any file of the program. So the shim links with --wrap for each function below, which learns
   the names as the runtime registers them. It needs none of the toolkit's headers. */
#ifndef NVCC_SHIM_NAMED_SYMBOLS_H
#define NVCC_SHIM_NAMED_SYMBOLS_H
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

#define NVCC_SHIM_SHARED __attribute__((weak, visibility("hidden")))

/* With a variable missing from the lists, a copy could go to another. */
static __inline__ void* nvccShimAllocate(__SIZE_TYPE__ size) {
  void* memory = __builtin_malloc(size);
  if (!memory) __builtin_abort();
  return memory;
}

struct nvccShimVariable {
  struct nvccShimVariable* next;
  const void* address; /* of its stand-in on the host, by which the runtime knows it */
  const char* symbol;
};

NVCC_SHIM_SHARED struct nvccShimVariable* nvcc_shim_variables_v1 = 0;

__attribute__((weak)) void __real___cudaRegisterVar(void**, char*, char*, const char*, int, __SIZE_TYPE__, int, int);

NVCC_SHIM_SHARED void __wrap___cudaRegisterVar(void** module, char* address, char* device_name, const char* symbol,
                                               int is_extern, __SIZE_TYPE__ size, int is_constant, int is_global) {
  struct nvccShimVariable* variable = (struct nvccShimVariable*)nvccShimAllocate(sizeof *variable);
  variable->next = nvcc_shim_variables_v1;
  variable->address = address;
  variable->symbol = symbol;
  nvcc_shim_variables_v1 = variable;
  __real___cudaRegisterVar(module, address, device_name, symbol, is_extern, size, is_constant, is_global);
}

/* Managed variables came after names had gone. They are known here only so that their values are not taken for names.
 */
struct nvccShimManagedVariable {
  struct nvccShimManagedVariable* next;
  void* const* address; /* the runtime fills this in at the first use */
};

NVCC_SHIM_SHARED struct nvccShimManagedVariable* nvcc_shim_managed_variables_v1 = 0;

__attribute__((weak)) void __real___cudaRegisterManagedVar(void**, void**, char*, const char*, int, __SIZE_TYPE__, int,
                                                           int);

NVCC_SHIM_SHARED void __wrap___cudaRegisterManagedVar(void** module, void** address, char* device_name,
                                                      const char* symbol, int is_extern, __SIZE_TYPE__ size,
                                                      int is_constant, int is_global) {
  struct nvccShimManagedVariable* variable = (struct nvccShimManagedVariable*)nvccShimAllocate(sizeof *variable);
  variable->next = nvcc_shim_managed_variables_v1;
  variable->address = address;
  nvcc_shim_managed_variables_v1 = variable;
  __real___cudaRegisterManagedVar(module, address, device_name, symbol, is_extern, size, is_constant, is_global);
}

static __inline__ int nvccShimIsVariable(const void* address) {
  const struct nvccShimVariable* variable;
  const struct nvccShimManagedVariable* managed;
  for (variable = nvcc_shim_variables_v1; variable; variable = variable->next) {
    if (variable->address == address) return 1;
  }
  for (managed = nvcc_shim_managed_variables_v1; managed; managed = managed->next) {
    if (*managed->address == address) return 1;
  }
  return 0;
}

/* The symbol of `ns::x` is _ZN2ns1xE. That of a static variable may also have a prefix or namespace for its file. */
static __inline__ int nvccShimIsNamed(const char* symbol, const char* name) {
  if (__builtin_strcmp(symbol, name) == 0) return 1;
  if (__builtin_strncmp(symbol, "__nv_static_", 12) == 0) {
    const __SIZE_TYPE__ length = __builtin_strlen(name);
    char* rest = (char*)symbol + 12;
    __SIZE_TYPE__ skipped = 0;
    while (*rest >= '0' && *rest <= '9') skipped = skipped * 10 + (__SIZE_TYPE__)(*rest++ - '0');
    if (__builtin_strlen(rest) < skipped + 2 + length) return 0;
    return nvccShimIsNamed(rest + skipped + 2, name);
  }
  if (__builtin_strncmp(symbol, "_ZN", 3) != 0) return 0;
  for (symbol += 3; *symbol >= '0' && *symbol <= '9';) {
    __SIZE_TYPE__ length = 0;
    const char* part;
    while (*symbol >= '0' && *symbol <= '9') length = length * 10 + (__SIZE_TYPE__)(*symbol++ - '0');
    part = symbol;
    symbol += length;
    if (__builtin_strncmp(part, "_INTERNAL_", 10) == 0 || __builtin_strncmp(part, "_GLOBAL__N_", 11) == 0) continue;
    if (__builtin_strncmp(part, name, length) != 0) return 0;
    name += length;
    if (*symbol == 'E') return *name == 0;
    if (__builtin_strncmp(name, "::", 2) != 0) return 0;
    name += 2;
  }
  return 0;
}

/* No header may be included here, before the source has configured it. */
int nvccShimAccess(const char* path, int mode) __asm__("access");
int* nvccShimErrno(void) __asm__("__errno_location");

/* A device pointer that was passed by mistake must stay an error, and not be read as text. The kernel reads a path
   without a crash, and says EFAULT where there is no memory. */
static __inline__ int nvccShimIsText(const char* pointer) {
  enum { kBadAddress = 14 };
  const int saved = *nvccShimErrno();
  const int is_text = pointer && (nvccShimAccess(pointer, 0) == 0 || *nvccShimErrno() != kBadAddress);
  *nvccShimErrno() = saved;
  return is_text;
}

/* The variable of that name if there is just one, or null. */
static __inline__ const void* nvccShimFindVariable(const char* name) {
  const struct nvccShimVariable* variable;
  const void* found = 0;
  if (!nvccShimIsText(name)) return 0;
  for (variable = nvcc_shim_variables_v1; variable; variable = variable->next) {
    if (!nvccShimIsNamed(variable->symbol, name)) continue;
    if (found && found != variable->address) return 0;
    found = variable->address;
  }
  return found;
}

/* What names no variable goes to the runtime as it is. */
static __inline__ const void* nvccShimResolve(const void* symbol) {
  const void* found;
  if (nvccShimIsVariable(symbol)) return symbol;
  found = nvccShimFindVariable((const char*)symbol);
  /* The C++ forms of these calls pass the address of their argument, which may be a pointer to the name. */
  if (!found && (__SIZE_TYPE__)symbol % sizeof(char*) == 0 && nvccShimIsText((const char*)symbol)) {
    found = nvccShimFindVariable(*(const char* const*)symbol);
  }
  return found ? found : symbol;
}

#define NVCC_SHIM_WRAP(function, parameters, arguments)   \
  __attribute__((weak)) int __real_##function parameters; \
  NVCC_SHIM_SHARED int __wrap_##function parameters {     \
    symbol = nvccShimResolve(symbol);                     \
    return __real_##function arguments;                   \
  }

/* The suffixes are those of the functions for per-thread default streams. */
#define NVCC_SHIM_WRAP_COPIES(suffix, async_suffix)                                                                \
  NVCC_SHIM_WRAP(cudaMemcpyToSymbol##suffix,                                                                       \
                 (const void* symbol, const void* from, __SIZE_TYPE__ size, __SIZE_TYPE__ offset, int kind),       \
                 (symbol, from, size, offset, kind))                                                               \
  NVCC_SHIM_WRAP(cudaMemcpyFromSymbol##suffix,                                                                     \
                 (void* to, const void* symbol, __SIZE_TYPE__ size, __SIZE_TYPE__ offset, int kind),               \
                 (to, symbol, size, offset, kind))                                                                 \
  NVCC_SHIM_WRAP(                                                                                                  \
      cudaMemcpyToSymbolAsync##async_suffix,                                                                       \
      (const void* symbol, const void* from, __SIZE_TYPE__ size, __SIZE_TYPE__ offset, int kind, void* stream),    \
      (symbol, from, size, offset, kind, stream))                                                                  \
  NVCC_SHIM_WRAP(cudaMemcpyFromSymbolAsync##async_suffix,                                                          \
                 (void* to, const void* symbol, __SIZE_TYPE__ size, __SIZE_TYPE__ offset, int kind, void* stream), \
                 (to, symbol, size, offset, kind, stream))

NVCC_SHIM_WRAP_COPIES(, )
NVCC_SHIM_WRAP_COPIES(_ptds, _ptsz)
NVCC_SHIM_WRAP(cudaGetSymbolAddress, (void** address, const void* symbol), (address, symbol))
NVCC_SHIM_WRAP(cudaGetSymbolSize, (__SIZE_TYPE__ * size, const void* symbol), (size, symbol))

#undef NVCC_SHIM_WRAP_COPIES
#undef NVCC_SHIM_WRAP
#undef NVCC_SHIM_SHARED

#ifdef __cplusplus
}
#endif

#endif
