# Each folder is a library, and uses only those above it here.
function(add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|preload)\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC .)
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

add_layer(support contracts Boost::filesystem PRIVATE xxhash)
add_layer(cmdline support)
add_layer(process support Threads::Threads)
add_layer(objects support PRIVATE libelf ${CMAKE_DL_LIBS} liblz4 libzstd)
add_layer(store support PRIVATE nlohmann_json::nlohmann_json)
add_layer(config support PRIVATE Boost::program_options)
add_layer(logs support)
add_layer(toolkit cmdline config store)
add_layer(link toolkit objects process)
add_layer(engine link ${CMAKE_DL_LIBS})
add_layer(hooks engine)
add_layer(app hooks logs policies PRIVATE Boost::program_options nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_compile_definitions(app PRIVATE NVCC_SHIM_VERSION="${PROJECT_VERSION}")

# The build tree has the layout of an install tree, since the shim finds its hooks from where it is.
set(hook_folder ${PROJECT_BINARY_DIR}/lib/nvcc-shim)

add_executable(nvcc-shim app/main.cpp)
target_link_libraries(nvcc-shim PRIVATE app)
# The shim starts once for every compile, and a fixed address spares it thousands of relocations.
target_link_options(nvcc-shim PRIVATE -no-pie -Wl,--gc-sections -Wl,--as-needed)
if(Boost_USE_STATIC_LIBS)
  target_link_options(nvcc-shim PRIVATE -static-libstdc++ -static-libgcc)
endif()
set_target_properties(nvcc-shim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(nvcc-shim-preload MODULE hooks/preload.cpp)
target_include_directories(nvcc-shim-preload PRIVATE .)
target_link_libraries(nvcc-shim-preload PRIVATE contracts ${CMAKE_DL_LIBS})
target_compile_options(nvcc-shim-preload PRIVATE -O2 -fno-exceptions -fno-rtti -fno-sanitize=all -U_GLIBCXX_ASSERTIONS)
# With -z now, no symbol is looked up later, after a vfork.
target_link_options(nvcc-shim-preload PRIVATE -fno-sanitize=all -Wl,--as-needed -Wl,--gc-sections -Wl,-z,now -Wl,-z,noseparate-code)
set_target_properties(nvcc-shim-preload PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${hook_folder} CXX_VISIBILITY_PRESET hidden)
add_dependencies(nvcc-shim nvcc-shim-preload)

file(MAKE_DIRECTORY ${hook_folder}/hooks)
foreach(linker ld ld.bfd ld.gold ld.lld ld.mold)
  file(CREATE_LINK ../../../bin/nvcc-shim ${hook_folder}/hooks/${linker} SYMBOLIC)
endforeach()

install(TARGETS nvcc-shim DESTINATION bin)
install(TARGETS nvcc-shim-preload DESTINATION lib/nvcc-shim)
install(DIRECTORY ${hook_folder}/hooks DESTINATION lib/nvcc-shim)
