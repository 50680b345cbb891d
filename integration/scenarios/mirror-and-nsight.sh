# shellcheck shell=bash
# A mirror toolkit, with makefiles shaped as both generations of Nsight Eclipse write them.
take use.cu def.cu main.cpp
works shim toolkit mirror
works shim toolkit mirror
check test -f mirror/include/cuda_runtime.h -a -f mirror/lib64/libcudadevrt.a
check test "$(mirror/bin/nvcc --version)" = "$("$NVCC" --version)"
works env PATH=/usr/bin:/bin CUDA_HOME= mirror/bin/nvcc --version

mkdir busy && touch busy/notes
exits 1 shim toolkit busy
says 'holds something other'
touch mirror/notes
exits 1 shim toolkit mirror
check test -e mirror/notes

mkdir Classic Plugin
touch .cproject
cat >Classic/makefile <<'EOF'
app: ./use.o ./def.o ./main.o
	$(CUDA) --cudart static --relocatable-device-code=false -gencode arch=compute_20,code=compute_20 -gencode arch=compute_20,code=sm_20 -link -o "app" $^
%.o: ../%.cu
	$(CUDA) -G -g -O0 -gencode arch=compute_20,code=sm_20 -odir "" -M -o "$(@:%.o=%.d)" "$<"
	$(CUDA) -G -g -O0 --compile --relocatable-device-code=false -gencode arch=compute_20,code=compute_20 -gencode arch=compute_20,code=sm_20 -x cu -o "$@" "$<"
%.o: ../%.cpp
	$(CUDA) -G -g -O0 --compile -x c++ -o "$@" "$<"
EOF
cat >Plugin/makefile <<'EOF'
app: ./use.o ./def.o ../main.cpp
	$(CUDA) --cudart=static -ccbin g++ -gencode arch=compute_30,code=sm_30 -o "app" $^
%.o: ../%.cu
	$(CUDA) --device-debug --debug -gencode arch=compute_30,code=sm_30 -gencode arch=compute_30,code=compute_30 -ccbin g++ -c -o "$@" "$<"
EOF
fails make -C Classic CUDA="$NVCC"
works make -C Classic CUDA="$SHIM"
says 'Device linker mode'
check grep -q def.h Classic/use.d
runs_right Classic/app
works make -C Plugin CUDA="$PWD/mirror/bin/nvcc"
runs_right Plugin/app
