// Supplied by nvcc-shim in place of the CUDA samples' header: command-line options and the search for data files.
#pragma once
#pragma GCC system_header
#include "nvcc_shim_arguments.h"

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif

#ifndef STRCASECMP
#define STRCASECMP strcasecmp
#define STRNCASECMP strncasecmp
#define STRCPY(to, size, from) strcpy(to, from)
#define FOPEN(file, name, mode) (file = fopen(name, mode))
#define FOPEN_FAIL(result) (result == NULL)
#define SSCANF sscanf
#define SPRINTF sprintf
#endif

#ifdef __cplusplus
#include <fstream>
#include <string>

// How many delimiters the text starts with, or 0 if at most one character follows them.
inline int stringRemoveDelimiter(char delimiter, const char* text) {
  size_t count = 0;
  while (text[count] == delimiter) ++count;
  return count + 1 >= strlen(text) ? 0 : static_cast<int>(count);
}

// Points to what follows the last dot, and returns its position; or null and 0.
inline int getFileExtension(char* name, char** extension) {
  char* dot = strrchr(name, '.');
  *extension = dot && dot != name ? dot + 1 : 0;
  return *extension ? static_cast<int>(*extension - name) : 0;
}

inline bool checkCmdLineFlag(int argc, const char** argv, const char* name) {
  return nvccShimAfterOption(argc, argv, name, true) != 0;
}

// The functions that give a value need no = before it, so they also take an option that only starts with the name.

inline int getCmdLineArgumentInt(int argc, const char** argv, const char* name) {
  const char* text = nvccShimOptionValue(argc, argv, name, false);
  return text ? atoi(text) : 0;
}

inline float getCmdLineArgumentFloat(int argc, const char** argv, const char* name) {
  const char* text = nvccShimOptionValue(argc, argv, name, false);
  return text ? static_cast<float>(atof(text)) : 0;
}

inline bool getCmdLineArgumentString(int argc, const char** argv, const char* name, char** value) {
  *value = const_cast<char*>(nvccShimOptionValue(argc, argv, name, false));
  return *value != 0;
}

// It reads an integer, whatever the type.
template <class T>
inline bool getCmdLineArgumentValue(int argc, const char** argv, const char* name, T* value) {
  const char* text = nvccShimOptionValue(argc, argv, name, false);
  if (text && *text) *value = static_cast<T>(atoi(text));
  return text != 0;
}

inline char* sdkFindFilePath(const char* name, const char* program) { return nvccShimFindData(name, program); }
#endif
