/* Supplied by nvcc-shim: options as the CUDA samples take them, -name or --name=value in any letter case. */
#pragma once
#pragma GCC system_header
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* What follows the name in the last argument that starts with it, or null. */
static __inline__ const char* nvccShimAfterOption(int argc, const char* const* argv, const char* name, int is_whole) {
  const size_t length = strlen(name);
  int index;
  for (index = argc - 1; index > 0; --index) {
    const char* option = argv[index] + strspn(argv[index], "-");
    if (strncasecmp(option, name, length) != 0) continue;
    if (!is_whole || option[length] == 0 || option[length] == '=') return option + length;
  }
  return 0;
}

/* The value of the option, or null. */
static __inline__ const char* nvccShimOptionValue(int argc, const char* const* argv, const char* name, int is_whole) {
  const char* rest = nvccShimAfterOption(argc, argv, name, is_whole);
  return rest && *rest == '=' ? rest + 1 : rest;
}

/* A sample's data lies beside it, or in a `data` directory near the working directory or the program.
   The result is for free(), or null. */
static __inline__ char* nvccShimFindData(const char* name, const char* program) {
  static const char* const ups[] = {"", "../", "../../", "../../../"};
  const char* slash = program ? strrchr(program, '/') : 0;
  const char* own_name = slash ? slash + 1 : program ? program : "";
  const int starts[] = {0, slash ? (int)(slash + 1 - program) : 0};
  char path[4096];
  int start, up, place;
  if (access(name, R_OK) == 0) return __builtin_strdup(name);
  for (start = 0; start < 2; ++start) {
    for (up = 0; up < 4; ++up) {
      for (place = 0; place < 4; ++place) {
        const int at = snprintf(path, sizeof path / 2, "%.*s%s", starts[start], program ? program : "", ups[up]);
        if (at >= (int)sizeof path / 2) continue;
        if (place == 0) snprintf(path + at, sizeof path / 2, "data/%s", name);
        if (place == 1) snprintf(path + at, sizeof path / 2, "%s/data/%s", own_name, name);
        if (place == 2) snprintf(path + at, sizeof path / 2, "src/%s/data/%s", own_name, name);
        if (place == 3) snprintf(path + at, sizeof path / 2, "%s", name);
        if (access(path, R_OK) == 0) return __builtin_strdup(path);
      }
    }
  }
  return 0;
}
