/* Text as editors and shells save it, to the one form that the lexer reads. */
#ifndef DXLIFT_TEXT_ENCODING_H
#define DXLIFT_TEXT_ENCODING_H

#include "common/buffer.h"

/* Fills an empty buffer with UTF-8 in which every line, the last too, ends with '\n' alone. */
INTERNAL bool normalize_text(const uint8_t *bytes, size_t size, struct buffer *text);

/* Turns each block comment into blanks, and keeps its line ends. Returns the start of one that is
 * not closed, or NULL. */
INTERNAL const char *blank_block_comments(struct buffer *text);

/* Moves the position of `text` on to that of `at`. Columns count characters. */
INTERNAL void advance_position(const char *text, const char *at, uint32_t *line, uint32_t *column);

#endif
