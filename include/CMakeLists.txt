add_library(contracts INTERFACE)
target_include_directories(contracts INTERFACE .)
