/* Tells a program which of its edits to make, and stops its loops after so many steps. It includes
   nothing, so that the program builds as it did. */
extern char* grader_getenv(const char* name) __asm__("getenv");
extern int grader_atoi(const char* text) __asm__("atoi");

static int grader_chosen;
static int grader_steps = 1000000;

__attribute__((constructor(101))) static void grader_choose(void) {
    const char* number = grader_getenv("GRADER_EDIT");
    grader_chosen = number ? grader_atoi(number) : 0;
}

static void grader_step(void) {
    if (--grader_steps < 0) {
        __builtin_trap();
    }
}
