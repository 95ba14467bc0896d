# The settings that every target of the project shares.

find_program(LODBENCH_CCACHE ccache)
if(LODBENCH_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base directory, checkouts in different folders share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${LODBENCH_CCACHE})
endif()

# CI's compiler is Debian 12's g++ 12.2. Any other may have warnings that the code has never met, and these must not stop
# a user's first build.
set(lodbench_stops_on_warnings ${LODBENCH_WERROR})
if(LODBENCH_WERROR STREQUAL "PINNED" AND NOT "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR}"
                                             STREQUAL "GNU 12.2.0 x86_64")
  set(lodbench_stops_on_warnings OFF)
endif()

function(lodbench_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Fused multiply-adds would make results depend on the compiler and the SIMD width.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 raises this on ordinary string concatenation.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(lodbench_stops_on_warnings)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# As above, with the strict warnings that all code but the tests meets.
function(lodbench_strict_target target)
  lodbench_target(${target})
  target_compile_options(${target} PRIVATE
    -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual
    -Wimplicit-fallthrough -Wformat=2 -Wno-missing-field-initializers)
endfunction()

function(lodbench_library target)
  add_library(${target} STATIC ${ARGN})
  lodbench_strict_target(${target})
endfunction()
