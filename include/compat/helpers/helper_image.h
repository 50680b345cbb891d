// Supplied by nvcc-shim in place of the CUDA samples' header: images and tables in files, and comparisons of results.
#pragma once
#pragma GCC system_header
#include "helper_string.h"

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

#ifdef __cplusplus
#include <assert.h>
#include <math.h>
#include <stdint.h>

#include <algorithm>
#include <iostream>
#include <vector>

namespace nvcc_shim_images {

// A float pixel runs from 0 to 1, and any other from 0 to 255.
template <class T>
inline T from_byte(unsigned char byte) {
  return static_cast<T>(byte);
}

template <>
inline float from_byte<float>(unsigned char byte) {
  return static_cast<float>(byte) / 255;
}

template <class T>
inline unsigned char to_byte(T pixel) {
  return static_cast<unsigned char>(pixel);
}

inline unsigned char to_byte(float pixel) { return static_cast<unsigned char>(pixel * 255); }

inline bool read_number(std::istream& file, unsigned* number) {
  std::string comment;
  while ((file >> std::ws).peek() == '#') std::getline(file, comment);
  return !(file >> *number).fail();
}

// A binary PGM or PPM file, as pixels of `channels` values. The array is allocated for free(), unless it is there.
template <class T>
inline bool load(const char* path, const char* magic, size_t channels, T** pixels, unsigned* width, unsigned* height) {
  std::ifstream file(path, std::ios::binary);
  std::string own_magic;
  unsigned brightest = 0;
  file >> own_magic;
  if (own_magic != magic || !read_number(file, width) || !read_number(file, height) || !read_number(file, &brightest)) {
    std::cerr << "Cannot read the image " << path << "\n";
    return false;
  }
  file.ignore();
  const size_t count = static_cast<size_t>(*width) * *height;
  const size_t stored_channels = std::min<size_t>(channels, 3);
  if (!*pixels) *pixels = static_cast<T*>(malloc(count * channels * sizeof(T)));
  for (size_t index = 0; *pixels && index < count * channels; ++index) {
    (*pixels)[index] = from_byte<T>(index % channels < stored_channels ? static_cast<unsigned char>(file.get()) : 0);
  }
  return *pixels && !file.fail();
}

template <class T>
inline bool save(const char* path, const char* magic, size_t channels, const T* pixels, unsigned width,
                 unsigned height) {
  std::ofstream file(path, std::ios::binary);
  file << magic << "\n" << width << "\n" << height << "\n255\n";
  for (size_t index = 0; index < channels * width * height; ++index) {
    if (index % channels < 3) file.put(static_cast<char>(to_byte(pixels[index])));
  }
  return !file.flush().fail();
}

}  // namespace nvcc_shim_images

template <class T>
inline bool sdkLoadPGM(const char* path, T** pixels, unsigned* width, unsigned* height) {
  return nvcc_shim_images::load(path, "P5", 1, pixels, width, height);
}

template <class T>
inline bool sdkSavePGM(const char* path, T* pixels, unsigned width, unsigned height) {
  return nvcc_shim_images::save(path, "P5", 1, pixels, width, height);
}

// Each pixel gets a fourth byte of 0.
inline bool sdkLoadPPM4ub(const char* path, unsigned char** pixels, unsigned* width, unsigned* height) {
  *pixels = 0;
  return nvcc_shim_images::load(path, "P6", 4, pixels, width, height);
}

inline bool sdkSavePPM4ub(const char* path, unsigned char* pixels, unsigned width, unsigned height) {
  return nvcc_shim_images::save(path, "P6", 4, pixels, width, height);
}

// Numbers as text. The array is allocated for free(), unless it is there and has the right length.
template <class T>
inline bool sdkReadFile(const char* path, T** values, unsigned* count, bool /*is_verbose*/) {
  std::ifstream file(path);
  std::vector<T> read;
  for (std::string comment; (file >> std::ws).peek() == '#';) std::getline(file, comment);
  for (std::string word; file >> word;) {
    char* end = 0;
    read.push_back(static_cast<T>(strtod(word.c_str(), &end)));
    if (*end != 0) return false;
  }
  if (!file.is_open() || (*values && *count != read.size())) return false;
  if (!*values) *values = static_cast<T*>(malloc(read.size() * sizeof(T)));
  *count = static_cast<unsigned>(read.size());
  std::copy(read.begin(), read.end(), *values);
  return true;
}

template <class T, class Tolerance>
inline bool sdkWriteFile(const char* path, const T* values, unsigned count, Tolerance tolerance, bool /*is_verbose*/,
                         bool appends = false) {
  std::ofstream file(path, appends ? std::ios::app : std::ios::out);
  file << "# " << tolerance << "\n";
  for (unsigned index = 0; index < count; ++index) file << values[index] << ' ';
  return !(file << std::endl).fail();
}

// Whether the values agree within the tolerance: all of them, or else all but less than the given share.
template <class T, class Tolerance>
inline bool compareData(const T* reference, const T* values, unsigned count, Tolerance tolerance, float share) {
  unsigned wrong = 0;
  for (unsigned index = 0; index < count; ++index) {
    const float difference = static_cast<float>(reference[index]) - static_cast<float>(values[index]);
    if (!(fabsf(difference) <= tolerance)) ++wrong;
  }
  return share == 0 ? wrong == 0 : static_cast<float>(wrong) < static_cast<float>(count) * share;
}

// Whether the error, in the L2 norm and relative to the reference, is below the tolerance.
inline bool sdkCompareL2fe(const float* reference, const float* values, unsigned count, float tolerance) {
  float error = 0;
  float size = 0;
  for (unsigned index = 0; index < count; ++index) {
    error += (reference[index] - values[index]) * (reference[index] - values[index]);
    size += reference[index] * reference[index];
  }
  return size >= 1e-7 && sqrtf(error) / sqrtf(size) < tolerance;
}
#endif
