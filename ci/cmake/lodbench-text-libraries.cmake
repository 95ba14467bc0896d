# The libraries behind lodbench's text, for the build and for programs that link an installation.
# Debian has no CMake package for these two.
foreach(lodbench_library csv utf8proc)
  if(NOT TARGET lodbench::${lodbench_library})
    find_path(LODBENCH_${lodbench_library}_INCLUDE_DIR ${lodbench_library}.h REQUIRED)
    find_library(LODBENCH_${lodbench_library}_LIBRARY NAMES ${lodbench_library} ${lodbench_library}_static REQUIRED)
    add_library(lodbench::${lodbench_library} UNKNOWN IMPORTED)
    set_target_properties(lodbench::${lodbench_library} PROPERTIES
      IMPORTED_LOCATION "${LODBENCH_${lodbench_library}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${LODBENCH_${lodbench_library}_INCLUDE_DIR}")
  endif()
endforeach()
# Without this, its header asks for a DLL on Windows. With it, either kind of library links.
set_property(TARGET lodbench::utf8proc PROPERTY INTERFACE_COMPILE_DEFINITIONS UTF8PROC_STATIC)
