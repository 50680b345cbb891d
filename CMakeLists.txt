cmake_minimum_required(VERSION 3.22)
project(nvcc-shim VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "An nvcc that repairs failing CUDA builds")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(BUILD_TESTING "Build the tests" ON)
option(NVCC_SHIM_WERROR "Make warnings errors" OFF)
set(NVCC_SHIM_SANITIZE OFF CACHE STRING "address (with UndefinedBehaviorSanitizer), thread or OFF")
option(NVCC_SHIM_FUZZ "Build the libFuzzer targets (needs clang)" OFF)

# Value types are built with only the fields that matter; the others keep their defaults.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${NVCC_SHIM_WERROR}>:-Werror>)
add_compile_options(-ffunction-sections -fdata-sections)
if(NVCC_SHIM_SANITIZE STREQUAL thread)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
elseif(NVCC_SHIM_SANITIZE OR NVCC_SHIM_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
                      $<$<BOOL:${NVCC_SHIM_FUZZ}>:-fsanitize=fuzzer-no-link>)
  add_link_options(-fsanitize=address,undefined)
endif()

include(packaging/dependencies.cmake)

add_subdirectory(include)
add_subdirectory(policies)
add_subdirectory(shim)
add_subdirectory(packaging)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(integration)
endif()
