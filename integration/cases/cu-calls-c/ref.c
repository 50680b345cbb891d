#include "ref.h"
int ref_sum(int from, int to) {
  int s = 0;
  while (from <= to) s += from++;
  return s;
}
