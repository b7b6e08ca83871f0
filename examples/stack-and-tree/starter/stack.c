/* Define struct Stack here, and write the four stack functions of lab.h. */
#include <stdlib.h>

#include "lab.h"
