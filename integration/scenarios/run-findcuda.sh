# shellcheck shell=bash
# FindCUDA ignores CUDACXX and calls the real nvcc by its path.
need cmake
take use.cu def.cu main.cpp
cat >CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.10)
project(old CXX)
find_package(CUDA REQUIRED)
cuda_add_executable(app main.cpp use.cu def.cu)
EOF
works cmake -S . -B out -DCUDA_TOOLKIT_ROOT_DIR="$CUDA_HOME"
fails cmake --build out
works shim run -- cmake --build out
runs_right out/app
