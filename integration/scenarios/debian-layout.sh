# shellcheck shell=bash
# Debian's nvcc is a script in /usr/bin, and its profile names no root and no headers. This lays out such a prefix.
take hello.cu
prefix=$PWD/usr home=$PWD/usr/lib/nvidia-cuda-toolkit
mkdir -p "$home/bin" "$prefix/bin" "$prefix/lib/cuda/nvvm"
profile_value() { "$NVCC" --dryrun -c probe.cu 2>&1 | sed -n "s/^#\\$ $1=//p"; }
cp "$NVCC" "$home/bin/"
ln -s "$TOOLKIT/bin/crt" "$(profile_value NVVMIR_LIBRARY_DIR)/../bin/cicc" "$home/bin/"
ln -s "$TOOLKIT"/bin/{cudafe++,fatbinary,nvlink,ptxas} "$prefix/bin/"
ln -s "$(profile_value NVVMIR_LIBRARY_DIR)" "$prefix/lib/cuda/nvvm/libdevice"
ln -s "$(realpath "$CUDA_HOME/include")" "$prefix/include"
ln -s "$(realpath "$CUDA_LIB")" "$prefix/lib64"
printf '#!/bin/sh\nexec "%s/bin/nvcc" "$@"\n' "$home" >"$prefix/bin/nvcc"
chmod +x "$prefix/bin/nvcc"
cat >"$home/bin/nvcc.profile" <<EOF
NVVMIR_LIBRARY_DIR = $prefix/lib/cuda/nvvm/libdevice
CICC_PATH = $home/bin
PATH += $home/bin:
LIBRARIES =+ \$(_SPACE_) -L$prefix/lib64
EOF
export PATH=$prefix/bin:$PATH CPATH=$prefix/include
unset CUDA_HOME

cat >CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.22)
project(p CXX CUDA)
find_package(CUDAToolkit REQUIRED)
message("tools: ${CUDAToolkit_BIN_DIR}")
if(LOOKS_BESIDE)
  get_filename_component(bin ${CMAKE_CUDA_COMPILER} DIRECTORY)
  find_library(RUNTIME cudart_static PATHS ${bin}/../lib64 NO_DEFAULT_PATH REQUIRED)
  find_path(HEADERS cuda_runtime.h PATHS ${bin}/../include NO_DEFAULT_PATH REQUIRED)
  find_program(FATBINARY fatbinary PATHS ${bin} NO_DEFAULT_PATH REQUIRED)
endif()
add_executable(app hello.cu)
target_link_libraries(app CUDA::cudart_static)
EOF
CUDACXX=$SHIM works cmake -B plain
check grep -q "CMAKE_CUDA_COMPILER_TOOLKIT_ROOT \"$prefix\"" plain/CMakeFiles/*/CMakeCUDACompiler.cmake
works cmake --build plain
runs_right plain/app

eval "$(shim env)"
works cmake -B beside -DLOOKS_BESIDE=ON
works cmake --build beside
runs_right beside/app

# The user's own CUDACXX keeps its arguments, and another compiler stays.
CUDACXX="$NVCC -O2" works shim env
says "^export CUDACXX='.*/bin/nvcc -O2';"
CUDACXX=clang++ works shim env
never_says CUDACXX
