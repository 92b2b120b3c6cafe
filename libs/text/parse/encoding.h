/* Text as editors and shells save it, to the one form that the lexer reads. */
#ifndef DXLIFT_TEXT_ENCODING_H
#define DXLIFT_TEXT_ENCODING_H

#include "common/buffer.h"

/* Fills an empty buffer with UTF-8 in which every line, the last too, ends with '\n' alone. */
INTERNAL bool normalize_text(const uint8_t *bytes, size_t size, struct buffer *text);

/* Counts from 1, and columns in characters. */
INTERNAL void find_position(const char *text, const char *at, uint32_t *line, uint32_t *column);

#endif
