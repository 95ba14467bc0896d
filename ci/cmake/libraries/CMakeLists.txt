# Builds the libraries that lodbench links, as static archives, for a platform that has no packages of them. SOURCES is
# a folder of Debian's unpacked source packages, each under its own name. ci/build-for fetches them and runs this.
cmake_minimum_required(VERSION 3.22)
project(lodbench-libraries LANGUAGES C CXX)

set(CMAKE_INSTALL_LIBDIR lib)
# On ARM the compiler would otherwise fuse multiplies and adds, and Recast would make other meshes than on x86.
add_compile_options(-ffp-contract=off -w)
foreach(option BUILD_SHARED_LIBS BUILD_TESTING HWY_ENABLE_CONTRIB HWY_ENABLE_EXAMPLES HWY_ENABLE_TESTS FMT_DOC FMT_TEST
               EXPAT_SHARED_LIBS EXPAT_BUILD_DOCS EXPAT_BUILD_EXAMPLES EXPAT_BUILD_TESTS EXPAT_BUILD_TOOLS)
  set(${option} OFF CACHE BOOL "")
endforeach()
set(FMT_INSTALL ON CACHE BOOL "")

add_subdirectory(${SOURCES}/highway highway)
if(EMSCRIPTEN)
  return()
endif()
# Debian's fixes need XML_DTD to be 1, and expat's own option defines it as nothing.
set(EXPAT_DTD OFF CACHE BOOL "")
add_subdirectory(${SOURCES}/expat/expat expat)
target_compile_definitions(expat PRIVATE XML_DTD=1)
add_subdirectory(${SOURCES}/fmtlib fmt)
add_subdirectory(${SOURCES}/pugixml pugixml)
add_subdirectory(${SOURCES}/utf8proc utf8proc)
if(NOT WIN32)
  add_subdirectory(${SOURCES}/libuv1 libuv EXCLUDE_FROM_ALL)
  set_target_properties(uv_a PROPERTIES EXCLUDE_FROM_ALL OFF)
  install(TARGETS uv_a)
  install(DIRECTORY ${SOURCES}/libuv1/include/ TYPE INCLUDE)
endif()

# The others have no CMake project, or one that builds much more than is needed.
function(add_archive name folder)
  cmake_parse_arguments(PARSE_ARGV 2 patterns "" "" "SOURCES;HEADERS")
  foreach(kind SOURCES HEADERS)
    list(TRANSFORM patterns_${kind} PREPEND ${SOURCES}/${folder}/)
    file(GLOB found_${kind} ${patterns_${kind}})
  endforeach()
  add_library(${name} STATIC ${found_SOURCES})
  list(GET found_HEADERS 0 header)
  cmake_path(GET header PARENT_PATH headers)
  target_include_directories(${name} PRIVATE ${headers})
  install(TARGETS ${name})
  install(FILES ${found_HEADERS} TYPE INCLUDE)
endfunction()

add_archive(bz2 bzip2 SOURCES blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c HEADERS bzlib.h)
add_archive(csv libcsv SOURCES libcsv.c HEADERS csv.h)
add_archive(Detour recastnavigation/Detour SOURCES Source/*.cpp HEADERS Include/*.h)
add_archive(Recast recastnavigation/Recast SOURCES Source/*.cpp HEADERS Include/*.h)
add_archive(z zlib SOURCES *.c HEADERS zconf.h zlib.h)
target_compile_definitions(z PRIVATE HAVE_UNISTD_H _LARGEFILE64_SOURCE=1)

# These are headers alone, and the same on every platform.
foreach(folder boost CLI nlohmann osmium protozero Random123)
  install(CODE "file(CREATE_LINK /usr/include/${folder} \${CMAKE_INSTALL_PREFIX}/include/${folder} SYMBOLIC)")
endforeach()
foreach(package CLI11 nlohmann_json)
  file(GLOB folder /usr/lib/cmake/${package} /usr/share/cmake/${package})
  install(DIRECTORY ${folder} DESTINATION share/cmake)
endforeach()
