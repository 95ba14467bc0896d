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

# Options that g++ and Clang know, and Microsoft's compiler does not.
function(lodbench_gnu_options target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE ${ARGN})
  endif()
endfunction()

function(lodbench_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Fused multiply-adds would make results depend on the compiler and the SIMD width.
  lodbench_gnu_options(${target} -ffp-contract=off -fno-math-errno -Wall -Wextra)
  if(MSVC)
    # From Visual Studio 2022 on, /fp:precise fuses nothing. C5030 is about attributes such as gnu::always_inline.
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /permissive- /Zc:__cplusplus /bigobj /W3 /wd5030)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 raises this on ordinary string concatenation.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # MinGW's g++ keeps values in registers that its own copy of an inline function leaves alone, though the linker may
    # choose another file's copy, which does not.
    target_compile_options(${target} PRIVATE -fno-ipa-ra)
  endif()
  if(lodbench_stops_on_warnings)
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
  endif()
endfunction()

# As above, with the strict warnings that all code but the tests meets.
function(lodbench_strict_target target)
  lodbench_target(${target})
  lodbench_gnu_options(${target}
    -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual
    -Wimplicit-fallthrough -Wformat=2 -Wno-missing-field-initializers)
endfunction()

function(lodbench_library target)
  add_library(${target} STATIC ${ARGN})
  lodbench_strict_target(${target})
endfunction()
