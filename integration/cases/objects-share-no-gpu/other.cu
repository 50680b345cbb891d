__global__ void mark(int* o) { *o = 1; }
void marked(int* d) { mark<<<1, 1>>>(d); }
