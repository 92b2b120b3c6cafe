#include "tokens.h"

#include "dxbc/decode.h"

#define EXTENDED 0x80000000u

enum {
    FIRST_INSTRUCTION = 2,
    LENGTH_SHIFT = 24,
    MAX_LENGTH = 127,
    TEMP_X = 0x0010000a, /* With its index in the next token. */
    LITERAL = 0x00004001,
    TEXEL_OFFSETS = 1, /* As an extended opcode token. */
};

struct span {
    uint32_t first;
    uint32_t count;
};

struct place {
    struct span instruction;
    struct span operand; /* Empty if there is none. */
    char letter;         /* The operand's, in opcodes.def. */
};

static const struct opcode_info *info_of(uint32_t token)
{
    return opcode_info(bit_field(token, 0, 11) % OPCODE_LIMIT);
}

static uint32_t instruction_length(const struct tokens *p, uint32_t at)
{
    uint32_t length = bit_field(p->words[at], LENGTH_SHIFT, 7);

    if (bit_field(p->words[at], 0, 11) == OP_CUSTOMDATA && at + 1 < p->count)
        length = p->words[at + 1];
    return min_u32(max_u32(length, 1), p->count - at);
}

static uint32_t skip_extended(const struct tokens *p, uint32_t at, uint32_t end)
{
    while (at < end && p->words[at++] & EXTENDED)
        continue;
    return at;
}

static uint32_t skip_operand(const struct tokens *p, uint32_t at, uint32_t end)
{
    uint32_t token = at < end ? p->words[at] : 0;
    uint32_t type = bit_field(token, 12, 8);

    at = skip_extended(p, at, end);
    if (type == OPERAND_IMMEDIATE32 || type == OPERAND_IMMEDIATE64)
        at += (token & 3) == 2 ? 4 : 1;
    for (unsigned i = 0; i < bit_field(token, 20, 2); i++) {
        unsigned form = bit_field(token, 22 + 3 * i, 3);

        at += form != 2;
        if (form >= 2)
            at = skip_operand(p, at, end);
    }
    return min_u32(at, end);
}

static struct span pick_instruction(const struct tokens *p, struct dice *dice)
{
    struct span chosen = {p->count, 0};
    uint32_t seen = 0;

    for (uint32_t at = FIRST_INSTRUCTION; at < p->count; at += instruction_length(p, at)) {
        if (one_in(dice, ++seen))
            chosen = (struct span){at, instruction_length(p, at)};
    }
    return chosen;
}

/* Letters whose operands can stand in for each other share a role. */
static char role_of(char letter)
{
    if (strchr("FUDT", letter))
        return 'F';
    if (strchr("fumvadgscwn", letter))
        return 'f';
    if (strchr("YBAtybrzk", letter))
        return 't';
    return letter;
}

/* A declaration offers its resource, sampler or stream to any instruction. */
static char role_of_operand(char letter, uint32_t token)
{
    if (letter != 'x')
        return role_of(letter);
    switch (bit_field(token, 12, 8)) {
    case OPERAND_RESOURCE:
    case OPERAND_UAV:
    case OPERAND_SHARED_MEMORY:
        return bit_field(token, 20, 2) == 1 ? 't' : 'x';
    case OPERAND_SAMPLER:
        return bit_field(token, 20, 2) == 1 ? 'p' : 'x';
    case OPERAND_STREAM:
        return 'e';
    default:
        return 'x';
    }
}

/* Picks among the operands with this role, or among all if it is 0. */
static struct place pick_operand(const struct tokens *p, char role, struct dice *dice)
{
    struct place chosen = {{p->count, 0}, {p->count, 0}, 'f'};
    uint32_t seen = 0;

    for (uint32_t at = FIRST_INSTRUCTION, end; at < p->count; at = end) {
        uint32_t next;

        end = at + instruction_length(p, at);
        next = skip_extended(p, at, end);
        for (const char *letter = info_of(p->words[at])->operands; *letter && next < end;
                letter++) {
            struct span operand = {next, skip_operand(p, next, end) - next};

            if ((!role || role_of(*letter) == role
                        || role_of_operand(*letter, p->words[next]) == role)
                    && one_in(dice, ++seen))
                chosen = (struct place){{at, end - at}, operand, *letter};
            next += operand.count;
        }
    }
    return chosen;
}

