// Makes and uses a program's objects, as grader/languages/call/objects.hpp says. class_tables.cpp
// writes a table for each class. Every type compiles here: one that is not known is unfit when run.
#pragma once
#pragma GCC system_header

#include <cxxabi.h>
#include <grader_call.h>

#include <iostream>
#include <new>
#include <sstream>
#include <stdexcept>
#include <typeinfo>

namespace grader_objects {

using grader_call::Unfit;
using grader_call::Words;
using grader_call::written;
typedef std::string Text;
typedef Text (*Action)(void* self, Words& words);

// Under other names, and built-ins below, since <unistd.h> and <cstring> declare many that a
// program may use for its own.
extern "C" long grader_read(int, void*, unsigned long) __asm__("read");
extern "C" long grader_write(int, const void*, unsigned long) __asm__("write");
extern "C" int grader_pipe(int*) __asm__("pipe");

struct Member {
    const char* letters;  ///< As in the reply to `classes`; `f` is a field.
    const char* name;
    const char* parameters;  ///< Their names, as a list on the wire.
    int count;
    Action run;
    Action set;
};

struct Parent {
    const std::type_info* pointer;
    void* (*cast)(void*);
};

struct Class {
    const char* name;
    const std::type_info* pointer;  ///< Of a pointer to it, which an incomplete type has too.
    const std::type_info* type;
    const Parent* parents;  ///< Each list ends with an empty entry.
    const Member* members;
};

struct Object {
    void* address;
    const Class* type;
};

struct Constant {
    const std::type_info* type;
    const char* name;
    long value;
};

template <typename Item>
std::vector<Item>& all() {
    static std::vector<Item>* const items = new std::vector<Item>;
    return *items;
}

template <typename Item>
int add(Item item) {
    all<Item>().push_back(item);
    return 0;
}

inline const Class* class_with(const std::type_info& type) {
    for (const Class* one : all<const Class*>()) {
        if (one->type != nullptr && (*one->pointer == type || *one->type == type)) {
            return one;
        }
    }
    return nullptr;
}

/// An object as its own class, and then as each of its ancestors.
inline void views_of(Object object, std::vector<Object>& views) {
    views.push_back(object);
    for (const Parent* parent = object.type->parents; parent->cast != nullptr; ++parent) {
        if (const Class* type = class_with(*parent->pointer)) {
            views_of({parent->cast(object.address), type}, views);
        }
    }
}

inline std::vector<Object> views_of(Object object) {
    std::vector<Object> views;
    views_of(object, views);
    return views;
}

inline Text text_of(Words& words, const char* kind) {
    Words digits("s" + words.next_of(kind) + " ");
    Text text;
    grader_call::read(digits, text);
    return text;
}

inline Object object_in(Words& words) {
    return all<Object>().at(std::atoi(text_of(words, "o").c_str()));
}

inline void* address_as(Words& words, const std::type_info& pointer) {
    for (const Object& view : views_of(object_in(words))) {
        if (*view.type->pointer == pointer) {
            return view.address;
        }
    }
    throw Unfit();
}

inline Text opaque(const Text& text = "a value of another type") {
    return "o" + written(text).substr(1);
}

inline Text handle(const void* address, const Class* type) {
    if (type == nullptr) {
        return opaque();
    }
    std::size_t place = 0;
    std::vector<Object>& held = all<Object>();
    while (place < held.size() && (held[place].address != address || held[place].type != type)) {
        ++place;
    }
    if (place == held.size()) {
        held.push_back({const_cast<void*>(address), type});
    }
    return opaque(std::to_string(place) + " " + type->name);
}

/// A pointer may never have been set.
inline bool is_readable(const void* address) {
    static int ends[2];
    static const int failed = grader_pipe(ends);
    char byte = 0;
    return failed == 0 && grader_write(ends[1], address, 1) == 1 &&
           grader_read(ends[0], &byte, 1) == 1;
}

/// Of several overloads, the one with the highest rank that compiles is chosen.
template <int Level>
struct Rank : Rank<Level - 1> {};
template <>
struct Rank<0> {};

template <bool Holds, typename Type = Text>
using If = typename std::enable_if<Holds, Type>::type;

template <typename Type>
Text out(const Type& value);

template <typename Type>
Text out(const Type&, Rank<0>) {
    return handle(nullptr, nullptr);
}
template <typename Type, int = sizeof(Type)>
If<std::is_class<Type>::value> out(const Type& value, Rank<1>) {
    return handle(__builtin_addressof(value), class_with(typeid(Type)));
}
template <typename Type, int = sizeof(Type)>
If<std::is_polymorphic<Type>::value> out(const Type& value, Rank<2>) {
    const Type* address = __builtin_addressof(value);
    return is_readable(*reinterpret_cast<void* const*>(address))
               ? handle(dynamic_cast<const void*>(address), class_with(typeid(value)))
               : opaque();
}
template <typename Type>
If<std::is_class<Type>::value> out(Type* const& pointer, Rank<3>) {
    return pointer == nullptr ? "n " : is_readable(pointer) ? out(*pointer) : opaque();
}
template <typename Type, typename = typename Type::element_type>
auto out(const Type& pointer, Rank<3>) -> decltype(pointer.get(), Text()) {
    return out(pointer.get());
}
template <typename Type>
auto out(const Type& maybe, Rank<3>) -> decltype(maybe.has_value(), *maybe, Text()) {
    return maybe.has_value() ? out(*maybe) : "n ";
}
template <typename First, typename Second>
Text out(const std::pair<First, Second>& pair, Rank<3>) {
    return "l2 " + out(pair.first) + out(pair.second);
}
template <typename Type>
Text items_out(const char* kind, const Type& items) {
    Text words;
    int count = 0;
    for (const auto& item : items) {
        words += out(item);
        ++count;
    }
    return kind + std::to_string(count) + " " + words;
}
template <typename Type, typename = typename Type::allocator_type>
auto out(const Type& items, Rank<4>) -> decltype(items.begin(), Text()) {
    return items_out("l", items);
}
template <typename Type, typename = typename Type::container_type>
Text out(const Type& stack, Rank<4>) {
    return out(stack.c);
}
template <typename Type, std::size_t Room>
If<(Room <= 1000)> out(const Type (&items)[Room], Rank<4>) {
    return items_out("t", items);
}
template <typename Type, typename = typename Type::mapped_type>
Text out(const Type& items, Rank<5>) {
    return items_out("m", items);
}
template <typename Type>
If<std::is_enum<Type>::value> out(const Type& value, Rank<6>) {
    for (const Constant& constant : all<Constant>()) {
        if (*constant.type == typeid(Type) && constant.value == static_cast<long>(value)) {
            return written(constant.name);
        }
    }
    return opaque();
}
template <typename Type>
If<std::is_arithmetic<Type>::value || std::is_same<Type, Text>::value> out(const Type& value,
                                                                           Rank<6>) {
    return written(value);
}
template <typename Type>
If<!std::is_class<Type>::value && std::is_convertible<Type, const char*>::value> out(
    const Type& value, Rank<6>) {
    const char* text = value;
    return text == nullptr || is_readable(text) ? written(text) : opaque();
}

template <typename Type>
Text out(const Type& value) {
    return out(value, Rank<6>());
}

/// Where a parameter's value is kept. An object of the program's is never copied to get here.
template <typename Type, typename = void>
struct Slot {
    explicit Slot(Words& words) : value(static_cast<Type*>(address_as(words, typeid(Type*)))) {}
    Type& get() { return *value; }
    Type* value;
};

/// A value that lasts, since the program may keep a pointer to it.
template <typename Type>
struct Kept {
    Type& get() { return *value; }
    Type* value = new Type();
};

template <typename Type>
struct Slot<Type, If<std::is_arithmetic<Type>::value || std::is_same<Type, Text>::value, void>>
    : Kept<Type> {
    explicit Slot(Words& words) { grader_call::read(words, this->get()); }
};

template <typename Type>
struct Slot<Type, If<std::is_enum<Type>::value, void>> : Kept<Type> {
    explicit Slot(Words& words) {
        const Text name = text_of(words, "s");
        for (const Constant& constant : all<Constant>()) {
            if (*constant.type == typeid(Type) &&
                __builtin_strcasecmp(constant.name, name.c_str()) == 0) {
                this->get() = static_cast<Type>(constant.value);
                return;
            }
        }
        throw Unfit();
    }
};

template <typename Type>
struct Slot<Type*> : Kept<Type*> {
    typedef typename std::remove_const<Type>::type Plain;
    explicit Slot(Words& words) {
        if (words.next_kind() == 'n') {
            words.next();
        } else if (std::is_same<Plain, char>::value) {
            this->get() = (Type*)__builtin_strdup(text_of(words, "s").c_str());
        } else {
            this->get() = (Type*)address_as(words, typeid(Plain*));
        }
    }
};

template <typename Type>
struct Slot<Type, decltype(void(sizeof(typename Type::deleter_type)))> : Kept<Type> {
    explicit Slot(Words& words) { this->get().reset(Slot<typename Type::pointer>(words).get()); }
};

template <typename Type>
struct Slot<Type, decltype(void(std::declval<Type>().use_count()),
                           void(std::declval<Type>().get()))> : Kept<Type> {
    typedef typename Type::element_type* Pointer;
    explicit Slot(Words& words) {
        this->get().reset(Slot<Pointer>(words).get(), [](Pointer) {});
    }
};

/// A copy if the type allows one, and otherwise the value itself.
template <typename Type>
using Given =
    typename std::conditional<std::is_copy_constructible<Type>::value, Type&, Type&&>::type;

template <typename Item>
struct Slot<std::vector<Item>> : Kept<std::vector<Item>> {
    explicit Slot(Words& words) {
        for (int left = std::stoi(words.next_of("lt")); left > 0; --left) {
            this->get().push_back(static_cast<Given<Item>>(Slot<Item>(words).get()));
        }
    }
};

template <typename Function>
struct Argument;

template <typename Type>
struct Argument<void(Type)> : Slot<typename std::decay<Type>::type> {
    typedef typename std::decay<Type>::type Plain;
    explicit Argument(Words& words) : Slot<Plain>(words) {}
    template <typename Same = Type>
    If<std::is_reference<Same>::value, Same> given() {
        return static_cast<Same>(this->get());
    }
    template <typename Same = Type>
    If<!std::is_reference<Same>::value, Given<Same>> given() {
        return static_cast<Given<Same>>(this->get());
    }
    Text left() { return out(this->get()); }
};

/// `result, call()` keeps the value; after a `void` function it is the ordinary comma.
struct Result {
    template <typename Type>
    void operator,(Type& value) {
        words = out(value);
    }
    template <typename Type>
    If<!std::is_reference<Type>::value, void> operator,(Type&& value) {
        words = out(*new Type(static_cast<Type&&>(value)));
    }
    Text words = "n ";
};

/// Its memory is filled first, so that a field that is never set reads the same on every run.
template <typename Type, typename... Arguments>
auto make(Rank<1>, Arguments&&... arguments)
    -> decltype(::new Type(static_cast<Arguments&&>(arguments)...), Text()) {
    void* memory = __builtin_memset(::operator new(sizeof(Type)), 0x55, sizeof(Type));
    return out(*::new (memory) Type(static_cast<Arguments&&>(arguments)...));
}
template <typename Type, typename... Arguments>
Text make(Rank<0>, Arguments&&...) {
    throw Unfit();
}

template <typename Type>
If<!std::is_const<Type>::value && (std::is_scalar<Type>::value || std::is_same<Type, Text>::value)>
assign(Type& field, Words& words, Rank<1>) {
    field = Slot<Type>(words).get();
    return "n ";
}
template <typename Item>
If<std::is_copy_constructible<Item>::value> assign(std::vector<Item>& field, Words& words,
                                                   Rank<1>) {
    field.swap(Slot<std::vector<Item>>(words).get());
    return "n ";
}
template <typename Type>
Text assign(Type&, Words&, Rank<0>) {
    throw Unfit();
}

inline Text list_of(const char* kind, const std::vector<Text>& items) {
    Text words = kind + std::to_string(items.size()) + " ";
    for (const Text& item : items) {
        words += item;
    }
    return words;
}

inline Text described(const Class* type) {
    std::vector<Text> ancestors;
    std::vector<Text> members;
    for (const Object& view : views_of({nullptr, type})) {
        if (view.type != type) {
            ancestors.push_back(written(view.type->name));
        }
        for (const Member* one = view.type->members; one->run != nullptr; ++one) {
            if (one->letters[0] == 'm' || (one->letters[0] == 'c' && view.type == type)) {
                members.push_back("l5 " + written(one->letters) + written(one->name) +
                                  one->parameters + written(one->count) + written(one->count));
            }
        }
    }
    return "l3 " + written(type->name) + list_of("l", ancestors) + list_of("l", members);
}

/// A class is an object with no address. Each file has its own table of plain functions.
inline std::vector<Object> target_in(Words& words) {
    if (words.next_kind() == 'o') {
        return views_of(object_in(words));
    }
    const Text name = text_of(words, "s");
    std::vector<Object> views;
    for (const Class* type : all<const Class*>()) {
        if (name == type->name) {
            views_of({nullptr, type}, views);
        }
    }
    return views;
}

inline Text obey(Words words) {
    const int count = std::stoi(words.next_of("l")) - 3;
    const Text verb = text_of(words, "s");
    std::vector<Text> items;
    if (verb == "classes") {
        for (const Class* type : all<const Class*>()) {
            items.push_back(described(type));
        }
        return "l2 " + list_of("l", items) + "s ";
    }
    const std::vector<Object> views = target_in(words);
    const Text name = verb == "fields" ? "" : text_of(words, "s");
    for (const Object& view : views) {
        for (const Member* one = view.type->members; one->run != nullptr; ++one) {
            const bool is_field = one->letters[0] == 'f';
            const bool is_static = __builtin_strchr(one->letters, 's') != nullptr;
            Words rest = words;
            try {
                if (verb == "fields" && is_field && is_static == (view.address == nullptr)) {
                    items.push_back("t2 " + written(one->name) + one->run(view.address, rest));
                } else if (verb == "set" && name == one->name && one->set != nullptr) {
                    return "l1 " + one->set(view.address, rest);
                } else if ((verb == "call" || verb == "make") && !is_field && name == one->name &&
                           count == one->count &&
                           (verb == "call" || view.type == views.front().type)) {
                    return "l" + std::to_string(count + 1) + " " + one->run(view.address, rest);
                }
            } catch (const Unfit&) {
                continue;
            }
        }
    }
    return verb == "fields" ? "l1 " + list_of("m", items) : throw Unfit();
}

/// The reply for the exception that is being handled.
inline Text raised() {
    const char* type = abi::__cxa_demangle(abi::__cxa_current_exception_type()->name(), 0, 0, 0);
    const Text name = type != nullptr ? type : "exception";
    std::vector<Text> types{written(name.substr(name.rfind(':') + 1))};
    Text what = "thrown and never caught";
    try {
        throw;
    } catch (const std::exception& error) {
        what = error.what();
#define GRADER_IF_IT_IS(kind)                              \
    if (dynamic_cast<const std::kind*>(&error) != nullptr) \
    types.push_back(written(#kind))
        GRADER_IF_IT_IS(invalid_argument);
        GRADER_IF_IT_IS(out_of_range);
        GRADER_IF_IT_IS(logic_error);
        GRADER_IF_IT_IS(runtime_error);
        GRADER_IF_IT_IS(exception);
    } catch (const char* text) {
        what = text;
    } catch (const Text& text) {
        what = text;
    } catch (...) {
    }
    return "!l2 " + list_of("l", types) + written(name + ": " + what + "\n");
}

inline int serve() {
    static char line[1 << 13];
    for (long size = 0; (size = grader_read(0, line, sizeof line)) > 0;) {
        Text reply;
        try {
            reply = "=" + obey(Words(Text(line, size)));
        } catch (const Unfit&) {
            reply = "?l1 " + written("its parameters have other types");
        } catch (...) {
            reply = raised();
        }
        std::cout.flush();
        std::fflush(stdout);
        grader_call::send(reply);
    }
    std::_Exit(0);
}

}  // namespace grader_objects
