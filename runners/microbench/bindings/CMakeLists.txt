enable_language(C)

add_library(lodbench-native-frames SHARED native_frames.cpp)
lodbench_strict_target(lodbench-native-frames)
target_link_libraries(lodbench-native-frames PRIVATE lodbench_lod)
set_target_properties(lodbench-native-frames PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Calls within the algorithms then cost what they do in a program that links them.
  target_link_options(lodbench-native-frames PRIVATE LINKER:--exclude-libs,ALL)
endif()

add_executable(lodbench-from-c from_c.c)
target_link_libraries(lodbench-from-c PRIVATE lodbench_c lodbench-native-frames)
set_target_properties(lodbench-from-c PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
