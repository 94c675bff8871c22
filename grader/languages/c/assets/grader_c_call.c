/* Reads calls and writes their results, in the words of grader/languages/call/value.hpp.
   It does without <string.h> and the like, as students write their own `strlen` and `atoi`. */
#include "grader_c_call.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* A function may add to a string or an array that it is given. */
enum { spare_items = 4096 };

static FILE* calls;
static FILE* channel;
static int all_fit;

static int kind_of(int type) {
    return type % grader_pointer;
}

static int is_pointer(int type) {
    return (type & grader_pointer) != 0;
}

static size_t size_of(int type) {
    return (size_t)type / 16;
}

static long double load(int type, const void* place) {
    const size_t size = size_of(type);
    if (kind_of(type) == grader_real) {
        return size == sizeof(float)    ? *(const float*)place
               : size == sizeof(double) ? *(const double*)place
                                        : *(const long double*)place;
    }
    if (kind_of(type) == grader_signed) {
        return size == 1   ? *(const int8_t*)place
               : size == 2 ? *(const int16_t*)place
               : size == 4 ? *(const int32_t*)place
                           : *(const int64_t*)place;
    }
    return size == 1   ? *(const uint8_t*)place
           : size == 2 ? *(const uint16_t*)place
           : size == 4 ? *(const uint32_t*)place
                       : *(const uint64_t*)place;
}

static void store_real(size_t size, void* place, long double number) {
    if (size == sizeof(float)) {
        *(float*)place = (float)number;
    } else if (size == sizeof(double)) {
        *(double*)place = (double)number;
    } else {
        *(long double*)place = number;
    }
}

static void store_whole(size_t size, void* place, long double number) {
    const uint64_t bits = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
    if (size == 1) {
        *(uint8_t*)place = (uint8_t)bits;
    } else if (size == 2) {
        *(uint16_t*)place = (uint16_t)bits;
    } else if (size == 4) {
        *(uint32_t*)place = (uint32_t)bits;
    } else {
        *(uint64_t*)place = bits;
    }
}

/* The rest of a string's word, and its length in `length`. */
static char* read_text(size_t* length) {
    char* text = calloc(spare_items, 1);
    unsigned letter = 0;
    *length = 0;
    while (ungetc(fgetc(calls), calls) != ' ' && fscanf(calls, "%2x", &letter) == 1) {
        text = realloc(text, *length + 1 + spare_items);
        text[*length + spare_items] = '\0';
        text[(*length)++] = (char)letter;
    }
    return text;
}

static char next_letter(void) {
    char letter = '\0';
    return fscanf(calls, " %c", &letter) == 1 ? letter : '\0';
}

static int read_scalar(int type, void* place) {
    const int kind = kind_of(type);
    const char letter = next_letter();
    long double number = 0;
    if (kind == grader_char) {
        size_t length = 0;
        *(char*)place = letter == 's' ? *read_text(&length) : '\0';
        return length == 1;
    }
    if (kind == grader_other || (letter != 'i' && letter != (kind == grader_real ? 'r' : 'b')) ||
        fscanf(calls, "%Lf", &number) != 1) {
        return 0;
    }
    if (kind == grader_real) {
        store_real(size_of(type), place, number);
        return 1;
    }
    store_whole(size_of(type), place, number);
    return load(type, place) == number && (kind != grader_bool || number <= 1);
}

static int read_pointer(int type, void** place) {
    const char letter = next_letter();
    size_t count = 0;
    if (letter == 's' && kind_of(type) == grader_char) {
        *place = read_text(&count);
        return 1;
    }
    if ((letter != 'l' && letter != 't') || fscanf(calls, "%zu", &count) != 1) {
        return 0;
    }
    char* items = *place = calloc(count + spare_items, size_of(type));
    for (size_t index = 0; index < count; ++index) {
        if (!read_scalar(type, items + index * size_of(type))) {
            return 0;
        }
    }
    return 1;
}

void* grader_read(int type) {
    void* place = calloc(1, sizeof(long double));
    all_fit = all_fit && (is_pointer(type) ? read_pointer(type, place) : read_scalar(type, place));
    return all_fit ? place : NULL;
}

void grader_skip_word(void) {
    all_fit = all_fit && fscanf(calls, "%*s") != EOF;
}

int grader_all_fit(void) {
    return all_fit;
}

static void send_text(char reply, const char* text) {
    char* digits = NULL;
    size_t size = 0;
    /* A bad pointer must crash the call before any of its reply is sent. */
    FILE* word = open_memstream(&digits, &size);
    for (; *text != '\0'; ++text) {
        fprintf(word, "%02x", (unsigned char)*text);
    }
    fclose(word);
    fprintf(channel, "%cs%s \n", reply, digits);
    free(digits);
}

void grader_reply(int type, const void* value) {
    const int kind = kind_of(type);
    if (kind == grader_other || (is_pointer(type) && kind != grader_char)) {
        send_text('?', "it gives more than a plain value");
    } else if (kind == grader_void || (is_pointer(type) && *(char* const*)value == NULL)) {
        fprintf(channel, "=n \n");
    } else if (is_pointer(type)) {
        send_text('=', *(char* const*)value);
    } else if (kind == grader_char) {
        const char text[] = {*(const char*)value, '\0'};
        send_text('=', text);
    } else if (kind == grader_real) {
        fprintf(channel, "=r%.*Lg \n", size_of(type) > sizeof(float) ? 15 : 7, load(type, value));
    } else {
        fprintf(channel, "=%c%.0Lf \n", kind == grader_bool ? 'b' : 'i', load(type, value));
    }
}

int __wrap_main(void) {
    calls = fopen("../grader/calls.txt", "r");
    channel = fdopen(3, "w");
    fprintf(channel, "ready\n");
    while (fflush(channel) == 0 && fscanf(calls, "%*s") != EOF) {
        all_fit = 1;
        grader_make_call();
        if (!all_fit) {
            send_text('?', "its parameters have other types");
        }
        for (int letter = 0; letter != '\n' && letter != EOF;) {
            letter = fgetc(calls);
        }
    }
    return 0;
}
