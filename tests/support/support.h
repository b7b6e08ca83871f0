/* Everything that a test file needs. A helper that cannot do its job fails the test. */
#ifndef CGRADE_TESTS_SUPPORT_H
#define CGRADE_TESTS_SUPPORT_H

#include <criterion/criterion.h>

#include "support/command.h"
#include "support/expect.h"
#include "support/grading.h"
#include "support/scratch.h"

#endif
