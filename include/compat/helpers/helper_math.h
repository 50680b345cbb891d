// Supplied by nvcc-shim in place of the CUDA samples' header: arithmetic on vectors of two to four floats, ints and
// unsigned ints, component by component. It has no more than that header had, since projects define the rest
// themselves.
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
#include <cuda_runtime.h>
#include <math.h>

typedef unsigned int uint;
typedef unsigned short ushort;

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif

#ifndef __CUDACC__
inline int max(int a, int b) { return a > b ? a : b; }
inline int min(int a, int b) { return a < b ? a : b; }
#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 42
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
#endif
#endif

#define NVCC_SHIM_INLINE inline __host__ __device__

// The scalar functions.

#ifndef __cpp_lib_interpolate
NVCC_SHIM_INLINE float lerp(float a, float b, float t) { return a + t * (b - a); }
#endif
NVCC_SHIM_INLINE float clamp(float v, float low, float high) { return fmaxf(low, fminf(v, high)); }
NVCC_SHIM_INLINE int clamp(int v, int low, int high) { return max(low, min(v, high)); }
NVCC_SHIM_INLINE uint clamp(uint v, uint low, uint high) {
  const uint capped = v < high ? v : high;
  return capped > low ? capped : low;
}
NVCC_SHIM_INLINE float fracf(float v) { return v - floorf(v); }
NVCC_SHIM_INLINE float smoothstep(float a, float b, float v) {
  const float t = clamp((v - a) / (b - a), 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

// A vector of n components of type T, each of which is FORMULA(the component's name, ...).
#define NVCC_SHIM_EACH_2(FORMULA, ...) FORMULA(x, __VA_ARGS__), FORMULA(y, __VA_ARGS__)
#define NVCC_SHIM_EACH_3(FORMULA, ...) NVCC_SHIM_EACH_2(FORMULA, __VA_ARGS__), FORMULA(z, __VA_ARGS__)
#define NVCC_SHIM_EACH_4(FORMULA, ...) NVCC_SHIM_EACH_3(FORMULA, __VA_ARGS__), FORMULA(w, __VA_ARGS__)
#define NVCC_SHIM_VECTOR(T, n, FORMULA, ...) make_##T##n(NVCC_SHIM_EACH_##n(FORMULA, __VA_ARGS__))

#define NVCC_SHIM_JUST(part, value) value
#define NVCC_SHIM_OF_A(part, function) function(a.part)
#define NVCC_SHIM_OF_A_B(part, function) function(a.part, b.part)
#define NVCC_SHIM_OF_A_B_C(part, function) function(a.part, b.part, c.part)
#define NVCC_SHIM_A_WITH_B(part, sign) a.part sign b.part
#define NVCC_SHIM_EITHER(part, sign) (a.part sign b.part ? a.part : b.part)

#define NVCC_SHIM_OPERATOR(T, n, sign)                                                                             \
  NVCC_SHIM_INLINE T##n operator sign(T##n a, T##n b) { return NVCC_SHIM_VECTOR(T, n, NVCC_SHIM_A_WITH_B, sign); } \
  NVCC_SHIM_INLINE T##n operator sign(T##n a, T b) { return a sign make_##T##n(b); }                               \
  NVCC_SHIM_INLINE void operator sign##=(T##n& a, T##n b) { a = a sign b; }                                        \
  NVCC_SHIM_INLINE void operator sign##=(T##n& a, T b) { a = a sign b; }

#define NVCC_SHIM_SCALAR_FIRST(T, n, sign) \
  NVCC_SHIM_INLINE T##n operator sign(T a, T##n b) { return make_##T##n(a) sign b; }

#define NVCC_SHIM_SUM_2(v) (v.x + v.y)
#define NVCC_SHIM_SUM_3(v) (v.x + v.y + v.z)
#define NVCC_SHIM_SUM_4(v) (v.x + v.y + v.z + v.w)

#define NVCC_SHIM_FOR_ALL(T, n)                                                                                     \
  NVCC_SHIM_INLINE T##n make_##T##n(T a) { return NVCC_SHIM_VECTOR(T, n, NVCC_SHIM_JUST, a); }                      \
  NVCC_SHIM_OPERATOR(T, n, +)                                                                                       \
  NVCC_SHIM_OPERATOR(T, n, -)                                                                                       \
  NVCC_SHIM_OPERATOR(T, n, *)                                                                                       \
  NVCC_SHIM_SCALAR_FIRST(T, n, +)                                                                                   \
  NVCC_SHIM_SCALAR_FIRST(T, n, *)                                                                                   \
  NVCC_SHIM_INLINE T##n clamp(T##n a, T##n b, T##n c) { return NVCC_SHIM_VECTOR(T, n, NVCC_SHIM_OF_A_B_C, clamp); } \
  NVCC_SHIM_INLINE T##n clamp(T##n a, T b, T c) { return clamp(a, make_##T##n(b), make_##T##n(c)); }                \
  NVCC_SHIM_INLINE T dot(T##n a, T##n b) {                                                                          \
    const T##n products = a * b;                                                                                    \
    return NVCC_SHIM_SUM_##n(products);                                                                             \
  }

// The samples negate only a variable, so projects have their own operator for a constant.
#define NVCC_SHIM_FOR_SIGNED(T, n, absolute)                                                     \
  NVCC_SHIM_INLINE T##n operator-(T##n& a) { return NVCC_SHIM_VECTOR(T, n, NVCC_SHIM_OF_A, -); } \
  NVCC_SHIM_INLINE T##n absolute(T##n a) { return NVCC_SHIM_VECTOR(T, n, NVCC_SHIM_OF_A, absolute); }

#define NVCC_SHIM_FOR_INTEGERS(T, n)                                                                \
  NVCC_SHIM_INLINE T##n min(T##n a, T##n b) { return NVCC_SHIM_VECTOR(T, n, NVCC_SHIM_EITHER, <); } \
  NVCC_SHIM_INLINE T##n max(T##n a, T##n b) { return NVCC_SHIM_VECTOR(T, n, NVCC_SHIM_EITHER, >); }

#define NVCC_SHIM_FOR_FLOATS(n)                                                                               \
  NVCC_SHIM_OPERATOR(float, n, /)                                                                             \
  NVCC_SHIM_SCALAR_FIRST(float, n, /)                                                                         \
  NVCC_SHIM_INLINE float##n floorf(float##n a) { return NVCC_SHIM_VECTOR(float, n, NVCC_SHIM_OF_A, floorf); } \
  NVCC_SHIM_INLINE float##n fracf(float##n a) { return NVCC_SHIM_VECTOR(float, n, NVCC_SHIM_OF_A, fracf); }   \
  NVCC_SHIM_INLINE float##n fminf(float##n a, float##n b) {                                                   \
    return NVCC_SHIM_VECTOR(float, n, NVCC_SHIM_OF_A_B, fminf);                                               \
  }                                                                                                           \
  NVCC_SHIM_INLINE float##n fmaxf(float##n a, float##n b) {                                                   \
    return NVCC_SHIM_VECTOR(float, n, NVCC_SHIM_OF_A_B, fmaxf);                                               \
  }                                                                                                           \
  NVCC_SHIM_INLINE float##n fmodf(float##n a, float##n b) {                                                   \
    return NVCC_SHIM_VECTOR(float, n, NVCC_SHIM_OF_A_B, fmodf);                                               \
  }                                                                                                           \
  NVCC_SHIM_INLINE float##n lerp(float##n a, float##n b, float t) { return a + t * (b - a); }                 \
  NVCC_SHIM_INLINE float length(float##n a) { return sqrtf(dot(a, a)); }                                      \
  NVCC_SHIM_INLINE float##n normalize(float##n a) { return a * rsqrtf(dot(a, a)); }                           \
  NVCC_SHIM_INLINE float##n smoothstep(float##n a, float##n b, float##n c) {                                  \
    return NVCC_SHIM_VECTOR(float, n, NVCC_SHIM_OF_A_B_C, smoothstep);                                        \
  }

