# The build tree has the layout of an installation, so the program finds its data in one way.
set(data_folders rubrics reference rubrics/examples rubrics/schema)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/grader)
foreach(folder ${data_folders})
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/grader/${name}
       SYMBOLIC)
endforeach()

install(TARGETS grader DESTINATION bin)
install(TARGETS warden warm home DESTINATION libexec/grader)
install(DIRECTORY rubrics reference DESTINATION share/grader
        PATTERN __pycache__ EXCLUDE REGEX "/rubrics/(examples|schema)$" EXCLUDE)
install(DIRECTORY rubrics/examples rubrics/schema DESTINATION share/grader
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/grader)
install(FILES LICENSE README.md DESTINATION share/doc/grader)

# The program writes its own manual page and completion, from its commands' help.
function(grader_install_printed command name destination)
  set(file ${PROJECT_BINARY_DIR}/generated/${command}/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/${command})
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:grader>\" ${command}
                                OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${destination})
endfunction()
grader_install_printed(manual grader.1 share/man/man1)
grader_install_printed(completion grader share/bash-completion/completions)

set(CPACK_GENERATOR TGZ)
find_program(SHLIBDEPS_PROGRAM dpkg-shlibdeps)
if(SHLIBDEPS_PROGRAM)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The grader project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
  "Runs students' programs in a sandbox, judges each criterion of a YAML rubric,
and writes marks and feedback. It holds the model answers of its bundled
rubrics, so do not install it where students who are set those can read it.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "bubblewrap (>= 0.7), python3")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, g++, default-jdk-headless, mono-mcs, nodejs, swi-prolog-nox")
string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS
  ", python3-pytest, junit4, junit5, libassertj-core-java, pylint, pycodestyle, checkstyle, clang-tidy")
include(CPack)
