# Script: writes OUTPUT, a C++ table of the files ASSETS under ROOT.
set(rows)
foreach(asset ${ASSETS})
  file(READ ${ROOT}/${asset} bytes HEX)
  file(SIZE ${ROOT}/${asset} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "{\"${asset}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"grader/base/assets.hpp\"
const grader::AssetTable& grader::all_assets() {
static const AssetTable table{\n${rows}};
return table;
}
")
