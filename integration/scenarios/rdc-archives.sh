# shellcheck shell=bash
# Twins through archives under make -j, with the user's files left as they were.
take use.cu def.cu main.cpp hello.cu
cat >Makefile <<'EOF'
all: app hello
app: main.cpp libgpu.a
	nvcc main.cpp -L. -lgpu -o $@
hello: hello.o libgpu.a
	nvcc $^ -o $@
libgpu.a: def.o use.o
	ar rcs $@ $^
%.o: %.cu
	nvcc -MD -MF $*.d -Xcompiler -fPIC -c $<
EOF
fails make -j4
rm -f ./*.o
works shim run -- make -j4
never_says 'Unresolved extern' 'nvlink error'
runs_right app
runs_right hello
check is_relocatable use.o
check is_whole_program def.o
check is_whole_program hello

cksum ./*.o ./*.a ./*.d >before
rm -r "$XDG_CACHE_HOME"/nvcc-shim/v1/products
ar rcsT libthin.a def.o use.o
mkdir moved && cp def.o moved/renamed.o
g++ -c main.cpp -o moved/main.o
works shim run -- g++ moved/main.o libthin.a -L"$CUDA_LIB" -lcudart -o thin
works shim run -- g++ moved/main.o -Wl,--whole-archive libgpu.a -Wl,--no-whole-archive -L"$CUDA_LIB" -lcudart -o whole
works shim moved/renamed.o use.o moved/main.o -o renamed
works shim moved/main.o -Xlinker --whole-archive,libgpu.a,--no-whole-archive -o hidden
for program in thin whole renamed hidden; do runs_right $program; done
rm libthin.a
check diff before <(cksum ./*.o ./*.a ./*.d)
