#include "def.h"
#include "scale.h"
__device__ int scaled(int x) { return SCALE * x; }
