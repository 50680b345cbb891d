# shellcheck shell=bash
# A hand-written -dlink with the wrong architecture, without the runtime, with whole-program input, or done twice.
take use.cu def.cu launch.cu main.cpp
works shim -arch=sm_90 -dc launch.cu
works shim -arch=sm_90 -c def.cu use.cu
g++ -c main.cpp
runtime=(-L"$CUDA_LIB" -lcudadevrt -lcudart)

works shim -dlink launch.o -o link.o
says 'device-link for sm_90'
works g++ main.o launch.o link.o "${runtime[@]}" -o right-arch
runs_right right-arch

fails nvcc -arch=sm_90 -cudadevrt none -dlink launch.o -o again.o
works shim -arch=sm_90 -cudadevrt none -dlink launch.o -o again.o
fails g++ main.o launch.o link.o again.o "${runtime[@]}" -o twice
works shim run -- g++ main.o launch.o link.o again.o "${runtime[@]}" -o twice
says 'two device links'
runs_right twice

works shim -arch=sm_90 -dlink use.o def.o -o link.o
works shim -arch=sm_90 main.o use.o def.o link.o -o unhooked
runs_right unhooked

works shim run -- nvcc -arch=sm_90 -dlink use.o -o link.o
says placeholder
works shim run -- g++ main.o use.o def.o link.o "${runtime[@]}" -o completed
runs_right completed
fails shim run -- g++ main.o use.o link.o "${runtime[@]}" -o incomplete
says 'scaled\(int\)'
fails shim run -- g++ -shared use.o link.o "${runtime[@]}" -o libincomplete.so
check test ! -e libincomplete.so
