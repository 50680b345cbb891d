#include "check.h"
__constant__ int taps[3];
void load_taps(const int* h) { CK(cudaMemcpyToSymbol(taps, h, 3 * sizeof(int))); }
