# The programs that the scripts in tests/ports run. They need no test library, and are built only when asked for.
function(add_port_program name)
  add_executable(lodbench-port-${name} EXCLUDE_FROM_ALL ${name}.cpp)
  lodbench_target(lodbench-port-${name})
  lodbench_gnu_options(lodbench-port-${name} -Wno-missing-field-initializers)
  target_link_libraries(lodbench-port-${name} PRIVATE ${ARGN})
  set_target_properties(lodbench-port-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

add_port_program(hashes lodbench_lod)
if(EMSCRIPTEN)
  # An optimised link runs Binaryen, and conda-forge's is too old for its Emscripten. The objects are still optimised.
  target_link_options(lodbench-port-hashes PRIVATE -sSTACK_SIZE=1MB -O0)
endif()
if(NOT LODBENCH_LOD_ONLY)
  add_port_program(simulator)
  add_port_program(checks lodbench_runner lodbench_text)
  add_dependencies(lodbench-port-checks lodbench-port-simulator)
endif()
