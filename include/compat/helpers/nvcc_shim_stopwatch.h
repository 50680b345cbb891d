/* Supplied by nvcc-shim: the stopwatch behind the timers of the samples and of the SDK. Times are in milliseconds. */
#pragma once
#pragma GCC system_header
#include <sys/time.h>

struct nvccShimStopwatch {
  double started;
  double total; /* of the laps that have ended */
  int laps;
  int is_running;
};

static __inline__ double nvccShimNow(void) {
  struct timeval now;
  gettimeofday(&now, 0);
  return (double)now.tv_sec * 1e3 + (double)now.tv_usec / 1e3;
}

static __inline__ void nvccShimStartWatch(struct nvccShimStopwatch* watch) {
  watch->started = nvccShimNow();
  watch->is_running = 1;
}

static __inline__ void nvccShimStopWatch(struct nvccShimStopwatch* watch) {
  watch->total += nvccShimNow() - watch->started;
  watch->is_running = 0;
  ++watch->laps;
}

/* One that is running goes on, from zero. */
static __inline__ void nvccShimResetWatch(struct nvccShimStopwatch* watch) {
  watch->total = 0;
  watch->laps = 0;
  if (watch->is_running) watch->started = nvccShimNow();
}

static __inline__ float nvccShimWatchTime(const struct nvccShimStopwatch* watch) {
  return (float)(watch->is_running ? watch->total + nvccShimNow() - watch->started : watch->total);
}

static __inline__ float nvccShimWatchAverage(const struct nvccShimStopwatch* watch) {
  return watch->laps == 0 ? 0 : (float)(watch->total / watch->laps);
}
