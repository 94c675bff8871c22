cmake_minimum_required(VERSION 3.22)
project(grader VERSION 0.1.0 DESCRIPTION "Marks a class's programs as a fair teacher would"
        LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 costs minutes of compiling, and the time goes to running students' programs.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
option(GRADER_WERROR "Treat warnings as errors" OFF)
option(CMAKE_UNITY_BUILD "Compile a folder at a time, which is several times quicker" ON)
option(BUILD_TESTING "Build the tests" ON)

include(cmake/Dependencies.cmake)
include(cmake/Grammars.cmake)
include(cmake/Sources.cmake)

grader_folder_sources(engine_sources grader EXCLUDE "^grader/(main\\.cpp|sandbox/warden/|.*/warm/)")
grader_embed_assets(asset_source)
add_library(grader_engine STATIC ${engine_sources} ${asset_source})
target_link_libraries(grader_engine PUBLIC grader_options grader_libraries grader_grammars)

# The helper inside the sandbox. It starts once a student, so it loads few libraries.
grader_folder_sources(warden_sources grader/sandbox/warden)
add_executable(warden ${warden_sources})
target_link_libraries(warden PRIVATE grader_options PkgConfig::seccomp -static-libstdc++ -static-libgcc)
# Only std::random_device, which it never uses, asks for this, and Ubuntu 22.04's C library lacks it.
target_link_options(warden PRIVATE LINKER:--defsym=arc4random=0)
set_target_properties(warden PROPERTIES RUNTIME_OUTPUT_DIRECTORY libexec/grader)

# Loaded by runtimes inside the sandbox, where no sanitizer's runtime is.
file(GLOB warm_sources CONFIGURE_DEPENDS grader/sandbox/warm/*.cpp grader/languages/*/warm/*.cpp)
add_library(warm MODULE ${warm_sources})
target_link_libraries(warm PRIVATE grader_options)
set_target_properties(warm PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY libexec/grader)
target_link_options(warm PRIVATE LINKER:--as-needed LINKER:-z,now)

# Loaded into every student's program. It is in C, so that it brings no other library with it.
file(GLOB home_sources CONFIGURE_DEPENDS grader/sandbox/home/*.c)
add_library(home MODULE ${home_sources})
target_link_libraries(home PRIVATE grader_options)
target_compile_definitions(home PRIVATE _GNU_SOURCE)
set_target_properties(home PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY libexec/grader C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
add_dependencies(grader_engine warden warm home)
grader_group_by_folder(grader_engine warden)

add_executable(grader grader/main.cpp)
target_link_libraries(grader PRIVATE grader_engine)
target_compile_definitions(grader PRIVATE GRADER_VERSION="${PROJECT_VERSION}")
set_target_properties(grader PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)

include(cmake/Checkers.cmake)
include(cmake/Install.cmake)
include(cmake/Sanitizers.cmake)

if(BUILD_TESTING)
  enable_testing()
  include(cmake/Tests.cmake)
endif()
