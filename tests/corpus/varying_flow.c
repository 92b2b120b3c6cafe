#include "varying_flow.h"

#include <stdlib.h>
#include <string.h>

/* Of an id. Those of a variable are those of its contents, and a function's those of its result. */
enum mark {
    VARIES = 15,          /* A bit for each component; a scalar has all or none. */
    OPAQUE = 1 << 4,      /* It depends on a phi, a texel or memory that is written. */
    DIVERGED = 1 << 5,    /* A block or a function that not all invocations run. */
    RECONVERGES = 1 << 6, /* A block where they meet again. */
    IS_MERGE = 1 << 7,
    BRANCH_VARIES = 1 << 8,
    VALUE_MARKS = VARIES | OPAQUE,
};

struct search {
    const struct spirv_module *module;
    uint16_t *marks;              /* By id. */
    const uint32_t **terminators; /* By label. */
    uint8_t *reached;             /* By label. */
    uint32_t uniform_axes;
    bool has_changed;
};

static void mark(struct search *s, uint32_t id, unsigned marks)
{
    s->has_changed |= (marks & ~s->marks[id]) != 0;
    s->marks[id] |= (uint16_t)marks;
}

static size_t length_of(const uint32_t *instruction)
{
    return (size_t)(spirv_next(instruction) - instruction);
}

static bool is_between(const uint32_t *instruction, SpvOp first, SpvOp last)
{
    return spirv_opcode(instruction) >= first && spirv_opcode(instruction) <= last;
}

/* Notes the blocks that can run from `label` on without passing `stop`. Returns whether the
 * function can end there. */
static bool reach_blocks(struct search *s, uint32_t label, uint32_t stop)
{
    const uint32_t *end = s->terminators[label];
    bool ends = false;

    if (label == stop || s->reached[label])
        return false;
    s->reached[label] = true;
    if (spirv_opcode(end) == SpvOpBranch)
        return reach_blocks(s, end[1], stop);
    if (spirv_opcode(end) != SpvOpBranchConditional && spirv_opcode(end) != SpvOpSwitch)
        return true;
    for (size_t i = 2; i < length_of(end); i += spirv_opcode(end) == SpvOpSwitch ? 2 : 1)
        ends |= reach_blocks(s, end[i], stop);
    return ends;
}

/* The same from the branch that ends a block, which counts only if it can run again. */
static bool reach_from_branch(struct search *s, const uint32_t *end, uint32_t stop)
{
    bool ends = false;

    memset(s->reached, 0, s->module->bound);
    for (size_t i = 2; i < length_of(end); i += spirv_opcode(end) == SpvOpSwitch ? 2 : 1)
        ends |= reach_blocks(s, end[i], stop);
    return ends;
}

/* Blocks come after their dominators, and SPIR-V brings invocations together only at a merge block.
 * So this takes the first later one that lies on every path to the end. */
static void follow_divergence(struct search *s, uint32_t label, const uint32_t *branch)
{
    uint32_t stop = 0;

    for (const uint32_t *i = branch; !stop && spirv_opcode(i) != SpvOpFunctionEnd;
            i = spirv_next(i)) {
        if (spirv_opcode(i) == SpvOpLabel && s->marks[i[1]] & IS_MERGE
                && !reach_from_branch(s, branch, i[1]))
            stop = i[1];
    }
    reach_from_branch(s, branch, stop);
    for (uint32_t id = 1; id < s->module->bound; id++)
        mark(s, id, s->reached[id] ? DIVERGED : 0);
    mark(s, stop, RECONVERGES);
    mark(s, label, BRANCH_VARIES);
}

static const uint32_t *root_variable(const struct search *s, uint32_t pointer)
{
    const uint32_t *definition = s->module->definitions[pointer];

    while (is_between(definition, SpvOpAccessChain, SpvOpInBoundsAccessChain))
        definition = s->module->definitions[definition[3]];
    return definition;
}

static unsigned marks_of_input(const struct search *s, uint32_t id)
{
    const uint32_t *builtin = spirv_decoration(s->module, id, SpvDecorationBuiltIn);

    if (builtin
            && (builtin[3] == SpvBuiltInLocalInvocationId
                    || builtin[3] == SpvBuiltInGlobalInvocationId))
        return VARIES & ~s->uniform_axes;
    if (builtin)
        return builtin[3] == SpvBuiltInWorkgroupId || builtin[3] == SpvBuiltInFrontFacing
                        || builtin[3] == SpvBuiltInPrimitiveId || builtin[3] == SpvBuiltInLayer
                        || builtin[3] == SpvBuiltInViewportIndex
                ? 0
                : VARIES;
    return spirv_decoration(s->module, id, SpvDecorationFlat) ? 0 : VARIES;
}

