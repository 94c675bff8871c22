# rubrics/NAME/checker/*.cpp becomes libexec/grader/checkers/NAME, which a rubric calls
# `bundled: NAME`. So marking a class needs no compiler but that of the class's own language.
file(GLOB checker_folders RELATIVE ${PROJECT_SOURCE_DIR}/rubrics CONFIGURE_DEPENDS rubrics/*/checker)
foreach(folder ${checker_folders})
  cmake_path(GET folder PARENT_PATH name)
  grader_folder_sources(checker_sources rubrics/${folder})
  add_executable(${name}-checker ${checker_sources})
  target_link_libraries(${name}-checker PRIVATE grader_options PkgConfig::re2 fmt::fmt)
  set_target_properties(${name}-checker PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY libexec/grader/checkers)
  add_dependencies(grader ${name}-checker)
  install(TARGETS ${name}-checker DESTINATION libexec/grader/checkers)
endforeach()
