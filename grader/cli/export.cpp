#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/class_summary.hpp"
#include "grader/cli/commands.hpp"
#include "grader/gradebook/formats.hpp"
#include "grader/intake/table.hpp"

namespace grader::cli {
namespace {

/// How to settle it on the command line.
std::string export_cure(const intake::Warning& warning) {
    using enum intake::Warning::Kind;
    switch (warning.kind) {
    case several_columns:
        return "Name one with --column.";
    case no_column:
        return "Add one, or name one with --column.";
    case no_maximum:
        return "Give one above 0 with --out-of.";
    case other_maximum:
        return "--scale converts them.";
    case scale:
        return "Mark again with grade bands of those names, as in --bands \"" +
               printable(warning.about.back()) + "=70%,...," + printable(warning.about.front()) +
               "=0\".";
    case group_numbers:
        return "Give it with --roster.";
    default:
        return "";
    }
}

std::string with_export_cure(const std::string& fact, const intake::Warning& warning) {
    return std::string(trim(fact + " " + export_cure(warning)));
}

class Export : public Command {
public:
    std::string name() const override { return "export"; }
    std::string summary() const override {
        return "Fill in a gradebook, or write a workbook, JUnit XML or Moodle's feedback zip";
    }

    std::vector<Argument> arguments() override {
        return {
            {"DIR", &folder_, "The results folder", true},
            {"-o,--output", &output_,
             "The file to write. Without --gradebook: .xlsx, .xml (JUnit) or .zip (Moodle "
             "feedback)",
             true, "OUT"},
            {"--gradebook", &gradebook_,
             "The platform's gradebook, or any CSV or .xlsx with names or ids", false, "FILE"},
            {"--column", &options_.column, "The column to fill, if there are several", false,
             "NAME"},
            {"--scale", &options_.scale, "Scale the marks to the column's maximum"},
            {"--out-of", &out_of_, "Scale the marks to this maximum", false, "N"},
        };
    }

    Exit run() override {
        if (!std::isnan(out_of_)) {
            options_.maximum = out_of_;
        }
        const store::Record record(folder_);
        std::error_code absent;
        if (fs::equivalent(output_, record.folder() / "marks.db", absent)) {
            throw InputError(output_ + ": this is the record of the marks; choose another name");
        }
        if (gradebook_.empty()) {
            write_by_extension(record);
        } else {
            fill_gradebook(record);
        }
        print_doubts(record);
        return Exit::done;
    }

private:
    std::string extension() const { return lower(fs::path(output_).extension().string()); }

    void fill_gradebook(const store::Record& record) const {
        const File book{gradebook_, intake::read_table_file(gradebook_)};
        const bool workbook = book.content.starts_with("PK\3\4");
        if (workbook ? extension() != ".xlsx" : extension() == ".xlsx" || extension() == ".zip") {
            throw InputError(fmt::format("{0}: a filled gradebook stays a {1} file; name it {1}",
                                         output_, workbook ? ".xlsx" : ".csv"));
        }
        try {
            const gradebook::Filled filled = gradebook::fill(book, record.summaries(), options_);
            deliver(filled, "mark", fmt::format("\"{}\" in {}", filled.column, output_));
        } catch (const intake::Refusal& refusal) {
            throw InputError(with_export_cure(refusal.what() + std::string("."), refusal.warning));
        }
    }

    void write_by_extension(const store::Record& record) const {
        if (!options_.column.empty() || options_.scale || options_.maximum) {
            throw InputError("grader: --column, --scale and --out-of need --gradebook FILE");
        }
        if (extension() == ".zip") {
            deliver(gradebook::moodle_feedback_zip(record), "feedback page", output_);
        } else if (extension() == ".xlsx" || extension() == ".xml") {
            write_file(output_, extension() == ".xml" ? gradebook::junit_xml(record)
                                                      : gradebook::workbook(record));
            fmt::print("Wrote {}.\n", printable(output_));
        } else {
            throw InputError(output_ +
                             ": give --gradebook FILE to fill in, or end this name with "
                             ".xlsx, .xml (JUnit) or .zip (Moodle feedback)");
        }
    }

    void deliver(const gradebook::Filled& filled, std::string_view noun,
                 const std::string& place) const {
        write_file(output_, filled.bytes);
        Strings lines{fmt::format("Wrote {} to {}.",
                                  counted(static_cast<double>(filled.written), noun), place)};
        for (const intake::Warning& warning : filled.warnings) {
            using Kind = intake::Warning::Kind;  // These two are among the record's doubts.
            if (warning.kind != Kind::stale_decisions && warning.kind != Kind::outdated_marks) {
                lines.push_back(with_export_cure(warning.sentence(), warning));
            }
        }
        if (!filled.left_out.empty()) {
            lines.push_back(fmt::format("Left blank ({}):", filled.left_out.size()));
        }
        for (const gradebook::LeftOut& student : filled.left_out) {
            lines.push_back(fmt::format("  {}: {}", student.who, student.reason));
        }
        fmt::print("{}\n", printable(join(lines, "\n")));
    }

    std::string folder_;
    std::string output_;
    std::string gradebook_;
    gradebook::Options options_;
    double out_of_ = std::numeric_limits<double>::quiet_NaN();
};

}  // namespace

std::unique_ptr<Command> export_command() {
    return std::make_unique<Export>();
}

}  // namespace grader::cli
