/* Functions: hull phases, subroutines, class linkage, and which of them call which. */
#include "scan/scanner.h"

enum {
    MAX_INTERFACE_SLOTS = 4096,
    /* Interfaces can share tables, so the cases could outgrow the program that causes them. */
    MAX_DISPATCH_CASES = 1 << 18,
    HEIGHT_IN_PROGRESS = 255,
};

/* Returns its index plus 1, or 0 on failure. */
static uint32_t add_function(struct scanner *s, const struct function *function)
{
    struct shader *shader = s->shader;

    shader->functions =
            arena_extend(s->arena, shader->functions, shader->function_count, sizeof(*function));
    if (!shader->functions)
        return 0;
    shader->functions[shader->function_count] = *function;
    return ++shader->function_count;
}

static bool check_label(struct scanner *s, const struct operand *label)
{
    return ((label->type == OPERAND_LABEL || label->type == OPERAND_FUNCTION_BODY)
                   && label->index_count == 1 && !label->relative)
            || REJECT(s, "the operand is not a label");
}

static bool begin_subroutine(struct scanner *s, const struct inst *inst)
{
    const struct operand *label = &inst->operands[0];
    uint32_t *index;

    if (!check_label(s, label))
        return false;
    index = map_place(&s->names, NAME_OPERAND + label->type, label->index[0]);
    if (*index)
        return REJECT(s, "label %u is defined twice", label->index[0]);
    *index = add_function(s, &(struct function){.kind = FUNCTION_SUBROUTINE});
    return *index != 0;
}

bool begin_function(struct scanner *s, const struct inst *inst)
{
    struct shader *shader = s->shader;
    struct function phase = {
            .kind = inst->opcode == OP_HS_FORK_PHASE ? FUNCTION_FORK : FUNCTION_JOIN};

    if (inst->opcode == OP_LABEL)
        return begin_subroutine(s, inst);
    s->in_patch_phase = inst->opcode != OP_HS_CONTROL_POINT_PHASE;
    if (!s->in_patch_phase) {
        if (shader->has_control_point_phase)
            return REJECT(s, "a hull shader has only one control point phase");
        shader->has_control_point_phase = true;
        return true;
    }

    for (unsigned reg = 0; reg < IO_REGISTERS; reg++)
        s->earlier_outputs[reg] |= s->phase_outputs[reg];
    return add_function(s, &phase) != 0;
}

/* Keeps the `count` words that start at word `first` of a declaration, under its number. */
static bool add_list(struct scanner *s, const struct inst *inst, enum operand_type type,
        uint32_t first, uint32_t count)
{
    const struct program *program = &s->shader->program;
    uint32_t number = inst_word(program, inst, 0);
    uint32_t *index = map_place(&s->names, NAME_OPERAND + type, number);

    if (*index)
        return REJECT(s, "number %u is declared twice", number);
    if (count > inst->words.count - first)
        return REJECT(s, "its %u entries do not fit in the declaration", count);
    s->lists = arena_extend(s->arena, s->lists, s->list_count, sizeof(*s->lists));
    if (!s->lists)
        return false;
    s->lists[s->list_count] =
            (struct word_list){program->container + inst->words.offset + 4 * (size_t)first, count};
    *index = ++s->list_count;
    return true;
}

bool declare_class_linkage(struct scanner *s, const struct inst *inst)
{
    const struct program *program = &s->shader->program;
    uint32_t *slots = &s->shader->info.interface_slots;
    uint32_t first_slot, sizes;

    if (inst->opcode == OP_DCL_FUNCTION_BODY)
        return true;
    if (inst->opcode == OP_DCL_FUNCTION_TABLE)
        return add_list(s, inst, OPERAND_FUNCTION_TABLE, 2, inst_word(program, inst, 1));

    first_slot = inst_word(program, inst, 0);
    sizes = inst_word(program, inst, 2);
    if ((uint64_t)first_slot + max_u32(sizes >> 16, 1) > MAX_INTERFACE_SLOTS)
        return OVER_LIMIT(s, MAX_INTERFACE_SLOTS, "interface slots");
    *slots = max_u32(*slots, first_slot + max_u32(sizes >> 16, 1));
    if (!add_list(s, inst, OPERAND_INTERFACE, 3, sizes & 0xffff))
        return false;

    /* Any slot of an array can name it: fp5[1] is fp4[2]. */
    for (uint32_t slot = first_slot + 1; slot < first_slot + (sizes >> 16); slot++) {
        uint32_t *index = map_place(&s->names, NAME_OPERAND + OPERAND_INTERFACE, slot);

        if (*index)
            return REJECT(s, "interface slot %u is declared twice", slot);
        *index = s->list_count;
    }
    return true;
}

static const struct word_list *find_list(struct scanner *s, enum operand_type type, uint32_t number)
{
    uint32_t index = map_find(&s->names, NAME_OPERAND + type, number);

    if (index)
        return &s->lists[index - 1];
    REJECT(s, "%s%u is not declared", type == OPERAND_INTERFACE ? "fp" : "ft", number);
    return NULL;
}

