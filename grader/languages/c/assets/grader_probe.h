/* Reads and sets the variables of a C or C++ program. See grader/program/probe/signals.hpp for
   orders and events. It includes nothing, so that it cannot clash with the student's names or hide
   a missing header. */
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
int grader_open(const char*, int, ...) __asm__("open");
long grader_read(int, void*, unsigned long) __asm__("read");
long grader_pread(int, void*, unsigned long, long) __asm__("pread");
int grader_print(int, const char*, ...) __asm__("dprintf");
int grader_flush(void*) __asm__("fflush");
long grader_number(const char*) __asm__("atol");
void grader_quit(int) __asm__("_exit");
#ifdef __cplusplus
}
#endif

enum { grader_most_events = 4000, grader_room = 8192, grader_most_parts = 32 };

static struct {
    int file, parts, holding, was_set, events;
    char order[grader_room], seen[grader_room], last[grader_room], text[grader_room];
    const char* part[grader_most_parts];
} grader_probe;

static __inline__ void grader_read_order(void) {
    long at, size;
    if (!grader_probe.file) {
        grader_probe.file = grader_open("../grader-order", 0);
    }
    size = grader_pread(grader_probe.file, grader_probe.order, grader_room - 1, 0);
    grader_probe.order[size < 0 ? 0 : size] = 0;
    grader_probe.part[0] = grader_probe.order;
    grader_probe.parts = 1;
    for (at = 0; at < size && grader_probe.parts < grader_most_parts; ++at) {
        if (grader_probe.order[at] == ' ') {
            grader_probe.order[at] = 0;
            grader_probe.part[grader_probe.parts] = grader_probe.order + at + 1;
            grader_probe.parts += at + 1 < size;
        }
    }
}

/* The text of one of the order's words. It lasts until the next is asked for. */
static __inline__ const char* grader_text_of(int part) {
    const char* word = grader_probe.part[part];
    char* end = grader_probe.text;
    if (*word++ != 's') {
        return word;
    }
    for (; *word; word += 2) {
        *end++ = (char)((word[0] % 16 + word[0] / 64 * 9) * 16 + word[1] % 16 + word[1] / 64 * 9);
    }
    *end = 0;
    return grader_probe.text;
}

/* Tells the grader of an event, whose values are those that have been added since the last. */
static __inline__ void grader_tell(char kind) {
    int count = 0;
    const char* at;
    for (at = grader_probe.seen; *at; ++at) {
        count += *at == ' ';
    }
    if (++grader_probe.events <= grader_most_events) {
        grader_print(3, "%cl%d %s\n", kind, count, grader_probe.seen);
    }
    grader_probe.seen[0] = 0;
}

static __inline__ void grader_add_text(const char* kind, const char* text) {
    char* end = grader_probe.seen + __builtin_strlen(grader_probe.seen);
    const char* const limit = end + 200;
    for (*end++ = *kind; *text && end < limit; ++text) {
        end += __builtin_snprintf(end, 3, *kind == 's' ? "%02x" : "%c", *text & 255);
    }
    __builtin_strcpy(end, " ");
}

static __inline__ void grader_add_number(const char* type, long number) {
    char text[32];
    __builtin_snprintf(text, sizeof text, "%ld", number);
    grader_add_text(type, text);
}

/* Reports the added values if they have changed. True if the caller is to set them. */
static __inline__ int grader_end_look(void) {
    int set, once, part;
    char mode;
    const int first = !grader_probe.last[0];
    grader_read_order();
    mode = grader_probe.order[0];
    grader_probe.holding =
        mode == 'a' && (grader_probe.holding ||
                        (!first && __builtin_strcmp(grader_probe.last, grader_probe.seen)));
    once = first || (mode == 's' && !grader_probe.was_set);
    grader_probe.was_set = mode == 's';
    set = grader_probe.parts > 2 && (mode == 'h' || mode == 'c' || grader_probe.holding || once);
    if (set) {
        grader_probe.seen[0] = 0;
        for (part = 2; part < grader_probe.parts; ++part) {
            grader_add_text(grader_probe.part[part], grader_text_of(part));
        }
    }
    if (__builtin_strcmp(grader_probe.last, grader_probe.seen)) {
        __builtin_strcpy(grader_probe.last, grader_probe.seen);
        grader_tell('v');
    }
    grader_probe.seen[0] = 0;
    return set;
}

