// Precompiled, and read first by programs that begin with this very line.
#include <iostream>
