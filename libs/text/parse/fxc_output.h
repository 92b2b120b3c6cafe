/* What FXC writes around a listing: its banner and remarks, and the C header of /Fh. */
#ifndef DXLIFT_TEXT_FXC_OUTPUT_H
#define DXLIFT_TEXT_FXC_OUTPUT_H

#include "parse/lexer.h"

/* Where a line stands in a header, which has the listing under "#if 0" and then the bytes. */
enum header_part {
    HEADER_NONE,
    HEADER_LISTING,
    HEADER_BYTES,
};

/* Whether the line at the cursor is such a line, and so no part of the shader. */
INTERNAL bool is_fxc_output(struct lexer lexer, bool in_program, enum header_part *part);

#endif
