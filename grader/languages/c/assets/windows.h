/* The part of Windows that console programs use. Colours, titles and sounds do nothing. */
#ifndef GRADER_WINDOWS_H
#define GRADER_WINDOWS_H

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef void* HANDLE;
typedef int BOOL;
typedef short SHORT;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned int DWORD;
typedef struct {
    SHORT X, Y;
} COORD;
typedef struct {
    DWORD dwSize;
    BOOL bVisible;
} CONSOLE_CURSOR_INFO;

#define TRUE 1
#define FALSE 0
#define TEXT(text) text
#define CP_UTF8 65001
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define STD_ERROR_HANDLE ((DWORD)-12)
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define BACKGROUND_BLUE 16
#define BACKGROUND_GREEN 32
#define BACKGROUND_RED 64
#define BACKGROUND_INTENSITY 128

#ifdef __cplusplus
extern "C"
#endif
    void
    grader_sleep(DWORD milliseconds);

#define GRADER_IDLE(function, parameters)        \
    static __inline__ BOOL function parameters { \
        return TRUE;                             \
    }

static __inline__ void Sleep(DWORD milliseconds) {
    grader_sleep(milliseconds);
}

static __inline__ HANDLE GetStdHandle(DWORD which) {
    return (HANDLE)1;
}

static __inline__ BOOL GetConsoleMode(HANDLE console, DWORD* mode) {
    *mode = 0;
    return TRUE;
}

GRADER_IDLE(SetConsoleTextAttribute, (HANDLE console, WORD colour))
GRADER_IDLE(SetConsoleCursorPosition, (HANDLE console, COORD place))
GRADER_IDLE(GetConsoleCursorInfo, (HANDLE console, CONSOLE_CURSOR_INFO* cursor))
GRADER_IDLE(SetConsoleCursorInfo, (HANDLE console, const CONSOLE_CURSOR_INFO* cursor))
GRADER_IDLE(SetConsoleMode, (HANDLE console, DWORD mode))
GRADER_IDLE(SetConsoleTitle, (const void* title))
GRADER_IDLE(SetConsoleTitleA, (const void* title))
GRADER_IDLE(SetConsoleTitleW, (const void* title))
GRADER_IDLE(SetConsoleOutputCP, (UINT page))
GRADER_IDLE(SetConsoleCP, (UINT page))
GRADER_IDLE(Beep, (DWORD pitch, DWORD milliseconds))

#endif
