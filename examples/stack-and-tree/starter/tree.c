/* Write the two tree functions of lab.h here. */
#include <stdlib.h>

#include "lab.h"
