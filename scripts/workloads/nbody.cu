#include "gravity.h"
int main() {
  return measure([](const Vec* bodies, Vec* pulls) { pull<<<kBlocks, kBlock>>>(bodies, pulls, 0); });
}
