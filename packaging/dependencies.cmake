# Everything but libelf, which is LGPL, is linked statically where a static library is installed.

find_library(BOOST_STATIC_LIBRARY libboost_filesystem.a)
find_package(Boost 1.74 CONFIG REQUIRED)
if(NOT DEFINED Boost_USE_STATIC_LIBS AND BOOST_STATIC_LIBRARY)
  # The static library must be of the Boost that was found, and not of another prefix.
  cmake_path(GET BOOST_STATIC_LIBRARY PARENT_PATH static_dir)
  cmake_path(IS_PREFIX static_dir "${Boost_DIR}" NORMALIZE Boost_USE_STATIC_LIBS)
endif()
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem program_options)
if(BUILD_TESTING)
  find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)
endif()

find_package(Threads REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

function(find_c_library target header)
  find_path(${target}_INCLUDE_DIR ${header} REQUIRED)
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${${target}_INCLUDE_DIR})
  if(ARGN)
    find_library(${target}_LIBRARY NAMES ${ARGN} REQUIRED)
    target_link_libraries(${target} INTERFACE ${${target}_LIBRARY})
  endif()
endfunction()

find_c_library(libelf gelf.h elf)
find_c_library(liblz4 lz4.h liblz4.a lz4)
find_c_library(libzstd zstd.h libzstd.a zstd)
find_c_library(xxhash xxhash.h)

# Only fmt's headers: shim/base/fmt.cpp compiles the rest.
add_library(fmt_headers INTERFACE)
target_include_directories(fmt_headers SYSTEM INTERFACE $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
