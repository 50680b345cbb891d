int gpu_dot(const int* a, const int* b, int n);
