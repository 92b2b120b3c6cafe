/* Finds mnemonics in a hash table. As for other words, case and underscores do not count. */
#include "parse/parser.h"

enum {
    MAX_MNEMONIC_LENGTH = 48,
};

/* Mnemonics are numbered as opcodes are, and these follow. */
static const struct {
    const char *name;
    uint32_t opcode;
} other_mnemonics[] = {
        {"dcl_immediateConstantBuffer", PSEUDO_IMMEDIATE_BUFFER},
        {"printf", PSEUDO_PRINTF},
        {"errorf", PSEUDO_ERRORF},
        {"dword", PSEUDO_DWORD},
        {"undecipherable", PSEUDO_UNDECIPHERABLE},
        /* The spellings of Microsoft's reference pages. */
        {"dcl_maxOutputVertexCount", OP_DCL_MAX_OUTPUT},
        {"ld2dms", OP_LD_MS},
        {"ld2dms_s", OP_LD_MS_S},
        /* Those of vkd3d-compiler. */
        {"breakp", OP_BREAKC},
        {"continuep", OP_CONTINUEC},
        {"retp", OP_RETC},
        {"dsx", OP_DERIV_RTX},
        {"dsy", OP_DERIV_RTY},
};

static const char *mnemonic_name(size_t number)
{
    return number < OPCODE_LIMIT ? opcode_name((unsigned)number)
                                 : other_mnemonics[number - OPCODE_LIMIT].name;
}

static size_t first_slot(const char *word, size_t length)
{
    uint32_t hash = 0;

    for (size_t i = 0; i < length; i++) {
        if (word[i] != '_')
            hash = hash * 31 + (uint8_t)ascii_lower(word[i]);
    }
    return hash % MNEMONIC_SLOTS;
}

void mnemonic_table_init(struct mnemonic_table *table)
{
    memset(table, 0, sizeof(*table));
    for (size_t number = 0; number < OPCODE_LIMIT + ARRAY_SIZE(other_mnemonics); number++) {
        const char *name = mnemonic_name(number);
        size_t slot = first_slot(name, strlen(name));

        if (!*name)
            continue;
        while (table->slots[slot])
            slot = (slot + 1) % MNEMONIC_SLOTS;
        table->slots[slot] = (uint16_t)(number + 1);
    }
}

static bool accept_mnemonic_of_length(struct parser *p, size_t length, uint32_t *opcode)
{
    const uint16_t *slots = p->mnemonics.slots;

    for (size_t i = first_slot(p->lexer.at, length); slots[i]; i = (i + 1) % MNEMONIC_SLOTS) {
        uint32_t number = slots[i] - 1u;
        struct lexer rest = p->lexer;

        if (accept_word(&rest, mnemonic_name(number)) && rest.at == p->lexer.at + length) {
            *opcode =
                    number < OPCODE_LIMIT ? number : other_mnemonics[number - OPCODE_LIMIT].opcode;
            p->lexer = rest;
            return true;
        }
    }
    return false;
}

bool expect_mnemonic(struct parser *p, uint32_t *opcode)
{
    const char *word = p->lexer.at;
    size_t length = 0;

    while (length < MAX_MNEMONIC_LENGTH && (is_alphanumeric(word[length]) || word[length] == '_'))
        length++;
    for (; length; length--) {
        if (!is_alphanumeric(word[length]) && accept_mnemonic_of_length(p, length, opcode))
            return true;
    }
    return unexpected(&p->lexer, "an instruction");
}
