/* Linked into every C and C++ program: what conio.h, windows.h and microsoft.h declare, and the
   library calls that the linker's --wrap sends here. */
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

int __real_system(const char* command);
int __real_fflush(FILE* stream);
void __real_srand(unsigned seed);

int __wrap_system(const char* command) {
    static const char* const idle[] = {"pause", "cls",  "clear",   "color", "title",
                                       "mode",  "chcp", "timeout", "read"};
    if (command != NULL) {
        const char* word = command + strspn(command, " @");
        for (size_t i = 0; i < sizeof idle / sizeof *idle; ++i) {
            const size_t size = strlen(idle[i]);
            if (strncasecmp(word, idle[i], size) == 0 && !isalpha((unsigned char)word[size])) {
                return 0;
            }
        }
    }
    return __real_system(command);
}

/* On Windows, fflush(stdin) throws away the rest of the typed line. */
int __wrap_fflush(FILE* stream) {
    if (stream == stdin && isatty(STDIN_FILENO)) {
        __fpurge(stdin);
        return 0;
    }
    return __real_fflush(stream);
}

/* A seed taken from the clock is replaced, so that every run is the same. */
void __wrap_srand(unsigned seed) {
    static unsigned replaced;
    const unsigned slack = 1U << 23;
    __real_srand(seed - (unsigned)time(NULL) + slack < 2 * slack ? ++replaced : seed);
}

void grader_sleep(unsigned milliseconds) {
    const struct timespec pause = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    __real_fflush(stdout);
    nanosleep(&pause, NULL);
}

static int read_key(void) {
    struct termios before;
    int key = EOF;
    __real_fflush(stdout);
    if (tcgetattr(STDIN_FILENO, &before) != 0) {
        key = getchar();
    } else {
        struct termios modes = before;
        unsigned char byte = 0;
        modes.c_lflag &= ~(tcflag_t)ICANON;
        modes.c_cc[VMIN] = 1;
        modes.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &modes);
        key = read(STDIN_FILENO, &byte, 1) == 1 ? byte : EOF;
        tcsetattr(STDIN_FILENO, TCSANOW, &before);
    }
    return key == '\n' ? '\r' : key;
}

/* Alternates, so that a loop ends whether it waits for a key or throws keys away. */
static int key_is_down(void) {
    static int asked;
    return asked++ % 2;
}

int getch(void) __attribute__((weak, alias("read_key")));
int _getch(void) __attribute__((weak, alias("read_key")));
int getche(void) __attribute__((weak, alias("read_key")));
int _getche(void) __attribute__((weak, alias("read_key")));
int kbhit(void) __attribute__((weak, alias("key_is_down")));
int _kbhit(void) __attribute__((weak, alias("key_is_down")));

/* scanf_s takes a size after each buffer, which scanf does not. */
int grader_scan(FILE* stream, const char* text, const char* format, ...) {
    void* to[16] = {0};
    size_t count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char* at = strchr(format, '%'); at != NULL && count < 16; at = strchr(at, '%')) {
        const int stores = at[1] != '*' && at[1] != '%';
        at += 1 + strspn(at + 1, "*0123456789hlLjzt");
        if (*at == '\0') {
            break;
        }
        if (stores) {
            to[count++] = va_arg(arguments, void*);
            if (strchr("cs[", *at) != NULL) {
                (void)va_arg(arguments, unsigned);
            }
        }
        at += *at == '[' ? strcspn(at, "]") : 1;
    }
    va_end(arguments);
#define TARGETS                                                                                   \
    to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11], to[12], \
        to[13], to[14], to[15]
    return stream != NULL ? fscanf(stream, format, TARGETS) : sscanf(text, format, TARGETS);
}

int grader_print(char* target, size_t size, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(target, size, format, arguments);
    va_end(arguments);
    return length;
}

int grader_copy(char* target, size_t size, const char* source, size_t most) {
    const size_t length = strnlen(source, most);
    snprintf(target, size, "%.*s", (int)length, source);
    return length < size ? 0 : ERANGE;
}

int grader_append(char* target, size_t size, const char* source) {
    const size_t used = strnlen(target, size);
    return grader_copy(target + used, size - used, source, size);
}

char* grader_read_line(char* target, size_t size) {
    size_t length = 0;
    int next = getchar();
    if (next == EOF) {
        return NULL;
    }
    for (; next != EOF && next != '\n'; next = getchar()) {
        if (length + 1 < size) {
            target[length++] = (char)next;
        }
    }
    target[length] = '\0';
    return target;
}

char* grader_change_case(char* text, int upper) {
    for (char* at = text; *at != '\0'; ++at) {
        *at = (char)(upper ? toupper((unsigned char)*at) : tolower((unsigned char)*at));
    }
    return text;
}

char* grader_reverse(char* text) {
    for (size_t first = 0, end = strlen(text); first + 1 < end; ++first, --end) {
        const char kept = text[first];
        text[first] = text[end - 1];
        text[end - 1] = kept;
    }
    return text;
}

char* grader_digits(int value, char* target, int base) {
    const int negative = value < 0 && base == 10;
    unsigned rest = negative ? -(unsigned)value : (unsigned)value;
    char* at = target;
    do {
        *at++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (unsigned)base];
        rest /= (unsigned)base;
    } while (rest != 0);
    strcpy(at, negative ? "-" : "");
    return grader_reverse(target);
}

int grader_compare(const char* first, const char* second) {
    return strcasecmp(first, second);
}

char* grader_token(char* text, const char* separators, char** rest) {
    return strtok_r(text, separators, rest);
}
