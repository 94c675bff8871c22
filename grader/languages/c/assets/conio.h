/* Stands in for the console header of Windows and Turbo C. */
#ifndef GRADER_CONIO_H
#define GRADER_CONIO_H

#ifdef __cplusplus
extern "C" {
#endif

/* Weak in runtime.c, under these names, so that a program may still define its own. */
int getch(void);
int _getch(void);
int getche(void);
int _getche(void);
int kbhit(void);
int _kbhit(void);

#ifdef __cplusplus
}
#endif

#endif
