find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS filesystem)
set(boost_libraries Boost::filesystem)
# Boost.Process was only headers until 1.86.
if(Boost_VERSION VERSION_GREATER_EQUAL 1.86)
  find_package(Boost REQUIRED CONFIG COMPONENTS process)
  list(APPEND boost_libraries Boost::process)
endif()
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
# The modules' names hold their version.
pkg_search_module(orcus REQUIRED liborcus-0.20 liborcus-0.18 liborcus-0.17)
string(REPLACE liborcus- "" orcus_series ${orcus_MODULE_NAME})
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET
  yaml-cpp tree-sitter re2 libarchive sqlite3 libxxhash cpp-httplib libcrypto libxml-2.0 icu-uc icu-i18n
  liborcus-${orcus_series} liborcus-spreadsheet-model-${orcus_series})
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)

add_library(grader_libraries INTERFACE)
target_link_libraries(grader_libraries INTERFACE
  Threads::Threads ${boost_libraries} fmt::fmt nlohmann_json::nlohmann_json CLI11::CLI11
  PkgConfig::libraries ${CSV_LIBRARY} ${XLSXWRITER_LIBRARY})

add_library(grader_options INTERFACE)
target_include_directories(grader_options INTERFACE ${PROJECT_SOURCE_DIR})
# Designated initialisers leave members at their defaults on purpose.
target_compile_options(grader_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
  # GCC 12 warns falsely inside std::string and std::optional when it optimises.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
  $<$<BOOL:${GRADER_WERROR}>:-Werror>)
