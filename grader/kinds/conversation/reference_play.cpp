#include <fmt/core.h>

#include <mutex>

#include "grader/base/error.hpp"
#include "grader/check/reference_answers.hpp"
#include "grader/kinds/conversation/play.hpp"

namespace grader::check::conversation {
namespace {

using languages::Value;

Value row_of(const Strings& cells) {
    Value row{Value::Kind::tuple};
    for (const std::string& cell : cells) {
        row.items.push_back({Value::Kind::string, cell});
    }
    return row;
}

/// A table whose rows each start with what they are.
Value packed(const Played& played) {
    Value table{Value::Kind::list};
    table.items.push_back(row_of({"run", played.opening, played.asking_for, played.channel,
                                  std::to_string(static_cast<int>(played.ending))}));
    for (const Exchange& one : played.exchanges) {
        table.items.push_back(row_of({"exchange", one.input, one.value, one.typed, one.prompt,
                                      one.reply, one.said, std::to_string(one.step)}));
    }
    for (const auto& [input, value] : played.untyped) {
        table.items.push_back(row_of({"untyped", input, value}));
    }
    for (const File& file : played.files) {
        table.items.push_back(row_of({"file", file.path, file.content}));
    }
    return table;
}

Played unpacked(const Value& table) {
    Played played;
    for (const Value& row : table.items) {
        const auto cell = [&](std::size_t index) {
            if (index >= row.items.size()) {
                throw GraderFault(
                    "the rubric's `reference_answers` are damaged; get a fresh copy of it");
            }
            return row.items[index].text;
        };
        const auto count = [&](std::size_t index) {
            return static_cast<std::size_t>(parse_number(cell(index)).value_or(0));
        };
        if (cell(0) == "run") {
            played.opening = cell(1);
            played.asking_for = cell(2);
            played.channel = cell(3);
            played.ending = static_cast<Played::Ending>(count(4));
        } else if (cell(0) == "exchange") {
            played.exchanges.push_back(
                {cell(1), cell(2), cell(3), cell(4), cell(5), cell(6), count(7)});
        } else if (cell(0) == "untyped") {
            played.untyped.emplace_back(cell(1), cell(2));
        } else {
            played.files.push_back({cell(1), cell(2)});
        }
    }
    return played;
}

/// In a sandbox that no student's program uses.
Played played_by_reference(const Context& context, const Plan& plan) {
    sandbox::Sandbox apart(context.view());
    Answer reference = rubric_program(context, apart, context.references.front());
    const Played& played = play(reference, plan);
    if (played.mishap || !played.gaps.empty()) {
        throw GraderFault(
            fmt::format("the reference {} could not be played: {}", context.references.front().id,
                        played.mishap ? played.mishap->evidence.message : played.gaps.front()));
    }
    return played;
}

struct KeptPlay {
    std::mutex lock;
    std::optional<Played> played;
};

}  // namespace

ReferencePlay::ReferencePlay(const Context& context, const Plan& plan, const yaml::Value& where) {
    const std::string question = "conversation-" + plan.key();
    get_ = [&context, plan, question, kept = std::make_shared<KeptPlay>()]() -> const Played& {
        const std::scoped_lock lock(kept->lock);
        if (!kept->played) {
            const Value* stored = ReferenceAnswers::stored(context, question);
            kept->played =
                stored != nullptr ? unpacked(*stored) : played_by_reference(context, plan);
        }
        return *kept->played;
    };
    if (!ReferenceAnswers::need(context, question, [ask = get_] { return packed(ask()); })) {
        where.fault("this needs a model solution; name one under the top-level `reference`");
    }
}

}  // namespace grader::check::conversation
