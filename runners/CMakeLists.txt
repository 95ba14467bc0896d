# Every source in a layer is built, so a new kind of gate or a new format needs no line here.
set(layers model platform formats config trials gates report workflows)
list(TRANSFORM layers APPEND /*.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layers} cli/*.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/main[.]cpp$")
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/platform/posix/")
else()
  list(FILTER sources EXCLUDE REGEX "/platform/windows/")
endif()
lodbench_library(lodbench_runner ${sources})
add_library(lodbench::runner ALIAS lodbench_runner)
target_link_libraries(lodbench_runner
  PUBLIC lodbench_experiment
  PRIVATE lodbench_stats lodbench_support lodbench_text EXPAT::EXPAT fmt::fmt hwy::hwy OpenMP::OpenMP_CXX
          pugixml::pugixml ZLIB::ZLIB lodbench::uv
          $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(WIN32)
  # Every program that links the runner gets the manifest that makes its text UTF-8.
  set(manifest program.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
  target_sources(lodbench_runner INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/platform/windows/${manifest}>
                                           $<INSTALL_INTERFACE:share/lodbench/windows/${manifest}>)
  install(FILES platform/windows/program.manifest platform/windows/program.rc DESTINATION share/lodbench/windows)
  target_compile_definitions(lodbench_runner PRIVATE _WIN32_WINNT=0x0a00)
  # Linux gives a thread 8 MB of stack, and Windows 1 or 2.
  target_link_options(lodbench_runner INTERFACE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # platform/windows/utf8_paths.cpp says why.
    target_link_options(lodbench_runner INTERFACE LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  endif()
endif()
# The runner holds no simulation code, and -O3 would only make it slower to compile.
lodbench_gnu_options(lodbench_runner $<$<CONFIG:Release>:-O2>)
set_property(SOURCE platform/context.cpp PROPERTY COMPILE_DEFINITIONS
  LODBENCH_VERSION="${PROJECT_VERSION}"
  LODBENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  LODBENCH_BUILD_TYPE="$<CONFIG>")

# The page's styles and its player are real files, and are compiled in.
foreach(asset chart.css page.css replay.js)
  string(MAKE_C_IDENTIFIER ${asset} name)
  file(READ report/page/${asset} ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/${asset})
endforeach()
configure_file(report/page/assets.hpp.in generated/assets.hpp @ONLY)
set_property(SOURCE report/page/page.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_executable(lodbench cli/main.cpp)
lodbench_strict_target(lodbench)
target_link_libraries(lodbench PRIVATE lodbench_runner lodbench_scenarios)
set_target_properties(lodbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(lodbench::lodbench ALIAS lodbench)

if(MPI_CXX_FOUND)
  add_executable(lodbench-mpi mpi/main.cpp)
  lodbench_strict_target(lodbench-mpi)
  target_link_libraries(lodbench-mpi PRIVATE lodbench_runner lodbench_scenarios MPI::MPI_CXX)
  set_target_properties(lodbench-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(LODBENCH_MICROBENCH)
  add_subdirectory(microbench)
endif()