/* `words` may lie in the program. */
static bool replace(struct tokens *p, struct span old, const uint32_t *words, uint32_t count)
{
    static uint32_t copy[MAX_TOKENS];
    uint32_t rest = old.first + old.count;

    if (p->count - old.count + count > MAX_TOKENS)
        return false;
    memcpy(copy, words, sizeof(*copy) * count);
    memmove(p->words + old.first + count, p->words + rest, sizeof(*copy) * (p->count - rest));
    memcpy(p->words + old.first, copy, sizeof(*copy) * count);
    p->words[1] = p->count += count - old.count;
    return true;
}

static void replace_within(struct tokens *p, struct span instruction, struct span old,
        const uint32_t *words, uint32_t count)
{
    if (instruction.count && replace(p, old, words, count))
        p->words[instruction.first] += (count - old.count) << LENGTH_SHIFT;
}

/* A mask, which is often empty, a swizzle, one component, or the form of a scalar. */
static uint32_t with_random_components(uint32_t token, struct dice *dice)
{
    static const uint16_t forms[][2] = {
            {2, 0}, {2, 0xf0}, {2, 0xf0}, {2, 0xf0}, {6, 0xff0}, {6, 0xff0}, {10, 0x30}, {1, 0}};
    const uint16_t *form = forms[roll_below(dice, ARRAY_SIZE(forms))];

    return (token & ~0xfffu) | form[0] | (roll(dice) & form[1]);
}

static uint32_t random_modifier(uint32_t token, struct dice *dice)
{
    return 1 | (roll(dice) & 0x3c0c0) | (token & EXTENDED);
}

/* Returns the number of tokens that it wrote, which is at most one more than `count`. */
static uint32_t copy_varied(uint32_t *to, const uint32_t *from, uint32_t count, struct dice *dice)
{
    uint32_t type = bit_field(*from, 12, 8);
    bool is_literal = type == OPERAND_IMMEDIATE32 || type == OPERAND_IMMEDIATE64;
    uint32_t added = one_in(dice, 3);

    memcpy(to + added, from, sizeof(*to) * count);
    to[0] = is_literal || one_in(dice, 2) ? *from : with_random_components(*from, dice);
    if (added) {
        to[1] = random_modifier(*from, dice);
        to[0] |= EXTENDED;
    }
    if (is_literal && one_in(dice, 2))
        to[added + count - 1] = roll_edge(dice);
    return count + added;
}

static void change_operand(struct tokens *p, struct dice *dice)
{
    struct place place = pick_operand(p, 0, dice);
    struct span other = pick_operand(p, role_of(place.letter), dice).operand;
    struct span at = place.operand;
    uint32_t *token, added[2] = {TEMP_X, 0};

    if (!at.count)
        return;
    token = &p->words[at.first];
    switch (roll_below(dice, 7)) {
    case 0:
        *token = (*token & ~0xff000u) | roll_below(dice, OPERAND_TYPE_LIMIT) << 12;
        break;
    case 1:
        *token = with_random_components(*token, dice);
        break;
    case 2:
        /* The last index gets a register, in the form that follows a plain number's. */
        *token |= 3u << (19 + 3 * bit_field(*token, 20, 2));
        replace_within(p, place.instruction, (struct span){at.first + at.count, 0}, added, 2);
        break;
    case 3:
        added[0] = random_modifier(*token, dice);
        *token |= EXTENDED;
        replace_within(p, place.instruction, (struct span){at.first + 1, 0}, added, 1);
        break;
    case 4:
        added[0] = LITERAL;
        added[1] = roll_edge(dice);
        replace_within(p, place.instruction, at, added, 2);
        break;
    default:
        replace_within(p, place.instruction, at, p->words + other.first, other.count);
        break;
    }
}

