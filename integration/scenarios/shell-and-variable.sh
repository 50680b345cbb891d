# shellcheck shell=bash
# make NVCC=nvcc-shim, and a shell set up by `env`.
take use.cu def.cu main.cpp
cat >Makefile <<'EOF'
NVCC = nvcc
by-nvcc: use.o def.o
	$(NVCC) main.cpp $^ -o $@
by-gxx: use.o def.o
	g++ main.cpp $^ -o $@ -L$(CUDA_LIB) -lcudart
%.o: %.cu
	$(NVCC) -c $<
EOF
fails make
works make NVCC="$SHIM"
runs_right by-nvcc

rm ./*.o
eval "$(shim env)"
path=$PATH
eval "$(shim env)"
check test "$path" = "$PATH"
works make by-gxx
never_says 'may not get to see'
runs_right by-gxx
