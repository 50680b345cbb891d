#pragma once
struct Vec {
  float x, y, z;
};
__device__ Vec from_to(Vec from, Vec to);
__device__ float length_squared(Vec v);
__device__ Vec add_scaled(Vec sum, Vec v, float factor);
