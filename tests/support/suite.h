/* What every Check program shares. */
#ifndef DXLIFT_TESTS_SUITE_H
#define DXLIFT_TESTS_SUITE_H

#include <check.h>

/* Runs and frees the suite, prints "N passed, N failed", and returns main()'s exit status. */
int run_suite(Suite *suite);

#endif
