template <class T>
__global__ void set_all(T* p, T v);
