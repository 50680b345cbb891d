# shellcheck shell=bash
# CMake 4, in OTHER_CMAKE or on PATH, and a project that asks for 2.8.
cmake=${OTHER_CMAKE:-cmake}
[[ $("$cmake" --version) == *"version "[4-9]* ]] || skip "there is no CMake 4"
take hello.cu
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 2.8)
project(old)
find_package(CUDA REQUIRED)
cuda_add_executable(app hello.cu)
END
fails "$cmake" -B stock
works shim run -- sh -c "'$cmake' -B out -DCUDA_TOOLKIT_ROOT_DIR='$CUDA_HOME' && '$cmake' --build out"
says 'repair: add -DCMAKE_POLICY_VERSION_MINIMUM=3.5'
runs_right out/app

# It would be wrong where the policies of 3.5 silently drop a definition.
mkdir -p defines/part
printf 'cmake_minimum_required(VERSION 2.8)\nproject(old NONE)\nadd_subdirectory(part)\n' >defines/CMakeLists.txt
echo 'set_directory_properties(PROPERTIES COMPILE_DEFINITIONS_RELEASE EXACT)' >defines/part/CMakeLists.txt
fails shim run -- "$cmake" -S defines -B defines/out
says 'part/CMakeLists.txt sets COMPILE_DEFINITIONS_' cmake-version=guess

relies() {
  printf 'cmake_minimum_required(VERSION 2.8)\n%b\n' "$1" >defines/CMakeLists.txt
  rm -rf defines/out defines/part
  fails shim run -- "$cmake" -S defines -B defines/out
  says "$2"
}
relies 'set(PROJECT_VERSION 7)\nproject(old NONE)' "project's version"
relies 'project(old NONE)\nset(KIND double)\nif ("KIND" STREQUAL "double")\nendif()' 'no longer mean the variable'

# A program goes on exporting its symbols.
check grep -q -- -rdynamic out/CMakeFiles/app.dir/link.txt

# Any other failure is not made a second time.
printf 'cmake_minimum_required(VERSION 3.20)\nfile(APPEND runs x)\nmessage(FATAL_ERROR no)\n' >defines/CMakeLists.txt
fails env -C defines "$SHIM" run -- "$cmake" -B once
check test "$(<defines/runs)" = x
