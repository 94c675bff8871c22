/* Gives the rubric's values in place of drawn ones; see grader/program/chance/steer.hpp. It is
   linked into the programs that include grader_chance.h. */
#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { most_steered = 500, most_fields = 300, most_sites = 1000, room = 32768 };

struct line {
    const char* fields[most_fields];
    int count;
    int given;
};

static struct line head, numbers, words;

/* Before the program's own globals, which may draw. */
__attribute__((constructor(102))) static void read_order(void) {
    static char order[room];
    struct line* const lines[] = {&head, &numbers, &words};
    char* rest = order;
    const int file = open("../grader-chance", O_RDONLY);
    if (read(file, order, room - 1) <= 0) {
        abort();
    }
    close(file);
    for (int i = 0; i < 3; ++i) {
        char* text = strsep(&rest, "\n");
        while (text != NULL && *text != '\0' && lines[i]->count < most_fields) {
            lines[i]->fields[lines[i]->count++] = strsep(&text, "\t");
        }
    }
}

/* Logs a draw, and says whether it is to be replaced by one from this line, which may be null. */
static int steers(int site, const struct line* line) {
    dprintf(3, "d %d\n", site);
    if (numbers.given + words.given >= most_steered) {
        return 0;
    }
    if (line != NULL && line->count > 0) {
        return 1;
    }
    if (*head.fields[1] == '1') {
        dprintf(3, "\036unsteered\n");
        _exit(0);
    }
    return 0;
}

int grader_samples_wanted(int site) {
    static char surveyed[most_sites];
    if (site >= most_sites || surveyed[site]) {
        return 0;
    }
    surveyed[site] = 1;
    return atoi(head.fields[0]);
}

void grader_sample_number(int site, double value) {
    dprintf(3, "s %d %.15g\n", site, value);
}

void grader_sample_word(int site, const char* value) {
    dprintf(3, "s %d %.80s\n", site, value);
}

double grader_draw_number(int site, double drawn) {
    return steers(site, &numbers) ? atof(numbers.fields[numbers.given++ % numbers.count]) : drawn;
}

/* What it gives is never freed, as the program may keep it. */
char* grader_draw_word(int site, const char* drawn) {
    size_t length = strlen(drawn);
    int has_small = 0;
    int has_capital = 0;
    if (!steers(site, &words)) {
        return (char*)drawn;
    }
    while (length > 0 && isspace((unsigned char)drawn[length - 1])) {
        --length;
    }
    for (size_t at = 0; at < length; ++at) {
        has_small |= islower((unsigned char)drawn[at]);
        has_capital |= isupper((unsigned char)drawn[at]);
    }
    const char* wanted = words.fields[words.given * 3 % words.count + (!has_capital ? 0
                                                                       : !has_small ? 1
                                                                                    : 2)];
    if (length == 1 && strlen(wanted) > 1) {
        return (char*)drawn;
    }
    /* A word that is read many times over, as `words[i][j]` is, uses up no draws. */
    words.given += words.count > 3;
    return strcat(strcpy(malloc(strlen(wanted) + strlen(drawn) + 1), wanted), drawn + length);
}

double grader_draw_letter(int site, double drawn) {
    const char text[] = {(char)drawn, '\0'};
    return *grader_draw_word(site, text);
}

void grader_draw_other(int site) {
    steers(site, NULL);
}
