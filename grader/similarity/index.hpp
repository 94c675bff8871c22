#pragma once

#include <span>
#include <string>
#include <vector>

#include "grader/similarity/fingerprints.hpp"

namespace grader::similarity {

struct Document {
    std::string language;
    Prints prints;
};

struct Scored {
    std::uint32_t a = 0;  ///< The lower number.
    std::uint32_t b = 0;
    double score = 0;

    bool operator==(const Scored&) const = default;
};

/// Weighs each print by how few documents hold it, and finds the documents that share rare ones.
class Index {
public:
    /// The prints in `given`, from starter code, weigh nothing.
    Index(std::vector<Document> documents, Prints given);

    /// From 0 to 1.
    double score(std::size_t a, std::size_t b) const;

    /// Whether the document shares the print with some others, but not with most.
    bool is_unusual(std::size_t document, Print print) const;

    /// The closest partners of each of the first `count` documents, highest score first. The work
    /// for one document is bounded, whatever the size of the class.
    std::vector<Scored> closest(std::size_t count, std::size_t per_document,
                                double min_score) const;

private:
    struct Held {
        std::uint32_t group;  ///< Which of `prints_`.
        float weight;
    };

    void group_holders(const std::vector<Document>& documents);
    void weigh(const std::vector<Document>& documents, const Prints& given);
    std::span<const std::uint32_t> holders_of(std::size_t group) const;
    std::vector<std::uint32_t> candidates(std::uint32_t document, std::size_t wanted) const;

    Prints prints_;                       ///< Every print that some document holds.
    std::vector<std::uint32_t> starts_;   ///< Where each print's run of `holders_` starts.
    std::vector<std::uint32_t> holders_;  ///< Documents' numbers, rising within a run.
    /// For each document, those that weigh something and that another document has too.
    std::vector<std::vector<Held>> held_;
    std::vector<double> totals_;  ///< For each document, the weight of all its prints.
    std::vector<double> sizes_;   ///< The same before rarity is counted.
};

}  // namespace grader::similarity
