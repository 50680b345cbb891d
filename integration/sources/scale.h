#ifndef SCALE
#define SCALE 6
#endif
