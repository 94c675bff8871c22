/* Hands a draw of any type to chance.c. It includes nothing, so that it cannot clash with the
   student's names or hide a missing header. */
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
int grader_samples_wanted(int);
void grader_sample_number(int, double);
void grader_sample_word(int, const char*);
double grader_draw_number(int, double);
double grader_draw_letter(int, double);
char* grader_draw_word(int, const char*);
void grader_draw_other(int);
#ifdef __cplusplus
}

/* Of the overloads that fit a type, the one that takes an int is preferred. */
template <typename T>
auto grader_give(int site, T drawn, int) -> decltype(T(drawn * 1.0)) {
    return T(grader_draw_number(site, drawn));
}
template <typename T>
auto grader_give(int site, T drawn, int) -> decltype(T(drawn.c_str())) {
    return T(grader_draw_word(site, drawn.c_str()));
}
inline char* grader_give(int site, char* drawn, int) {
    return grader_draw_word(site, drawn);
}
inline const char* grader_give(int site, const char* drawn, int) {
    return grader_draw_word(site, drawn);
}
inline char grader_give(int site, char drawn, int) {
    return char(grader_draw_letter(site, drawn));
}
template <typename T>
T grader_give(int site, T drawn, long) {
    grader_draw_other(site);
    return drawn;
}
#define grader_draw(site, ...) grader_give(site, __VA_ARGS__, 0)

inline void grader_sample(int site, double value) {
    grader_sample_number(site, value);
}
inline void grader_sample(int site, const char* value) {
    grader_sample_word(site, value);
}
template <typename T>
auto grader_sample(int site, const T& value) -> decltype(void(value.c_str())) {
    grader_sample_word(site, value.c_str());
}
template <typename Sample>
void grader_survey(int site, Sample sample) {
    for (int left = grader_samples_wanted(site); left > 0; --left) {
        grader_sample(site, sample());
    }
}

#else

#define grader_for(value, number, letter, word) \
    _Generic((value), int: number, unsigned: number, long: number, unsigned long: number,     \
             long long: number, short: number, double: number, float: number, char: letter, \
             char*: word, const char*: word)
#define grader_draw(site, value)                 \
    (__extension__(__typeof__((void)0, (value))) \
         grader_for(value, grader_draw_number, grader_draw_letter, grader_draw_word)(site, value))
#define grader_survey(site, value)                                                             \
    __extension__({                                                                            \
        int grader_left = grader_samples_wanted(site);                                         \
        while (grader_left-- > 0) {                                                            \
            grader_for(value, grader_sample_number, grader_sample_number, grader_sample_word)( \
                site, value);                                                                  \
        }                                                                                      \
    })

#endif
