# shellcheck shell=bash
# However a build names nvcc, and with no trace of the shim in the program.
take use.cu def.cu main.cpp
cat >runtime.cpp <<'EOF'
#include <cuda_runtime.h>
int synchronise() { return cudaDeviceSynchronize(); }
EOF
cat >Makefile <<'EOF'
CUDA_PATH ?= $(abspath $(dir $(shell command -v nvcc))..)
$(APP): use.o def.o main.o runtime.o
	g++ $^ -o $@ -L$(CUDA_PATH)/lib64 -Wl,-rpath,$(CUDA_PATH)/lib64 -lcudart
	rm $^
%.o: %.cu
	$(CUDA_PATH)/bin/nvcc $(CCBIN) -I$(CUDA_PATH)/include -c $<
%.o: %.cpp
	g++ -I$(CUDA_PATH)/include -c $<
probe:
	@echo "[$(wildcard $(CUDA_PATH)/bin/nvcc)]"
EOF
fails make APP=derived CUDA_PATH="$CUDA_HOME"
works shim run -- make APP=derived
says 'repaired 2 commands'
check test "$(readelf -d derived | grep -c /anchored/)" = 0
runs_right derived

works env CUDA_PATH="$CUDA_HOME" "$SHIM" run -- make APP=literal
runs_right literal

dead=(CUDA_PATH=/usr/local/cuda-7.5 'CCBIN=-ccbin /usr/bin/g++-4.8')
fails make APP=dead "${dead[@]}"
works shim run -- make APP=dead "${dead[@]}"
says '/usr/local/cuda-7.5/bin/nvcc does not exist' 'g\+\+-4.8 does not exist'
runs_right dead
works shim run -- make probe "${dead[@]}"
says '^\[\]$'

# shellcheck disable=SC2016
show='echo "$LD_PRELOAD|${CUDA_PATH-unset}|$CUDA_HOME"; exit 7'
exits 7 env LD_PRELOAD=libm.so.6 "$SHIM" run -- "$SHIM" run -- sh -c "$show"
says "^[^:]*preload.so:libm.so.6\|unset\|$CUDA_HOME\$"
exits 127 shim run -- no-such-command
exits 2 shim run

echo 'int main() {}' | g++ -fsanitize=address -x c++ - -o sanitised
works env ASAN_OPTIONS=detect_leaks=0 "$SHIM" run -- ./sanitised