static bool find_body(struct scanner *s, uint32_t site, struct dispatch_case *to)
{
    const struct word_list *bodies = find_list(s, OPERAND_FUNCTION_TABLE, to->table);
    uint32_t body;

    if (!bodies)
        return false;
    if (site >= bodies->count)
        return REJECT(s, "ft%u has no call site %u", to->table, site);
    body = read_u32(bodies->words + 4 * (size_t)site);
    to->function = map_find(&s->names, NAME_OPERAND + OPERAND_FUNCTION_BODY, body) - 1;
    return to->function != DXLIFT_NONE || REJECT(s, "fb%u is not defined", body);
}

static uint32_t add_dispatch(struct scanner *s, const struct word_list *tables, uint32_t site)
{
    struct function dispatch = {.kind = FUNCTION_DISPATCH};
    struct dispatch_case *cases;

    if (tables->count > MAX_CASES)
        return OVER_LIMIT(s, MAX_CASES, "classes for one interface");
    s->dispatch_cases += tables->count;
    if (s->dispatch_cases > MAX_DISPATCH_CASES)
        return OVER_LIMIT(s, MAX_DISPATCH_CASES, "pairs of a call site and a class");
    dispatch.cases = cases = arena_alloc(s->arena, tables->count * sizeof(*cases));
    if (!cases)
        return 0;

    for (size_t i = 0; i < tables->count; i++) {
        struct dispatch_case *next = &cases[dispatch.case_count];
        uint32_t *listed_in;

        next->table = read_u32(tables->words + 4 * i);
        listed_in = map_place(&s->names, NAME_TABLE_IN_DISPATCH, next->table);
        if (*listed_in == s->shader->function_count)
            continue;
        *listed_in = s->shader->function_count;
        if (!find_body(s, site, next))
            return 0;
        dispatch.case_count++;
    }
    return add_function(s, &dispatch);
}

static uint32_t find_dispatch(struct scanner *s, const struct operand *interface, uint32_t site)
{
    uint64_t key = (uint64_t)interface->index[0] << 32 | site;
    uint32_t index = map_find(&s->names, NAME_DISPATCH, key);
    const struct word_list *tables;

    if (interface->type != OPERAND_INTERFACE || interface->index_count != 2
            || relative_index(interface, 0))
        return REJECT(s, "the operand is not an interface and its element");
    if (index)
        return index;
    tables = find_list(s, OPERAND_INTERFACE, interface->index[0]);
    index = tables ? add_dispatch(s, tables, site) : 0;
    *map_place(&s->names, NAME_DISPATCH, key) = index;
    return index;
}

bool resolve_call(struct scanner *s, struct inst *inst)
{
    const struct operand *callee = &inst->operands[inst->opcode == OP_CALLC];
    uint32_t index;

    s->has_calls = true;

    if (inst->opcode == OP_FCALL) {
        index = find_dispatch(s, callee, inst->call_site);
    } else {
        if (!check_label(s, callee))
            return false;
        index = map_find(&s->names, NAME_OPERAND + callee->type, callee->index[0]);
        if (!index)
            return REJECT(s, "label %u is not defined", callee->index[0]);
    }
    inst->function = index - 1;
    return index != 0;
}

static bool measure_calls(struct scanner *s, struct function *function, unsigned depth);

static bool measure_callee(struct scanner *s, uint32_t index, unsigned depth, unsigned *height)
{
    struct function *callee = &s->shader->functions[index];

    if (callee->height == HEIGHT_IN_PROGRESS)
        return REJECT(s, "a subroutine calls itself, directly or through others");
    if (depth < MAX_CALL_DEPTH && !callee->height && !measure_calls(s, callee, depth + 1))
        return false;
    *height = max_u32(*height, callee->height + 1u);
    return (callee->height && depth + callee->height <= MAX_CALL_DEPTH)
            || OVER_LIMIT(s, MAX_CALL_DEPTH, "nested calls");
}

static bool measure_calls(struct scanner *s, struct function *function, unsigned depth)
{
    unsigned height = 1;

    function->height = HEIGHT_IN_PROGRESS;
    for (uint32_t i = 0; i < function->case_count; i++) {
        if (!measure_callee(s, function->cases[i].function, depth, &height))
            return false;
    }
    for (uint32_t i = function->first; s->has_calls && i < function->end; i++) {
        const struct inst *inst = &s->shader->program.insts[i];

        if (opcode_info(inst->opcode)->class != CLASS_CALL)
            continue;
        s->offset = inst->offset;
        if (!measure_callee(s, inst->function, depth, &height))
            return false;
    }
    function->height = (uint8_t)height;
    return true;
}

bool check_call_graph(struct scanner *s)
{
    for (uint32_t i = 0; i < s->shader->function_count; i++) {
        struct function *function = &s->shader->functions[i];

        if (is_phase(function) && !measure_calls(s, function, 0))
            return false;
    }
    s->offset = 0;
    return true;
}