static unsigned marks_of_variable(const struct search *s, const uint32_t *variable)
{
    struct spirv_descriptor descriptor;

    if (variable[3] == SpvStorageClassInput)
        return marks_of_input(s, variable[2]);
    if (variable[3] == SpvStorageClassWorkgroup)
        return VALUE_MARKS;
    if (!spirv_descriptor_of(s->module, variable, &descriptor)
            || descriptor.type == DXLIFT_DESCRIPTOR_UNIFORM_BUFFER)
        return 0;
    return OPAQUE;
}

/* Whether word `i` of an instruction with a result is a literal. */
static bool is_literal_word(const uint32_t *instruction, size_t i)
{
    switch (spirv_opcode(instruction)) {
    case SpvOpLoad:
    case SpvOpCompositeExtract:
    case SpvOpArrayLength:
        return i > 3;
    case SpvOpVectorShuffle:
    case SpvOpCompositeInsert:
        return i > 4;
    case SpvOpExtInst:
        return i == 4;
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSparseSampleImplicitLod:
    case SpvOpImageSparseSampleExplicitLod:
    case SpvOpImageFetch:
    case SpvOpImageSparseFetch:
    case SpvOpImageRead:
    case SpvOpImageSparseRead:
        return i == 5;
    default:
        return i == 6
                && (is_between(instruction, SpvOpImageSampleDrefImplicitLod, SpvOpImageDrefGather)
                        || is_between(instruction, SpvOpImageSparseSampleDrefImplicitLod,
                                SpvOpImageSparseDrefGather));
    }
}

static unsigned width_of(const struct search *s, uint32_t id)
{
    const uint32_t *type = s->module->definitions[s->module->types[id]];

    return spirv_opcode(type) == SpvOpTypeVector ? type[3] : 1;
}

/* Which components of the result vary with operand `word`. */
static unsigned varying_through(const struct search *s, const uint32_t *i, size_t word)
{
    unsigned varies = s->marks[i[word]] & VARIES, result = 0, first = 0;

    if (!varies)
        return 0;
    switch (spirv_opcode(i)) {
    case SpvOpCompositeExtract:
        return varies >> i[4] & 1 ? VARIES : 0;
    case SpvOpVectorShuffle:
        first = word == 4 ? width_of(s, i[3]) : 0;
        for (size_t k = 5; k < length_of(i); k++) {
            if (i[k] - first < width_of(s, i[word]))
                result |= (varies >> (i[k] - first) & 1) << (k - 5);
        }
        return result;
    case SpvOpCompositeConstruct:
        for (size_t k = 3; k < word; k++)
            first += width_of(s, i[k]);
        return (varies & ((1u << width_of(s, i[word])) - 1)) << first & VARIES;
    case SpvOpLoad:
    case SpvOpPhi:
        return varies;
    default:
        return is_between(i, SpvOpConvertFToU, SpvOpBitCount) && spirv_opcode(i) != SpvOpDot
                        && width_of(s, i[word]) == width_of(s, i[2])
                ? varies
                : VARIES;
    }
}

static unsigned marks_of_result(const struct search *s, const uint32_t *i, uint32_t block)
{
    unsigned marks = s->marks[block] & DIVERGED ? VARIES : 0;

    for (size_t word = 3; word < length_of(i); word++) {
        if (!is_literal_word(i, word))
            marks |= varying_through(s, i, word) | (s->marks[i[word]] & OPAQUE);
    }
    if (spirv_opcode(i) == SpvOpPhi)
        marks |= s->marks[block] & RECONVERGES ? VALUE_MARKS : OPAQUE;
    if (is_between(i, SpvOpAtomicLoad, SpvOpAtomicXor) || spirv_opcode(i) == SpvOpReadClockKHR)
        marks |= VALUE_MARKS;
    /* The size of a texture is a constant. */
    if (is_between(i, SpvOpImageQuerySizeLod, SpvOpImageQuerySamples)
            && spirv_opcode(i) != SpvOpImageQueryLod)
        marks &= ~(unsigned)OPAQUE;
    return marks;
}

