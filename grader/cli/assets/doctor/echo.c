#include <stdio.h>

int main(void) {
    char word[20];
    return scanf("%19s", word) != 1 || printf("read %s\n", word) < 0;
}
