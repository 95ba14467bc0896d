file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(lodbench_c SHARED ${sources})
add_library(lodbench::c ALIAS lodbench_c)
lodbench_strict_target(lodbench_c)
target_include_directories(lodbench_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(lodbench_c PRIVATE lodbench_navigation lodbench_support)
# Its users need no C++ compiler. The number in its file's name is LOD_VERSION_MAJOR.
set_target_properties(lodbench_c PROPERTIES
  OUTPUT_NAME lod SOVERSION 1 DEFINE_SYMBOL LOD_BUILDING INTERFACE_COMPILE_FEATURES ""
  CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  # MinGW would call it liblod.dll, and C# looks for lod.dll.
  set_target_properties(lodbench_c PROPERTIES PREFIX "")
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Nothing else is exported, so a program may also hold another version of the C++ libraries.
  target_link_options(lodbench_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  # A sanitizer's own functions come from the program.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    target_link_options(lodbench_c PRIVATE LINKER:--no-undefined)
  endif()
endif()