static void mark_call(struct search *s, const uint32_t *call, uint32_t block)
{
    const uint32_t *parameter = s->module->definitions[call[3]];

    mark(s, call[3], s->marks[block] & DIVERGED);
    /* A result gets the marks of its own arguments, so a function that only computes needs none. */
    if (spirv_opcode(s->module->definitions[call[1]]) != SpvOpTypeVoid)
        return;
    for (size_t word = 4; word < length_of(call); word++) {
        parameter = spirv_next(parameter);
        mark(s, parameter[2], s->marks[call[word]] & VALUE_MARKS);
    }
}

static void propagate(struct search *s)
{
    uint32_t function = 0, block = 0;

    for (const uint32_t *i = s->module->first; i < s->module->end; i = spirv_next(i)) {
        SpvOp opcode = spirv_opcode(i);

        if (opcode == SpvOpFunction) {
            function = i[2];
        } else if (opcode == SpvOpLabel) {
            block = i[1];
            mark(s, block, s->marks[function] & DIVERGED);
        } else if (opcode == SpvOpVariable) {
            mark(s, i[2], marks_of_variable(s, i));
        } else if (opcode == SpvOpStore) {
            mark(s, root_variable(s, i[1])[2],
                    (s->marks[i[1]] | s->marks[i[2]]) & VARIES || s->marks[block] & DIVERGED
                            ? VALUE_MARKS
                            : OPAQUE);
        } else if (opcode == SpvOpReturnValue) {
            mark(s, function, s->marks[i[1]] & VALUE_MARKS);
        } else if (opcode == SpvOpBranchConditional || opcode == SpvOpSwitch) {
            if (s->marks[i[1]] & VARIES && !(s->marks[block] & BRANCH_VARIES))
                follow_divergence(s, block, i);
        } else if (block && length_of(i) > 2 && i[2] < s->module->bound
                && s->module->definitions[i[2]] == i) {
            mark(s, i[2], marks_of_result(s, i, block));
        }
        if (opcode == SpvOpFunctionCall)
            mark_call(s, i, block);
    }
}

/* The id that an instruction takes derivatives of, or 0. */
static uint32_t differentiated_id(const uint32_t *i)
{
    switch (spirv_opcode(i)) {
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSparseSampleImplicitLod:
    case SpvOpImageSparseSampleDrefImplicitLod:
    case SpvOpImageQueryLod:
        return i[4];
    default:
        return is_between(i, SpvOpDPdx, SpvOpFwidthCoarse) ? i[3] : 0;
    }
}

static void find_blocks(struct search *s)
{
    uint32_t block = 0;

    for (const uint32_t *i = s->module->first; i < s->module->end; i = spirv_next(i)) {
        if (spirv_opcode(i) == SpvOpLabel)
            block = i[1];
        else if (is_between(i, SpvOpBranch, SpvOpUnreachable))
            s->terminators[block] = i;
        else if (is_between(i, SpvOpLoopMerge, SpvOpSelectionMerge))
            mark(s, i[1], IS_MERGE);
        else if (spirv_opcode(i) == SpvOpExecutionMode && i[2] == SpvExecutionModeLocalSize)
            s->uniform_axes = (i[3] == 1) | (uint32_t)(i[4] == 1) << 1 | (uint32_t)(i[5] == 1) << 2;
    }
}

struct flow_census take_flow_census(const struct spirv_module *module)
{
    struct search s = {.module = module,
            .marks = calloc(module->bound, sizeof(*s.marks)),
            .terminators = calloc(module->bound, sizeof(*s.terminators)),
            .reached = calloc(module->bound, 1)};
    struct flow_census census = {0};
    bool is_varying = false;

    if (!s.marks || !s.terminators || !s.reached)
        abort();
    find_blocks(&s);
    do {
        s.has_changed = false;
        propagate(&s);
    } while (s.has_changed);

    for (const uint32_t *i = module->first; i < module->end; i = spirv_next(i)) {
        uint32_t operand = differentiated_id(i);

        if (spirv_opcode(i) == SpvOpLabel)
            is_varying = s.marks[i[1]] & DIVERGED;
        if (!is_varying)
            continue;
        if (operand)
            ++*(s.marks[operand] & OPAQUE ? &census.other_derivatives
                                          : &census.movable_derivatives);
        census.control_barriers += spirv_opcode(i) == SpvOpControlBarrier;
        census.memory_barriers += spirv_opcode(i) == SpvOpMemoryBarrier;
    }
    free(s.marks);
    free(s.terminators);
    free(s.reached);
    return census;
}
