/* Functions of Microsoft's and Borland's libraries. GRADER_name turns each on, for a program that
   calls it and has none of its own. The work is done in runtime.c. */
#pragma GCC system_header

#include <stdio.h>
#include <string.h>
#include <time.h>

typedef int errno_t;

#ifdef __cplusplus
extern "C" {
#endif
int grader_scan(FILE* stream, const char* text, const char* format, ...);
int grader_print(char* target, size_t size, const char* format, ...);
int grader_copy(char* target, size_t size, const char* source, size_t most);
int grader_append(char* target, size_t size, const char* source);
char* grader_read_line(char* target, size_t size);
char* grader_change_case(char* text, int upper);
char* grader_reverse(char* text);
char* grader_digits(int value, char* target, int base);
int grader_compare(const char* first, const char* second);
char* grader_token(char* text, const char* separators, char** rest);
void grader_sleep(unsigned milliseconds);
#ifdef __cplusplus
}
#endif

/* In C++, a function that takes a buffer and its size also takes an array alone. */
#ifdef __cplusplus
#define GRADER_FOR_ARRAYS(function)                                           \
    template <size_t size, typename... Rest>                                  \
    auto function(char(&target)[size], const char* text, Rest... rest)->int { \
        return function(target + 0, size, text, rest...);                     \
    }
#else
#define GRADER_FOR_ARRAYS(function)
#endif

#ifdef GRADER_scanf_s
#define scanf_s(...) grader_scan(stdin, 0, __VA_ARGS__)
#endif

#ifdef GRADER_fscanf_s
#define fscanf_s(stream, ...) grader_scan(stream, 0, __VA_ARGS__)
#endif

#ifdef GRADER_sscanf_s
#define sscanf_s(text, ...) grader_scan(0, text, __VA_ARGS__)
#endif

#ifdef GRADER_printf_s
#define printf_s printf
#endif

#ifdef GRADER_fprintf_s
#define fprintf_s fprintf
#endif

#ifdef GRADER_sprintf_s
#ifdef __cplusplus
template <typename... Values>
int sprintf_s(char* target, size_t size, const char* format, Values... values) {
    return grader_print(target, size, format, values...);
}
GRADER_FOR_ARRAYS(sprintf_s)
#else
#define sprintf_s grader_print
#endif
#endif

#ifdef GRADER_strcpy_s
static __inline__ errno_t strcpy_s(char* target, size_t size, const char* source) {
    return grader_copy(target, size, source, size);
}
GRADER_FOR_ARRAYS(strcpy_s)
#endif

#ifdef GRADER_strncpy_s
static __inline__ errno_t strncpy_s(char* target, size_t size, const char* source, size_t most) {
    return grader_copy(target, size, source, most);
}
GRADER_FOR_ARRAYS(strncpy_s)
#define _TRUNCATE ((size_t)-1)
#endif

#ifdef GRADER_strcat_s
static __inline__ errno_t strcat_s(char* target, size_t size, const char* source) {
    return grader_append(target, size, source);
}
GRADER_FOR_ARRAYS(strcat_s)
#endif

#ifdef GRADER_gets_s
static __inline__ char* gets_s(char* target, size_t size) {
    return grader_read_line(target, size);
}
#ifdef __cplusplus
template <size_t size>
char* gets_s(char (&target)[size]) {
    return grader_read_line(target, size);
}
#endif
#endif

#ifdef GRADER_gets
#define gets(target) grader_read_line(target, 1 << 20)
#endif

#ifdef GRADER_strtok_s
#define strtok_s grader_token
#endif

#ifdef GRADER_fopen_s
#define fopen_s(stream, name, mode) ((*(stream) = fopen(name, mode)) ? 0 : 2)
#endif

#ifdef GRADER_localtime_s
#define localtime_s(parts, moment) (*(parts) = *localtime(moment), 0)
#endif

#ifdef GRADER_stricmp
#define stricmp grader_compare
#endif

#ifdef GRADER__stricmp
#define _stricmp grader_compare
#endif

#ifdef GRADER_strcmpi
#define strcmpi grader_compare
#endif

#ifdef GRADER__strcmpi
#define _strcmpi grader_compare
#endif

#ifdef GRADER_strlwr
#define strlwr(text) grader_change_case(text, 0)
#endif

#ifdef GRADER__strlwr
#define _strlwr(text) grader_change_case(text, 0)
#endif

#ifdef GRADER_strupr
#define strupr(text) grader_change_case(text, 1)
#endif

#ifdef GRADER__strupr
#define _strupr(text) grader_change_case(text, 1)
#endif

#ifdef GRADER_strrev
#define strrev grader_reverse
#endif

#ifdef GRADER__strrev
#define _strrev grader_reverse
#endif

#ifdef GRADER_itoa
#define itoa grader_digits
#endif

#ifdef GRADER__itoa
#define _itoa grader_digits
#endif

#ifdef GRADER__sleep
#define _sleep grader_sleep
#endif

#ifdef GRADER_clrscr
#define clrscr() ((void)0)
#endif
