# shellcheck shell=bash
# A probe gets the true answer, but not "no" to everything because of a flag that the whole project has.
take hello.cu use.cu
echo 'char cudaFree(void); int main(void) { return cudaFree(); }' >asks.c
fails shim run -- gcc asks.c -o /dev/null
says 'looked like probes' 'NVCC_SHIM_PROBES=repair'
NVCC_SHIM_PROBES=repair works shim run -- gcc asks.c -o /dev/null
works shim run -- sh -c '! gcc asks.c -o conftest'
never_says nvcc-shim

# Silence makes a probe only inside a build that is not silent as a whole.
fails shim run -- sh -c 'nvcc -c use.cu >/dev/null 2>&1'
says 'use.cu: device code uses a definition'
check shim run -- sh -c 'nvcc -c use.cu' >/dev/null 2>&1
fails shim run -- sh -c "g++ -I'$CUDA_HOME/include' -xc asks.c -o asks >/dev/null 2>&1"
fails shim run -- sh -c '/nowhere/cuda-8.0/bin/nvcc --version >/dev/null 2>&1 || exit 1'

# A "no" that the shim's own repair then overturns may have sent the build down another path.
works shim run -- sh -c 'nvcc -arch=sm_35 -c hello.cu >/dev/null 2>&1; nvcc -arch=sm_35 -c hello.cu'
says 'looked like probes'

cat >CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.22)
set(CMAKE_CUDA_FLAGS "-fPIC -std=gnu++14")
project(p CUDA)
set(CMAKE_CUDA_ARCHITECTURES 35)
string(APPEND CMAKE_CUDA_FLAGS " -gencode arch=compute_37,code=sm_37")
include(CheckSourceCompiles)
include(CheckCompilerFlag)
check_source_compiles(CUDA "int main() { return cudaDeviceSynchronize(); }" HAS_CALL)
check_compiler_flag(CUDA -gencode=arch=compute_80,code=sm_80 HAS_80)
check_compiler_flag(CUDA --generate-code=arch=compute_30,code=sm_30 HAS_30)
check_compiler_flag(CUDA -std=gnu++14 HAS_SPELLING)
try_compile(BUILDS ${CMAKE_BINARY_DIR}/trial ${CMAKE_SOURCE_DIR}/trial trial)
message("answers: ${HAS_CALL},${HAS_80},${HAS_30},${HAS_SPELLING},${BUILDS}.")
add_executable(app hello.cu)
EOF
mkdir trial
cat >trial/CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.22)
project(trial CUDA)
add_library(old OBJECT ../hello.cu)
set_target_properties(old PROPERTIES CUDA_ARCHITECTURES 30)
EOF
CUDACXX=$SHIM works cmake -B build
says 'answers: 1,1,,,FALSE\.'
works cmake --build build
runs_right build/app
