/* The whole library as one translation unit; base/base.h says why. */
#define DXLIFT_UNITY

#include "base/arena.c"
#include "base/diag.c"

#include "dxbc/checksum.c"
#include "dxbc/container.c"
#include "dxbc/decode.c"
#include "dxbc/opcodes.c"
#include "dxbc/signature.c"
#include "dxbc/swizzle.c"

#include "common/buffer.c"
#include "common/decimal.c"
#include "common/keywords.c"
#include "common/syntax.c"

#include "parse/assemble.c"
#include "parse/data.c"
#include "parse/declaration.c"
#include "parse/derive.c"
#include "parse/encoding.c"
#include "parse/fxc_output.c"
#include "parse/instruction.c"
#include "parse/lexer.c"
#include "parse/literal.c"
#include "parse/mnemonic.c"
#include "parse/operand.c"
#include "parse/signature_check.c"
#include "parse/signature_chunk.c"
#include "parse/signature_section.c"
#include "parse/signature_table.c"
#include "parse/usage.c"
#include "parse/warnings.c"

#include "print/data.c"
#include "print/declaration.c"
#include "print/disassemble.c"
#include "print/instruction.c"
#include "print/operand.c"
#include "print/signature_table.c"

#include "dxlift_text.c"
