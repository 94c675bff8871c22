# The tree-sitter grammars are C sources in npm packages, pinned by package-lock.json.
set(grammar_root ${PROJECT_SOURCE_DIR}/node_modules)
if(NOT EXISTS ${grammar_root}/tree-sitter-python/src/parser.c)
  message(STATUS "Installing the tree-sitter grammars with npm")
  execute_process(COMMAND npm ci --omit=dev WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                  COMMAND_ERROR_IS_FATAL ANY)
endif()

add_library(grader_grammars STATIC)
foreach(grammar python cpp java c-sharp javascript)
  file(GLOB grammar_sources ${grammar_root}/tree-sitter-${grammar}/src/*.c)
  target_sources(grader_grammars PRIVATE ${grammar_sources})
endforeach()
target_compile_options(grader_grammars PRIVATE -w)
set_target_properties(grader_grammars PROPERTIES UNITY_BUILD OFF)
