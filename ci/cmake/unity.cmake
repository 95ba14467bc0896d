# With LODBENCH_UNITY, sources are compiled in batches. Most of a small file's time goes on headers and templates that
# its neighbours need too, so a batch takes about a third of the time of its files one by one.
#
# The files of a batch share their unnamed namespaces, so their private names must differ. Batches follow folders, and a
# new file can clash only with those beside it.

# Makes one batch of the target's remaining sources whose paths, from the target's folder, match `pattern`.
function(lodbench_batch target name pattern)
  if(NOT TARGET ${target})
    return()
  endif()
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  set(includes "")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} OUTPUT_VARIABLE file)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${folder} OUTPUT_VARIABLE path)
    if(NOT path MATCHES "${pattern}" OR NOT path MATCHES "[.]cpp$")
      continue()
    endif()
    # A file that Highway includes once for each SIMD target stays alone, and so does one with settings of its own.
    file(STRINGS ${file} is_alone REGEX "^#define HWY_TARGET_INCLUDE")
    foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES SKIP_UNITY_BUILD_INCLUSION HEADER_FILE_ONLY)
      get_property(value SOURCE ${file} TARGET_DIRECTORY ${target} PROPERTY ${property})
      string(APPEND is_alone "${value}")
    endforeach()
    if(is_alone STREQUAL "")
      set_property(SOURCE ${file} TARGET_DIRECTORY ${target} PROPERTY HEADER_FILE_ONLY ON)
      # CMake's own batches hold absolute paths, with which checkouts could not share ccache's objects.
      cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(APPEND includes "#include \"${file}\"\n")
    endif()
  endforeach()
  if(includes)
    set(batch ${PROJECT_BINARY_DIR}/batches/${target}-${name}.cxx)
    file(CONFIGURE OUTPUT ${batch} CONTENT "${includes}" @ONLY)
    target_sources(${target} PRIVATE ${batch})
    # These would be about names and types that are private to another file of the batch.
    set_property(SOURCE ${batch} TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS
                 $<$<NOT:$<BOOL:${MSVC}>>:-Wno-shadow> $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endfunction()

# Makes a batch for each folder directly under the target's.
function(lodbench_batch_folders target)
  if(TARGET ${target})
    get_target_property(folder ${target} SOURCE_DIR)
    file(GLOB entries RELATIVE ${folder} ${folder}/*)
    foreach(entry ${entries})
      if(IS_DIRECTORY ${folder}/${entry})
        lodbench_batch(${target} ${entry} "^${entry}/")
      endif()
    endforeach()
  endif()
endfunction()

foreach(part avoidance interest navigation policy trader visibility)
  lodbench_batch(lodbench_lod ${part} "^src/${part}/")
endforeach()
foreach(library c navigation experiment stats text common allocation bots crowd interest market visibility)
  lodbench_batch(lodbench_${library} all .)
endforeach()
lodbench_batch(lodbench_traffic sumo "^formats/sumo/")
lodbench_batch(lodbench_traffic towns "^(town/|mapped/|commute/(world|simulation|pictures|spectators|journal))")
lodbench_batch(lodbench_traffic queues "^commute/queues/")
lodbench_batch(lodbench_traffic commute "^commute/")
lodbench_batch(lodbench_traffic maps "^(formats|network)/")
# In a large batch g++ inlines less, which would slow the loops of the models.
lodbench_batch(lodbench_traffic proxy "^methods/proxy[.]")
lodbench_batch(lodbench_traffic sweep "^(dispatch|methods)/sweep")
lodbench_batch(lodbench_traffic full "^methods/(fleet|full)[.]")
lodbench_batch(lodbench_traffic rest .)
lodbench_batch_folders(lodbench_runner)
lodbench_batch_folders(lodbench-tests)

# These layers have no loop over samples that takes a noticeable time.
if(TARGET lodbench_runner)
  foreach(layer cli config platform workflows)
    set_property(SOURCE ${PROJECT_BINARY_DIR}/batches/lodbench_runner-${layer}.cxx TARGET_DIRECTORY lodbench_runner
                 APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
  endforeach()
endif()
