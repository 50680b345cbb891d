# shellcheck shell=bash
# Working builds that resemble failing ones.
echo 'int main() { return cudaThreadSynchronize(); }' >caller.c
echo 'int cudaThreadSynchronize() { return 0; }' >own.c
((CUDA_MAJOR < 13)) || same_as_nvcc caller.c own.c -o own

# The driver supplies this function, so it needs no device link.
echo '__global__ void k(cudaGraphExec_t graph) { cudaGraphLaunch(graph, cudaStreamGraphTailLaunch); }' >graph.cu
same_as_nvcc -arch=compute_90 -c graph.cu
check is_whole_program graph.o

# The objects of one shared library are device-linked in another, on purpose.
take use.cu def.cu main.cpp
nvcc -Xcompiler -fPIC -dc use.cu def.cu
nvcc -Xcompiler -fPIC -dlink use.o def.o -o link.o
works shim run -- g++ -shared use.o -o libmiddle.so
works shim run -- g++ -shared def.o link.o -L. -lmiddle -L"$CUDA_LIB" -lcudart -o libfinal.so
never_says nvcc-shim
works shim run -- g++ main.cpp -L. -Wl,--no-as-needed -lfinal -lmiddle -L"$CUDA_LIB" -lcudart -Wl,-rpath,"$PWD" -o app
never_says nvcc-shim
runs_right app
