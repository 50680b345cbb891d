#include "vec.h"
__device__ Vec from_to(Vec from, Vec to) { return {to.x - from.x, to.y - from.y, to.z - from.z}; }
__device__ float length_squared(Vec v) { return v.x * v.x + v.y * v.y + v.z * v.z; }
__device__ Vec add_scaled(Vec sum, Vec v, float factor) {
  return {sum.x + factor * v.x, sum.y + factor * v.y, sum.z + factor * v.z};
}
