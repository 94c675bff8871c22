# The build tree has the layout of an installation, so the program finds its data in one way.
set(data_folders rubrics reference examples)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/grader)
foreach(folder ${data_folders})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/grader/${folder}
       SYMBOLIC)
endforeach()

install(TARGETS grader DESTINATION bin)
install(TARGETS warden DESTINATION libexec/grader)
install(DIRECTORY ${data_folders} DESTINATION share/grader PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs/ DESTINATION share/doc/grader)
install(FILES LICENSE README.md DESTINATION share/doc/grader)

set(CPACK_GENERATOR TGZ)
include(CPack)
