/* Stands in for the headers that Visual Studio adds to a new project. */
#ifndef GRADER_STDAFX_H
#define GRADER_STDAFX_H

#include <stdio.h>
#include <stdlib.h>

typedef char _TCHAR;
#define _tmain main
#define _T(text) text

#endif