/* In a run that is for calls: waits until the grader asks for the next. */
static __inline__ int grader_Asked(void) {
    char line[64];
    grader_read_order();
    if (grader_probe.order[0] != 'c') {
        return 0;
    }
    grader_flush(0);
    if (grader_read(0, line, sizeof line) <= 0) {
        grader_quit(0);
    }
    grader_probe.last[0] = 0;
    grader_probe.events = 0;
    return 1;
}

#define grader_Wants(name) (!__builtin_strcmp(grader_text_of(1), name))
#define grader_Entered(name) (grader_add_text("s", name), grader_tell('e'))
#define grader_wanted(slot) grader_text_of((slot) + 2)

#ifdef __cplusplus

/* Of the overloads that fit a value, that of the highest rank is taken. This is C++11, since the
   rubric may choose the standard. */
template <int rank>
struct grader_rank : grader_rank<rank - 1> {};
template <>
struct grader_rank<0> {};

template <typename Type>
auto grader_add_as(const Type& value, grader_rank<3>) -> decltype(void(value.c_str())) {
    grader_add_text("s", value.c_str());
}

template <typename Type>
auto grader_add_as(const Type& value, grader_rank<2>) -> decltype(grader_add_text("s", value)) {
    grader_add_text("s", value);
}

template <typename Type>
auto grader_add_as(const Type& value, grader_rank<1>) -> decltype(void(static_cast<long>(value))) {
    const bool whole = !__is_same(Type, char) && !__is_enum(Type);
    grader_add_number(__is_same(Type, bool) ? "b" : (whole ? "i" : "s"), static_cast<long>(value));
}

template <typename Type>
void grader_add_as(const Type&, grader_rank<0>) {
    grader_add_text("s", "object");
}

template <typename Type>
int grader_add(const Type& value) {
    grader_add_as(value, grader_rank<3>());
    return 0;
}

template <typename... Types>
bool grader_Look(const Types&... values) {
    const int in_order[] = {0, grader_add(values)...};
    (void)in_order;
    return grader_end_look();
}

template <typename Type>
auto grader_value_as(int slot, const Type& old, grader_rank<2>)
    -> decltype(void(old.c_str()), Type(old)) {
    return grader_wanted(slot);
}

template <typename Type>
auto grader_value_as(int slot, const Type& old, grader_rank<1>)
    -> decltype(void(static_cast<long>(old)), Type(old)) {
    return static_cast<Type>(grader_number(grader_wanted(slot)));
}

template <typename Type>
Type grader_value_as(int, const Type& old, grader_rank<0>) {
    return old;
}

/* A pointer cannot be set to what the program compares it with, so it is played unprobed. */
template <typename Type>
Type* grader_Value(int slot, Type* const& old) = delete;

template <typename Type>
Type grader_Value(int slot, const Type& old) {
    return grader_value_as(slot, old, grader_rank<2>());
}

template <typename Type>
Type grader_Gives(const char* name, Type value) {
    grader_add_text("s", name);
    grader_add(value);
    grader_tell('r');
    return value;
}

#else

static __inline__ int grader_look_at(const long* values, unsigned long count) {
    while (count--) {
        grader_add_number("i", *values++);
    }
    return grader_end_look();
}

static __inline__ long grader_Gives(const char* name, long value) {
    grader_add_text("s", name);
    grader_add_number("i", value);
    grader_tell('r');
    return value;
}

#define grader_Look(...) \
    grader_look_at((const long[]){__VA_ARGS__}, sizeof((long[]){__VA_ARGS__}) / sizeof(long))
#define grader_Value(slot, old) grader_number(grader_wanted(slot))

#endif
