#include "grader/languages/python/environment.hpp"

#include <cstdlib>

#include "grader/base/disk.hpp"

namespace grader::languages {

PythonEnvironment find_python() {
    const char* chosen = std::getenv("GRADER_TOOL_PATH");
    const char* active = std::getenv("VIRTUAL_ENV");
    const std::string folders = chosen != nullptr   ? chosen
                                : active != nullptr ? active + std::string("/bin")
                                                    : "";
    for (const std::string& folder : split(folders, ':')) {
        std::error_code error;
        const fs::path root = fs::canonical(fs::path(folder) / "..", error);
        const Tool interpreter = tool_at(folder + "/python3");
        if (error || !interpreter || !fs::exists(root / "pyvenv.cfg", error)) {
            continue;
        }
        for (const auto& version : fs::directory_iterator(root / "lib", error)) {
            if (fs::is_directory(version.path() / "site-packages", error)) {
                return {interpreter, version.path() / "site-packages"};
            }
        }
    }
    return {find_tool("python3"), ""};
}

}  // namespace grader::languages
