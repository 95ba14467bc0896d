# lodbench_add_gate(<name> CONFIG <file or folder>... [MUST_FAIL] [PROGRAM <target or path>] [ARGS <flag>...])
#
# Adds a CTest that runs the configs, and passes if their gates do; or, with MUST_FAIL, if a gate fails. Paths are
# relative to the current source folder, and the reports go to lodbench/<name> in the current binary folder. A test
# that times runs alone, as others would disturb it.
function(lodbench_add_gate name)
  cmake_parse_arguments(PARSE_ARGV 1 gate "MUST_FAIL" "PROGRAM" "CONFIG;ARGS")
  if(NOT gate_CONFIG OR gate_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Expected lodbench_add_gate(<name> CONFIG <file>... [MUST_FAIL] [PROGRAM <target>] [ARGS <flag>...])")
  endif()
  if(NOT gate_PROGRAM)
    set(gate_PROGRAM lodbench::lodbench)
  endif()
  if(TARGET ${gate_PROGRAM})
    set(gate_PROGRAM $<TARGET_FILE:${gate_PROGRAM}>)
  endif()
  set(command ${gate_PROGRAM} run ${gate_CONFIG} --out ${CMAKE_CURRENT_BINARY_DIR}/lodbench/${name} ${gate_ARGS})
  if(gate_MUST_FAIL)
    # WILL_FAIL would also take a config that cannot be read.
    set(command ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE} -- ${command})
  endif()
  add_test(NAME ${name} COMMAND ${command} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  if(NOT "--no-timing" IN_LIST gate_ARGS)
    set_tests_properties(${name} PROPERTIES RUN_SERIAL TRUE)
  endif()
endfunction()

# As a script, "cmake -P FILE -- COMMAND..." succeeds only if the command exits with 1. Windows has no shell to do that.
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  math(EXPR last "${CMAKE_ARGC} - 1")
  foreach(index RANGE 4 ${last})
    list(APPEND command "${CMAKE_ARGV${index}}")
  endforeach()
  execute_process(COMMAND ${command} RESULT_VARIABLE code)
  if(NOT code EQUAL 1)
    message(FATAL_ERROR "A gate should have failed, with exit code 1, but the run ended with: ${code}")
  endif()
endif()
