#include <thrust/pair.h>
#include <thrust/version.h>

#include "opts.h"
int count_of(const Opts& o) { return o.count; }
