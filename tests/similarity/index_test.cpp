#include "grader/similarity/index.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

/// Each holds about 100 prints from a stock, of which the first are the most popular.
std::vector<similarity::Document> random_documents(std::size_t count) {
    std::mt19937 random(11);
    std::vector<similarity::Document> documents;
    for (std::size_t number = 0; number < count; ++number) {
        std::set<similarity::Print> prints;
        for (int draw = 0; draw < 120; ++draw) {
            const auto range = 2U << (random() % 16);
            prints.insert(random() % range * 4);
        }
        documents.push_back({"python", {prints.begin(), prints.end()}});
    }
    return documents;
}

}  // namespace

TEST_CASE("The bounded search finds what comparing all pairs finds", "[similarity]") {
    std::vector<similarity::Document> documents = random_documents(500);
    for (std::size_t copy = 0; copy < 20; ++copy) {
        similarity::Prints& prints = documents[499 - copy].prints;
        prints = documents[copy * 7].prints;
        std::erase_if(prints, [&](similarity::Print print) { return print / 4 % 7 == copy % 7; });
    }
    const similarity::Index index(documents, {});
    std::set<std::pair<std::size_t, std::size_t>> expected;
    for (std::size_t a = 0; a < documents.size(); ++a) {
        for (std::size_t b = a + 1; b < documents.size(); ++b) {
            if (index.score(a, b) >= 0.5) {
                expected.emplace(a, b);
            }
        }
    }
    std::set<std::pair<std::size_t, std::size_t>> found;
    for (const similarity::Scored& pair : index.closest(documents.size(), 20, 0.5)) {
        found.emplace(pair.a, pair.b);
    }
    CHECK(expected.size() == 20);
    CHECK(found == expected);
}

TEST_CASE("Everyone in a large ring is listed, in a bounded list", "[similarity]") {
    std::vector<similarity::Document> documents = random_documents(1500);
    std::fill_n(documents.begin() + 1, 59, documents.front());
    const auto pairs = similarity::Index(documents, {}).closest(documents.size(), 3, 0.5);
    std::set<std::size_t> listed;
    for (const similarity::Scored& pair : pairs) {
        listed.insert({pair.a, pair.b});
    }
    REQUIRE(listed.size() == 60);
    CHECK(*listed.rbegin() == 59);
    CHECK(pairs.size() <= 60 * 3);
}

}  // namespace grader::test
