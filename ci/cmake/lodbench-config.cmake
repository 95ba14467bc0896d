# What find_package(lodbench) reads.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(OpenMP COMPONENTS CXX)
find_dependency(pugixml)
include(${CMAKE_CURRENT_LIST_DIR}/lodbench-targets.cmake)
