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

/* The values that were read for this call. `count` is that of an array's items, or else -1. */
enum { most_kept = 32 };
static struct {
    int type;
    void* place;
    long count;
} kept[most_kept];
static int kept_count;
static long last_count;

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
    last_count = (long)count;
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
    last_count = -1;
    all_fit = all_fit && (is_pointer(type) ? read_pointer(type, place) : read_scalar(type, place));
    if (kept_count < most_kept) {
        kept[kept_count].type = type;
        kept[kept_count].place = place;
        kept[kept_count++].count = last_count;
    }
    return all_fit ? place : NULL;
}

void grader_skip_word(void) {
    all_fit = all_fit && fscanf(calls, "%*s") != EOF;
}

int grader_all_fit(void) {
    return all_fit;
}

static void write_text(FILE* words, const char* text) {
    fputc('s', words);
    for (; *text != '\0'; ++text) {
        fprintf(words, "%02x", (unsigned char)*text);
    }
    fputc(' ', words);
}

static void write_value(FILE* words, int type, const void* value) {
    const int kind = kind_of(type);
    if (kind == grader_void || (is_pointer(type) && *(char* const*)value == NULL)) {
        fprintf(words, "n ");
    } else if (is_pointer(type)) {
        write_text(words, *(char* const*)value);
    } else if (kind == grader_char) {
        const char text[] = {*(const char*)value, '\0'};
        write_text(words, text);
    } else if (kind == grader_real) {
        fprintf(words, "r%.*Lg ", size_of(type) > sizeof(float) ? 15 : 7, load(type, value));
    } else {
        fprintf(words, "%c%.0Lf ", kind == grader_bool ? 'b' : 'i', load(type, value));
    }
}

static void send_unable(const char* reason) {
    fputc('?', channel);
    write_text(channel, reason);
    fputc('\n', channel);
}

void grader_reply(int type, const void* value) {
    if (kind_of(type) == grader_other || (is_pointer(type) && kind_of(type) != grader_char)) {
        send_unable("it gives more than a plain value");
        return;
    }
    char* text = NULL;
    size_t size = 0;
    /* A bad pointer must crash the call before any of its reply is sent. */
    FILE* words = open_memstream(&text, &size);
    write_value(words, type, value);
    fclose(words);
    fprintf(channel, "=%s\n", text);
    free(text);
}

static void send_arguments(void) {
    fprintf(channel, "=l%d ", kept_count);
    for (int at = 0; at < kept_count; ++at) {
        const int type = kept[at].type;
        if (kept[at].count < 0) {
            write_value(channel, type, kept[at].place);
            continue;
        }
        fprintf(channel, "l%ld ", kept[at].count);
        for (long index = 0; index < kept[at].count; ++index) {
            write_value(channel, type - grader_pointer,
                        *(char**)kept[at].place + (size_t)index * size_of(type));
        }
    }
    fputc('\n', channel);
}

int __wrap_main(void) {
    calls = fopen("../grader/calls.txt", "r");
    channel = fdopen(3, "w");
    fprintf(channel, "ready\n");
    while (fflush(channel) == 0 && fscanf(calls, "%*s") != EOF) {
        all_fit = 1;
        kept_count = 0;
        grader_make_call();
        if (!all_fit) {
            send_unable("its parameters have other types");
        } else if (getenv("GRADER_WATCH") != NULL) {
            send_arguments();
        }
        for (int letter = 0; letter != '\n' && letter != EOF;) {
            letter = fgetc(calls);
        }
    }
    return 0;
}
