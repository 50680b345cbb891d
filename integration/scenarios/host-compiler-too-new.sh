# shellcheck shell=bash
# A real gcc, in OTHER_GXX, that is too new for the toolkit in OTHER_NVCC: as the default compiler, from each way in.
need_other_toolkit
[[ -x ${OTHER_GXX:-} ]] || skip "OTHER_GXX names no second g++"
take use.cu def.cu main.cpp hello.cu
mkdir machine
ln -s "$OTHER_GXX" machine/g++
ln -s "$OTHER_GXX" machine/c++
ln -s "${OTHER_GXX%g++}gcc" machine/gcc
export PATH=$PWD/machine:$PATH NVCC_SHIM_NVCC=$OTHER_NVCC
fails "$OTHER_NVCC" -c hello.cu

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(app CXX CUDA)
add_executable(app use.cu def.cu main.cpp)
END
CUDACXX=$SHIM works cmake -B out -DCMAKE_CUDA_ARCHITECTURES=90
works cmake --build out
says 'is newer than CUDA'
runs_right out/app

# With the check switched off, the errors are in the system's headers.
works shim run -- "$OTHER_NVCC" -allow-unsupported-compiler -arch=sm_90 hello.cu -o unchecked
says 'cannot parse' 'repair: compile CUDA files with /'
runs_right unchecked

# It would be wrong to lose the flags that a wrapper adds, or to let a library's header pick another type.
printf '#!/bin/sh\nexec "%s" -DWIDE=long "$@"\n' "$OTHER_GXX" >wrapper++
chmod +x wrapper++
echo 'static_assert(sizeof(WIDE) == sizeof(long), "");' >wide.cu
works shim -ccbin "$PWD/wrapper++" -c wide.cu
mkdir library
printf '#if __GNUC__ > 14\ntypedef long Index;\n#else\ntypedef int Index;\n#endif\n' >library/index.h
printf '#include <index.h>\nint first(Index* all) { return *all; }\n' >index.cu
fails shim -isystem library -c index.cu
says 'changes the definition of Index'

works shim doctor
says "$(basename "$OTHER_NVCC")" 'gcc [0-9]+'
