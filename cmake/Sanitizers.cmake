# The warden and the checkers run inside the sandbox, whose memory limits no sanitizer fits, so only
# the engine and what links it are instrumented.
set(GRADER_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
option(GRADER_FUZZ "Build the libFuzzer targets in tests/fuzz/ (needs clang)" OFF)

if(GRADER_SANITIZE)
  target_compile_options(grader_engine PUBLIC
    -fsanitize=${GRADER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  target_compile_definitions(grader_engine PUBLIC _GLIBCXX_ASSERTIONS GRADER_SANITIZED)
  target_link_options(grader_engine PUBLIC -fsanitize=${GRADER_SANITIZE})
endif()

file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.cpp)
if(GRADER_FUZZ)
  target_compile_options(grader_engine PRIVATE -fsanitize=fuzzer-no-link)
  add_custom_target(fuzzers)
  foreach(source ${fuzz_sources})
    cmake_path(GET source STEM name)
    add_executable(fuzz-${name} ${source})
    target_link_libraries(fuzz-${name} PRIVATE grader_engine)
    target_compile_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
    add_dependencies(fuzzers fuzz-${name})
  endforeach()
elseif(BUILD_TESTING)
  # Compiled and linted with the tests, so that they keep up with the code.
  add_library(fuzz_targets OBJECT ${fuzz_sources})
  target_link_libraries(fuzz_targets PRIVATE grader_engine)
  target_compile_options(fuzz_targets PRIVATE -O0)
  set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD OFF)
endif()