static void insert_new(struct tokens *p, uint32_t at, uint32_t opcode, struct dice *dice)
{
    uint32_t words[MAX_LENGTH] = {opcode | (one_in(dice, 3) ? roll(dice) & 0xfff800 : 0)};
    const struct opcode_info *info = opcode_info(opcode);
    uint32_t count = 1;

    if (has_code(info) && !is_flow(info) && one_in(dice, 4)) {
        words[0] |= EXTENDED;
        words[count++] = TEXEL_OFFSETS | (roll(dice) & 0x1ffe00);
    }
    for (const char *letter = info->operands; *letter; letter++) {
        struct span operand = pick_operand(p, role_of(*letter), dice).operand;

        if (!operand.count || count + operand.count > MAX_LENGTH - 5)
            return;
        count += copy_varied(words + count, p->words + operand.first, operand.count, dice);
    }
    for (uint32_t i = 0; info->class == CLASS_DECLARE && i < info->detail; i++)
        words[count++] = roll_edge(dice);
    words[0] |= count << LENGTH_SHIFT;
    replace(p, (struct span){at, 0}, words, count);
}

/* Inserts from the last place to the first, so that the places stay right. */
static void insert_construct(struct tokens *p, struct dice *dice)
{
    static const uint8_t constructs[][3] = {{OP_IF, OP_ELSE, OP_ENDIF}, {OP_IF, OP_RET, OP_ENDIF},
            {OP_IF, OP_BREAK, OP_ENDIF}, {OP_LOOP, OP_BREAKC, OP_ENDLOOP},
            {OP_LOOP, OP_CONTINUEC, OP_ENDLOOP}, {OP_LOOP, OP_DISCARD, OP_ENDLOOP},
            {OP_SWITCH, OP_DEFAULT, OP_ENDSWITCH}};
    const uint8_t *opcodes = constructs[roll_below(dice, ARRAY_SIZE(constructs))];
    uint32_t places[3] = {pick_instruction(p, dice).first};

    for (unsigned i = 1; i < 3; i++) {
        places[i] = places[i - 1];
        while (places[i] < p->count && !one_in(dice, 3))
            places[i] += instruction_length(p, places[i]);
    }
    for (unsigned i = 3; i--;)
        insert_new(p, places[i], opcodes[i], dice);
}

static struct span pick_run(const struct tokens *p, struct dice *dice)
{
    struct span run = pick_instruction(p, dice);

    while (run.first + run.count < p->count && one_in(dice, 2))
        run.count += instruction_length(p, run.first + run.count);
    return run;
}

static void change_instruction(struct tokens *p, struct span at, struct dice *dice)
{
    uint32_t *token = &p->words[at.first];
    uint32_t opcode = roll_below(dice, OPCODE_LIMIT);
    uint32_t *word = token + 1 + roll_below(dice, at.count - 1);

    if (one_in(dice, 4)) {
        while (opcode_info(opcode)->operand_count != info_of(*token)->operand_count
                || opcode_info(opcode)->dst_count != info_of(*token)->dst_count)
            opcode = roll_below(dice, OPCODE_LIMIT);
        *token = (*token & ~0x7ffu) | opcode;
    } else if (at.count == 1 || one_in(dice, 3)) {
        *token ^= (1 + roll_below(dice, 7)) << (TOKEN_CONTROL_SHIFT + roll_below(dice, 11));
    } else {
        word = one_in(dice, 2) ? token + at.count - 1 : word;
        *word = one_in(dice, 2) ? roll_edge(dice) : *word + roll_below(dice, 5) - 2;
    }
}

void add_instruction(struct tokens *program, struct dice *dice)
{
    uint32_t at = pick_instruction(program, dice).first;

    insert_new(program, at, roll_below(dice, OPCODE_LIMIT), dice);
}

void mutate_tokens(struct tokens *program, const struct tokens *donor, struct dice *dice)
{
    const struct tokens *source = one_in(dice, 2) ? donor : program;
    struct span at = pick_instruction(program, dice);
    struct span run = pick_run(source, dice);
    uint32_t choice = roll_below(dice, 32);

    if (choice < 1)
        program->words[0] = (program->words[0] & 0xff) | roll_below(dice, 6) << 16;
    else if (choice < 4)
        replace(program, pick_run(program, dice), source->words, 0);
    else if (choice < 8)
        replace(program, (struct span){at.first, 0}, source->words + run.first, run.count);
    else if (choice < 10)
        insert_construct(program, dice);
    else if (choice < 16 || !at.count)
        add_instruction(program, dice);
    else if (choice < 24)
        change_instruction(program, at, dice);
    else
        change_operand(program, dice);
}
