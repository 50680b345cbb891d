// Supplied by nvcc-shim in place of the CUDA samples' header: stopwatches, in milliseconds.
#pragma once
#pragma GCC system_header
#include "nvcc_shim_stopwatch.h"

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif

#ifdef __cplusplus
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <stdexcept>
#include <string>

class StopWatchInterface {
 public:
  virtual ~StopWatchInterface() {}
  virtual void start() = 0;
  virtual void stop() = 0;
  virtual void reset() = 0;
  virtual float getTime() = 0;
  virtual float getAverageTime() = 0;
};

// Another file of the program may have the samples' own class, which a linker would merge with one of the same name.
class nvccShimSampleTimer : public StopWatchInterface {
 public:
  nvccShimSampleTimer() : watch_() {}
  void start() { nvccShimStartWatch(&watch_); }
  void stop() { nvccShimStopWatch(&watch_); }
  void reset() { nvccShimResetWatch(&watch_); }
  float getTime() { return nvccShimWatchTime(&watch_); }
  float getAverageTime() { return nvccShimWatchAverage(&watch_); }

 private:
  nvccShimStopwatch watch_;
};

typedef nvccShimSampleTimer StopWatchLinux;

inline bool sdkCreateTimer(StopWatchInterface** timer) {
  *timer = new StopWatchLinux;
  return true;
}

inline bool sdkDeleteTimer(StopWatchInterface** timer) {
  delete *timer;
  *timer = 0;
  return true;
}

inline bool sdkStartTimer(StopWatchInterface** timer) {
  if (*timer) (*timer)->start();
  return true;
}

inline bool sdkStopTimer(StopWatchInterface** timer) {
  if (*timer) (*timer)->stop();
  return true;
}

inline bool sdkResetTimer(StopWatchInterface** timer) {
  if (*timer) (*timer)->reset();
  return true;
}

inline float sdkGetTimerValue(StopWatchInterface** timer) { return *timer ? (*timer)->getTime() : 0; }

inline float sdkGetAverageTimerValue(StopWatchInterface** timer) { return *timer ? (*timer)->getAverageTime() : 0; }
#endif