#define NVCC_SHIM_CONVERSION(To, From, n) \
  NVCC_SHIM_INLINE To##n make_##To##n(From##n a) { return NVCC_SHIM_VECTOR(To, n, NVCC_SHIM_OF_A, static_cast<To>); }

#define NVCC_SHIM_OF_LENGTH(n)         \
  NVCC_SHIM_FOR_ALL(float, n)          \
  NVCC_SHIM_FOR_ALL(int, n)            \
  NVCC_SHIM_FOR_ALL(uint, n)           \
  NVCC_SHIM_FOR_SIGNED(float, n, fabs) \
  NVCC_SHIM_FOR_SIGNED(int, n, abs)    \
  NVCC_SHIM_FOR_INTEGERS(int, n)       \
  NVCC_SHIM_FOR_INTEGERS(uint, n)      \
  NVCC_SHIM_FOR_FLOATS(n)              \
  NVCC_SHIM_SCALAR_FIRST(int, n, -)    \
  NVCC_SHIM_SCALAR_FIRST(uint, n, -)   \
  NVCC_SHIM_CONVERSION(float, int, n)  \
  NVCC_SHIM_CONVERSION(float, uint, n) \
  NVCC_SHIM_CONVERSION(int, float, n)  \
  NVCC_SHIM_CONVERSION(int, uint, n)   \
  NVCC_SHIM_CONVERSION(uint, int, n)

NVCC_SHIM_OF_LENGTH(2)
NVCC_SHIM_OF_LENGTH(3)
NVCC_SHIM_OF_LENGTH(4)

// The samples lack this for float4, so projects have their own.
NVCC_SHIM_SCALAR_FIRST(float, 2, -)
NVCC_SHIM_SCALAR_FIRST(float, 3, -)

// A longer vector is cut, and a shorter one is filled with zero or with what is given.
#define NVCC_SHIM_RESIZING(T)                                                             \
  NVCC_SHIM_INLINE T##2 make_##T##2(T##3 a) { return make_##T##2(a.x, a.y); }             \
  NVCC_SHIM_INLINE T##3 make_##T##3(T##2 a, T z = 0) { return make_##T##3(a.x, a.y, z); } \
  NVCC_SHIM_INLINE T##4 make_##T##4(T##3 a, T w = 0) { return make_##T##4(a.x, a.y, a.z, w); }

NVCC_SHIM_RESIZING(float)
NVCC_SHIM_RESIZING(int)
NVCC_SHIM_RESIZING(uint)
NVCC_SHIM_INLINE float3 make_float3(float4 a) { return make_float3(a.x, a.y, a.z); }
NVCC_SHIM_INLINE uint3 make_uint3(uint4 a) { return make_uint3(a.x, a.y, a.z); }

NVCC_SHIM_INLINE float3 cross(float3 a, float3 b) {
  return make_float3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// The normal must have length 1.
NVCC_SHIM_INLINE float3 reflect(float3 ray, float3 normal) { return ray - 2.0F * normal * dot(normal, ray); }
#endif
