# shellcheck shell=bash
# CUDACXX alone, then plain builds in a new shell. OTHER_CMAKE may name a second CMake to try.
need cmake ninja
take use.cu def.cu main.cpp
cp main.cpp main.cu
cat >CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.18)
set(CMAKE_CUDA_ARCHITECTURES 35)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
project(shapes LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)
message(STATUS "toolkit: ${CUDAToolkit_VERSION_MAJOR}")
add_library(parts OBJECT use.cu def.cu)
add_library(archive STATIC $<TARGET_OBJECTS:parts>)
add_library(plugin SHARED $<TARGET_OBJECTS:parts>)
add_executable(cuda-only main.cu $<TARGET_OBJECTS:parts>)
add_executable(mixed main.cpp $<TARGET_OBJECTS:parts>)
add_executable(with-static main.cpp)
target_link_libraries(with-static archive)
add_executable(with-shared main.cpp)
target_link_libraries(with-shared plugin)
EOF
fails cmake -S . -B stock

build_in() {
  local cmake=$1 folder=$2
  works "$cmake" --build "$folder"
  never_says 'may not get to see'
  says_once 'does not offer sm_35'
  for program in cuda-only mixed with-static with-shared; do runs_right "$folder/$program"; done
  works "$cmake" --build "$folder"
  never_says Building Linking
}

works env CUDACXX="$SHIM" cmake -S . -B make -G 'Unix Makefiles'
says "toolkit: $CUDA_MAJOR"
works shim clean
build_in cmake make

works "${OTHER_CMAKE:-cmake}" -S . -B ninja -G Ninja -DCMAKE_CUDA_COMPILER="$SHIM"
says "toolkit: $CUDA_MAJOR"
build_in "${OTHER_CMAKE:-cmake}" ninja

# As if this release of CMake had not taken the hooks.
sed -i 's|-B/[^;"]*|m|g' make/CMakeFiles/*/CMakeCUDACompiler.cmake
touch use.cu
works cmake --build make --target parts
says 'nvcc-shim run -- cmake --build'
