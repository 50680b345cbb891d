#include <thrust/device_vector.h>
#include <thrust/sort.h>
int marker_once;
