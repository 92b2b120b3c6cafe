/* Shaders that a Check test writes as text; docs/assembly.md gives the syntax. */
#ifndef DXLIFT_TESTS_ASSEMBLE_H
#define DXLIFT_TESTS_ASSEMBLE_H

#include "support/file.h"

/* Returns the container, whose `data` the caller frees. A syntax error fails the running test. */
struct bytes assemble(const char *text);

#endif
