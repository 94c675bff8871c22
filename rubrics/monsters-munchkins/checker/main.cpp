// Judges the path that a program shows, by replaying it with reference/river/munchkins.hpp.
// It answers `searched` from the source, and `shown`, `real` and `no_repeats` from the output.

#include <fstream>
#include <iostream>
#include <sstream>

#include "rubrics/monsters-munchkins/checker/source.hpp"
#include "rubrics/monsters-munchkins/checker/verdict.hpp"

namespace {

std::string all_of(const std::istream& stream) {
    std::ostringstream text;
    text << stream.rdbuf();
    return text.str();
}

}  // namespace

int main() {
    const std::string source = all_of(std::ifstream("source.txt"));
    const int capacity = paths::capacity_in(source);
    const paths::Verdict verdict = paths::judge(paths::read_page(all_of(std::cin)), capacity);
    std::cout << "searched: " << paths::was_searched_for(source) << "\nshown: " << verdict.shown
              << "\nreal: " << verdict.real << "\nno_repeats: " << verdict.no_repeats << "\n";
    if (capacity == 3 && !verdict.path.empty()) {
        std::cout << "note: Your path was judged with a boat for 3, which your file sets as the "
                     "starter code does. The sheet's text says that it holds 2.\n";
    }
}
