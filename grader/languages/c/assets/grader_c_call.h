/* What a C function's entry needs of grader_c_call.c. It follows the student's code, so it
   includes nothing, keeps to C89 with GNU's keywords, and starts every name with `grader`. */
#ifndef GRADER_C_CALL_H
#define GRADER_C_CALL_H

enum grader_kind {
    grader_other,
    grader_void,
    grader_bool,
    grader_char,
    grader_signed,
    grader_unsigned,
    grader_real,
    grader_pointer = 8 /* Added to the kind of what is pointed to. */
};

/* A type is passed as one number, which holds its kind and its size. */
#define GRADER_CODE(kind, type) ((kind) + 16 * (int)sizeof(type))

/* clang-format off */
#define GRADER_CASES(kind, type)                          \
    type: GRADER_CODE(kind, type),                        \
    type*: GRADER_CODE((kind) + grader_pointer, type),    \
    const type*: GRADER_CODE((kind) + grader_pointer, type)

#define GRADER_TYPE_OF(value) (__extension__ _Generic((value), \
    GRADER_CASES(grader_bool, _Bool),                     \
    GRADER_CASES(grader_char, char),                      \
    GRADER_CASES(grader_signed, signed char),             \
    GRADER_CASES(grader_signed, short),                   \
    GRADER_CASES(grader_signed, int),                     \
    GRADER_CASES(grader_signed, long),                    \
    GRADER_CASES(grader_signed, long long),               \
    GRADER_CASES(grader_unsigned, unsigned char),         \
    GRADER_CASES(grader_unsigned, unsigned short),        \
    GRADER_CASES(grader_unsigned, unsigned),              \
    GRADER_CASES(grader_unsigned, unsigned long),         \
    GRADER_CASES(grader_unsigned, unsigned long long),    \
    GRADER_CASES(grader_real, float),                     \
    GRADER_CASES(grader_real, double),                    \
    GRADER_CASES(grader_real, long double),               \
    default: grader_other))
/* clang-format on */

#define GRADER_IS_VOID(call) __builtin_types_compatible_p(__typeof__(call), void)

/* The next value of the call, held in that type. Null if it, or an earlier one, does not fit. */
void* grader_read(int grader_type);
/* Moves from the arguments to the globals. */
void grader_skip_word(void);
int grader_all_fit(void);
void grader_reply(int grader_type, const void* grader_value);

/* Written for each function, from c_entry.txt. */
void grader_make_call(void);

#endif
