file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(policies STATIC ${sources})
target_include_directories(policies PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(policies PUBLIC base)
# Every policy has its own `recover` and `review`, so no two can share a translation unit.
set_target_properties(policies PROPERTIES UNITY_BUILD OFF)
