file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(policies STATIC ${sources})
target_include_directories(policies PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(policies PUBLIC base)
