/* Assertions that the tests of the text library share. */
#ifndef DXLIFT_TESTS_TEXT_CHECKS_H
#define DXLIFT_TESTS_TEXT_CHECKS_H

#include <stdlib.h>

#include "assemble.h"
#include "dxlift_text.h"
#include "parts.h"
#include "suite.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Assembles statements as the program of a ps_5_0 shader. */
struct bytes assemble_statements(const char *statements);

/* Disassembles a container, and asserts that the text gives the same program and signatures. The
 * caller frees the result. */
struct dxlift_text_result disassemble_exactly(struct bytes container);

/* Asserts that `container` disassembles to a text with `expected` in it, and frees the container.
 */
void assert_prints(struct bytes container, const char *expected);

#endif
