# The sources under a folder. Each folder is a unity group, so with CMAKE_UNITY_BUILD heavy headers
# are read once a folder. Names in anonymous namespaces must therefore differ within a folder.
function(grader_folder_sources result root)
  cmake_parse_arguments(ARG "" "EXCLUDE" "" ${ARGN})
  file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${root}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/assets/")
  if(ARG_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "${ARG_EXCLUDE}")
  endif()
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE "/" "-" group ${folder})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Compiles these targets a folder at a time, if CMAKE_UNITY_BUILD is on.
function(grader_group_by_folder)
  set_target_properties(${ARGN} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# Every file in a folder named assets/ is built into the program; see grader/base/assets.hpp.
function(grader_embed_assets result)
  file(GLOB_RECURSE assets RELATIVE ${PROJECT_SOURCE_DIR}/grader CONFIGURE_DEPENDS grader/*)
  list(FILTER assets INCLUDE REGEX "/assets/")
  list(FILTER assets EXCLUDE REGEX "__pycache__")
  set(output ${PROJECT_BINARY_DIR}/generated/assets.cpp)
  list(TRANSFORM assets PREPEND ${PROJECT_SOURCE_DIR}/grader/ OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/grader "-DASSETS=${assets}"
            -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/EmbedAssets.cmake
    DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/EmbedAssets.cmake
    COMMENT "Embedding assets" VERBATIM)
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  set(${result} ${output} PARENT_SCOPE)
endfunction()
