// Reads calls and writes their results, in the words of grader/languages/call/value.hpp.
// It keeps to C++11, as a rubric may, and names nothing outside its own namespace.
#pragma once
#pragma GCC system_header

#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <vector>

namespace grader_call {

/// An argument cannot be held in its parameter's type.
struct Unfit {};

inline void send(const std::string& line) {
    static std::FILE* const channel = ::fdopen(3, "w");
    std::fputs((line + "\n").c_str(), channel);
    std::fflush(channel);
}

class Words {
public:
    Words() : file_(std::fopen("../grader/calls.txt", "r")) { send("ready"); }
    explicit Words(const std::string& line) : file_(nullptr), line_(line) {}

    /// Moves to the first argument of the next call.
    bool next_call() {
        line_.clear();
        at_ = 0;
        for (int letter = 0; (letter = std::fgetc(file_)) != EOF && letter != '\n';) {
            line_ += static_cast<char>(letter);
        }
        return !line_.empty() && !next().empty();
    }

    std::string next() {
        const std::size_t start = at_;
        at_ = line_.find(' ', start) + 1;
        return line_.substr(start, at_ - 1 - start);
    }

    char next_kind() const { return line_[at_]; }

    /// The rest of the next word, which must start with one of these letters.
    std::string next_of(const std::string& kinds) {
        const std::string word = next();
        if (kinds.find(word[0]) == std::string::npos) {
            throw Unfit();
        }
        return word.substr(1);
    }

private:
    std::FILE* file_;
    std::string line_;
    std::size_t at_ = 0;
};

inline void read(Words& words, std::string& text) {
    const std::string digits = words.next_of("s");
    text.clear();
    for (std::size_t at = 0; at < digits.size(); at += 2) {
        text += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
    }
}

inline void read(Words& words, char& letter) {
    std::string text;
    read(words, text);
    letter = text.size() == 1 ? text[0] : throw Unfit();
}

template <typename Number>
typename std::enable_if<std::is_arithmetic<Number>::value>::type read(Words& words, Number& value) {
    const bool whole = std::is_integral<Number>::value;
    const long double given = std::strtold(words.next_of(whole ? "ib" : "ir").c_str(), nullptr);
    value = static_cast<Number>(given);
    if (whole && value != given) {
        throw Unfit();
    }
}

template <typename Item>
void read(Words& words, std::vector<Item>& items) {
    items.clear();
    for (int left = std::stoi(words.next_of("lt")); left > 0; --left) {
        Item item = Item();
        read(words, item);
        items.push_back(item);
    }
}

template <typename Type>
struct Holder {
    explicit Holder(Words& words) { read(words, value); }
    Type& get() { return value; }
    Type value = Type();
};

template <typename Item>
struct Holder<Item*> {
    explicit Holder(Words& words) { read(words, items); }
    Item* get() { return &items[0]; }
    typedef typename std::remove_const<Item>::type Plain;
    typename std::conditional<std::is_same<Plain, char>::value, std::string,
                              std::vector<Plain>>::type items;
};

template <typename Function>
struct Parameter;

template <typename Type>
struct Parameter<void(Type)> {
    typedef grader_call::Holder<typename std::decay<Type>::type> Holder;
};

inline std::string written(const std::string& text) {
    std::string word = "s";
    for (const unsigned char letter : text) {
        word += "0123456789abcdef"[letter / 16];
        word += "0123456789abcdef"[letter % 16];
    }
    return word + " ";
}

inline std::string written(const char* text) {
    return text == nullptr ? "n " : written(std::string(text));
}

inline std::string written(char letter) {
    return written(std::string(1, letter));
}

template <typename Number>
typename std::enable_if<std::is_arithmetic<Number>::value, std::string>::type written(
    Number value) {
    if (std::is_integral<Number>::value) {
        return (std::is_same<Number, bool>::value ? "b" : "i") + std::to_string(+value) + " ";
    }
    char word[40];
    std::snprintf(word, sizeof word, "r%.*g ", sizeof value > sizeof(float) ? 15 : 7,
                  static_cast<double>(value));
    return word;
}

template <typename Item>
std::string written(const std::vector<Item>& items) {
    std::string words = "l" + std::to_string(items.size()) + " ";
    for (const Item& item : items) {
        words += written(item);
    }
    return words;
}

template <typename Type>
std::string left_in(const Holder<Type>& holder) {
    return written(holder.value);
}

template <typename Item>
std::string left_in(const Holder<Item*>& holder) {
    return written(holder.items);
}

inline std::string left_in(const Holder<char*>& holder) {
    return written(holder.items.c_str());
}

/// `result, call()` keeps the value; after a `void` function it is the ordinary comma.
class Result {
public:
    template <typename Type>
    void operator,(const Type& value) {
        words_ = written(value);
    }
    void send() const { grader_call::send("=" + words_); }

private:
    std::string words_ = "n ";
};

inline void send_unfit() {
    send("?" + written("its parameters have other types"));
}

}  // namespace grader_call
