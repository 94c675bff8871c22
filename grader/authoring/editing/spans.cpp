#include "grader/authoring/editing/spans.hpp"

#include <re2/re2.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>

namespace grader::authoring {
namespace {

/// yaml-cpp says where each value starts; its end is worked out here.
class SpanReader : public YAML::EventHandler {
public:
    explicit SpanReader(const std::string& text) : text_(text) {}

    Span root;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        static const RE2 colon(R"([ \t]*:)");
        static const RE2 spelled(R"([ \t]*(?:&\S+[ \t]*)?(?:(?:null|Null|NULL)\b|~))");
        auto at = static_cast<std::size_t>(mark.pos);
        if (!open_.empty() && open_.back().keys.size() > open_.back().items.size()) {
            at = past(colon, open_.back().keys.back().end);  // The mark is at the next value.
        }
        add({.start = at, .content = at, .end = past(spelled, at), .anchor = anchor});
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        static const RE2 name(R"(\*[^\s,\[\]{}]+)");
        Span span = begun(Span::Kind::alias, mark, anchor);
        span.end = past(name, span.content);
        add(std::move(span));
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        static const RE2 quoted(R"re((?s)"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')re");
        static const RE2 header(R"([|>].*)");
        Span span = begun(Span::Kind::scalar, mark, anchor);
        span.text = value;
        span.end = past(quoted, span.content);
        if (span.end == span.content) {
            // Without quotes, only white space differs between a value and how it is written.
            span.end = past(header, span.content);
            for (const char letter : value) {
                if (letter != ' ' && letter != '\n' && letter != '\t') {
                    span.end = std::min(text_.find(letter, span.end), text_.size() - 1) + 1;
                }
            }
        }
        add(std::move(span));
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open(begun(Span::Kind::list, mark, anchor), style);
    }
    void OnSequenceEnd() override { close('['); }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open(begun(Span::Kind::map, mark, anchor), style);
    }
    void OnMapEnd() override { close('{'); }

private:
    std::size_t past(const RE2& pattern, std::size_t at) const {
        at = std::min(at, text_.size());
        re2::StringPiece rest(text_.data() + at, text_.size() - at);
        RE2::Consume(&rest, pattern);
        return text_.size() - rest.size();
    }

    Span begun(Span::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) const {
        static const RE2 properties(R"((?:[&!][^\s,\[\]{}]*(?:\s|#.*)*)*)");
        const auto start = static_cast<std::size_t>(mark.pos);
        return {.kind = kind, .start = start, .content = past(properties, start), .anchor = anchor};
    }

    void open(Span span, YAML::EmitterStyle::value style) {
        span.flow = style == YAML::EmitterStyle::Flow;
        open_.push_back(std::move(span));
    }

    void close(char bracket) {
        static const RE2 closing(R"((?:[\s,]|#.*)*[\]}])");
        Span span = std::move(open_.back());
        open_.pop_back();
        span.end = span.items.empty() ? span.content + 1 : span.items.back().end;
        // A pair in a list, as in `[send: 2]`, has no brackets of its own.
        if (span.flow && text_[span.content] == bracket) {
            span.end = past(closing, span.end);
        }
        add(std::move(span));
    }

    void add(Span span) {
        if (open_.empty()) {
            root = std::move(span);
            return;
        }
        Span& parent = open_.back();
        const bool is_key =
            parent.kind == Span::Kind::map && parent.keys.size() == parent.items.size();
        (is_key ? parent.keys : parent.items).push_back(std::move(span));
    }

    const std::string& text_;
    std::vector<Span> open_;
};

/// Blanks out the scalars, in which a `#` starts no comment. The first line of a block is no part
/// of its text.
void blank_scalars(std::string& text, const Span& span) {
    if (span.kind == Span::Kind::scalar && span.content < span.end) {
        const bool block = text[span.content] == '|' || text[span.content] == '>';
        for (std::size_t at = block ? text.find('\n', span.content) : span.content; at < span.end;
             ++at) {
            text[at] = text[at] == '#' ? '_' : text[at];
        }
    }
    for (const auto* group : {&span.keys, &span.items}) {
        for (const Span& inner : *group) {
            blank_scalars(text, inner);
        }
    }
}

}  // namespace

Span spans_of(const std::string& text) {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    SpanReader reader(text);
    parser.HandleNextDocument(reader);
    return std::move(reader.root);
}

std::vector<std::string> comments_in(const std::string& text, const Span& root, std::size_t from,
                                     std::size_t to) {
    std::string blanked = text;
    blank_scalars(blanked, root);
    std::vector<std::string> comments;
    for (std::size_t at = blanked.find('#', from); at < to; at = blanked.find('#', at)) {
        const std::size_t end = text.find('\n', at);
        comments.push_back(text.substr(at, end - at));
        at = end;
    }
    return comments;
}

}  // namespace grader::authoring
