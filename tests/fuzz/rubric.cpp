#include <sys/mman.h>

#include "grader/base/descriptor.hpp"
#include "grader/rubric/load.hpp"
#include "tests/fuzz/target.hpp"

void grader::fuzz::try_input(std::string_view input) {
    const Descriptor file(::memfd_create("rubric", MFD_CLOEXEC));
    insist(::write(file.get(), input.data(), input.size()) >= 0, "the rubric can be written");
    const auto loaded = rubric::load("/proc/self/fd/" + std::to_string(file.get()));
    insist(!loaded->criteria.empty(), "a rubric that loads has a criterion");
}
