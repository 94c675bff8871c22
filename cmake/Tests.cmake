find_package(Catch2 REQUIRED)
include(Catch)

grader_folder_sources(test_sources tests EXCLUDE "^tests/(main\\.cpp|fuzz/)")
add_executable(grader_tests ${test_sources})
grader_group_by_folder(grader_tests)
if(Catch2_VERSION VERSION_LESS 3)
  target_sources(grader_tests PRIVATE tests/main.cpp)
  target_link_libraries(grader_tests PRIVATE Catch2::Catch2)
else()
  target_link_libraries(grader_tests PRIVATE Catch2::Catch2WithMain)
endif()
target_link_libraries(grader_tests PRIVATE grader_engine)
set_target_properties(grader_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
add_dependencies(grader_tests grader)
# Optimising the tests costs minutes of compiling and saves nothing.
target_compile_options(grader_tests PRIVATE -O0)

# Tests tagged [.slow] are hidden from this list; `./run slow` runs them.
catch_discover_tests(grader_tests PROPERTIES TIMEOUT 900)

# C# on the .NET SDK that `./run test` installs. The other tests run it on Mono.
add_test(NAME dotnet COMMAND sh -c "test -d \"$DOTNET_ROOT\" || exit 77; exec \"$0\" '[dotnet]'"
         $<TARGET_FILE:grader_tests>)
set_tests_properties(dotnet PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77
  ENVIRONMENT DOTNET_ROOT=${PROJECT_BINARY_DIR}/dotnet/lib/dotnet)

# The pages and the desk, in a real browser.
file(GLOB browser_tests CONFIGURE_DEPENDS tests/web/browser/*.test.mjs)
foreach(script ${browser_tests})
  cmake_path(GET script STEM name)
  add_test(NAME browser-${name} COMMAND node ${script})
  set_tests_properties(browser-${name} PROPERTIES
    TIMEOUT 900 ENVIRONMENT GRADER=$<TARGET_FILE:grader>)
endforeach()

# Debian's own Python, which has the modules that `run` installs.
add_test(NAME schema COMMAND /usr/bin/python3 ${PROJECT_SOURCE_DIR}/tests/authoring/schema_test.py)
add_test(NAME docs COMMAND /usr/bin/python3 ${PROJECT_SOURCE_DIR}/tests/docs/commands_test.py)
add_test(NAME layers COMMAND /usr/bin/python3 ${PROJECT_SOURCE_DIR}/tests/tools/layers_test.py)
set_tests_properties(schema docs PROPERTIES TIMEOUT 900 ENVIRONMENT GRADER=$<TARGET_FILE:grader>)

# Every sample class, against its pinned verdicts and its labels. A rubric's classes after the
# first fresh one are left to `./run slow`.
file(GLOB_RECURSE pinned RELATIVE ${PROJECT_SOURCE_DIR}/fixtures CONFIGURE_DEPENDS
     fixtures/*/verdicts.txt)
foreach(file ${pinned})
  cmake_path(GET file PARENT_PATH class)
  set(only "")
  if(class MATCHES "/fresh-[b-z]$")
    set(only CONFIGURATIONS slow)
  endif()
  add_test(NAME class-${class} ${only} COMMAND /usr/bin/python3
           ${PROJECT_SOURCE_DIR}/tests/rubrics/classes_test.py ${PROJECT_SOURCE_DIR}/fixtures/${class})
  set_tests_properties(class-${class} PROPERTIES TIMEOUT 900 ENVIRONMENT GRADER=$<TARGET_FILE:grader>)
endforeach()
