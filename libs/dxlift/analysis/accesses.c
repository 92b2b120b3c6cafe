#include "analysis/accesses.h"

#include "analysis/linear_form.h"

enum access_kind {
    ACCESS_LOAD,
    ACCESS_STORE,
    ACCESS_ATOMIC,
    ACCESS_KINDS
};

enum {
    /* When the table is nearly full, each kind on each memory gets a number that stands for all. */
    MAX_EXACT_ACCESSES = MAX_ACCESSES - 2 * ACCESS_KINDS,
    TEXEL_AXIS_BITS = 16, /* No texture is as wide as this. */
};

struct access {
    /* In bytes. A texel counts as one, with its coordinates side by side. */
    struct linear_form address;
    uint32_t size;
    uint32_t field; /* The offset in a structure, or DXLIFT_NONE. */
    uint32_t block; /* The index of the g# or the resource, or DXLIFT_NONE for any. */
    uint8_t kind;
    bool is_shared;
};

struct access_finder {
    struct register_forms forms;
    const struct regions *regions;
    struct access_table *table;
    struct access *accesses;
    unsigned count;
    unsigned memories;
};

static int64_t magnitude(int64_t number)
{
    return number < 0 ? -number : number;
}

/* How far the addresses of a group lie below (`sign` -1) or above (1) that of its first thread. */
static int64_t reach(const uint32_t group[3], const struct linear_form *address, int sign)
{
    int64_t sum = 0;

    for (unsigned i = 0; i < 3; i++) {
        int64_t step = sign * address->factors[TERM_THREAD + i];

        sum += step > 0 ? step * (group[i] - 1) : 0;
    }
    return sum;
}

/* The addresses of two threads are at least this far apart. */
static int64_t least_distance(const uint32_t group[3], const struct linear_form *address)
{
    int64_t least = INT64_MAX;

    for (unsigned i = 0; i < 3; i++) {
        int64_t step = magnitude(address->factors[TERM_THREAD + i]);
        int64_t distance = step;

        for (unsigned j = 0; j < 3; j++) {
            int64_t other = magnitude(address->factors[TERM_THREAD + j]);

            distance -= j != i && other <= step ? other * (group[j] - 1) : 0;
        }
        least = group[i] > 1 && distance < least ? distance : least;
    }
    return least;
}

static bool have_equal_factors(
        const struct access *a, const struct access *b, enum term first, size_t count)
{
    return !memcmp(a->address.factors + first, b->address.factors + first, count * sizeof(int64_t));
}

/* Whether all that any thread reaches by `a` lies below all that any reaches by `b`. */
static bool lies_below(const uint32_t group[3], const struct access *a, const struct access *b)
{
    return a->address.factors[TERM_CONSTANT] + reach(group, &a->address, 1) + a->size
            <= b->address.factors[TERM_CONSTANT] - reach(group, &b->address, -1);
}

static bool may_overlap(const uint32_t group[3], const struct access *a, const struct access *b)
{
    int64_t ahead = b->address.factors[TERM_CONSTANT] - a->address.factors[TERM_CONSTANT];
    int64_t distance = least_distance(group, &a->address);

    if (a->field != DXLIFT_NONE && b->field != DXLIFT_NONE
            && (a->field + a->size <= b->field || b->field + b->size <= a->field))
        return false;
    if (!a->address.is_known || !b->address.is_known || !have_equal_factors(a, b, TERM_GROUP, 3))
        return true;
    if (lies_below(group, a, b) || lies_below(group, b, a))
        return false;
    /* Each thread may keep to an element of its own. */
    return !have_equal_factors(a, b, TERM_THREAD, 3) || ahead + b->size > distance
            || a->size - ahead > distance;
}

/* Two UAVs are taken to be different memory. */
static bool are_in_conflict(const uint32_t group[3], const struct access *a, const struct access *b)
{
    if (a->is_shared != b->is_shared || (a->kind == b->kind && a->kind != ACCESS_STORE))
        return false;
    if (a->block == DXLIFT_NONE || b->block == DXLIFT_NONE)
        return true;
    return a->block == b->block && may_overlap(group, a, b);
}

static bool is_same_access(const struct access *a, const struct access *b)
{
    return a->block == b->block && a->kind == b->kind && a->is_shared == b->is_shared
            && a->size == b->size && a->field == b->field
            && a->address.is_known == b->address.is_known
            && have_equal_factors(a, b, TERM_THREAD, TERM_COUNT);
}

static unsigned number_access(struct access_finder *f, struct access access)
{
    struct access_table *table = f->table;
    unsigned number = 1;

    if (f->count >= MAX_EXACT_ACCESSES)
        access = (struct access){
                .block = DXLIFT_NONE, .kind = access.kind, .is_shared = access.is_shared};
    while (number < f->count && !is_same_access(&f->accesses[number], &access))
        number++;
    if (number < f->count)
        return number;

    f->accesses[f->count++] = access;
    add_access(access.is_shared ? table->of_shared_memory.bits : table->of_uavs.bits, number);
    for (unsigned other = 1; other < f->count; other++) {
        if (are_in_conflict(f->forms.shader->info.thread_group, &access, &f->accesses[other])) {
            add_access(table->conflicts[number].bits, other);
            add_access(table->conflicts[other].bits, number);
        }
    }
    return number;
}

static unsigned coordinate_count(unsigned dimension)
{
    if (dimension == DXLIFT_DIMENSION_BUFFER || dimension == DXLIFT_DIMENSION_1D)
        return 1;
    return dimension == DXLIFT_DIMENSION_2D || dimension == DXLIFT_DIMENSION_1D_ARRAY ? 2 : 3;
}

/* An atomic has a structure's index and offset in one operand, and the others in two. */
static void locate_access(const struct access_finder *f, struct access *access,
        const struct operand *memory, const struct operand *address)
{
    const struct shader *shader = f->forms.shader;
    const struct dxlift_resource *uav =
            access->is_shared ? NULL : &shader->resources[memory->ref].info;
    uint32_t stride = !uav                                  ? 4 * shader->shared[memory->ref].stride
            : uav->dimension == DXLIFT_DIMENSION_STRUCTURED ? uav->size
                                                            : 0;

    access->address = source_form(&f->forms, address, 0);
    if (uav && !is_raw_or_structured(uav->dimension)) {
        access->size = 1;
        for (unsigned i = 1; i < coordinate_count(uav->dimension); i++)
            access->address = add_scaled(source_form(&f->forms, address, i),
                    INT64_C(1) << i * TEXEL_AXIS_BITS, access->address);
    } else if (stride) {
        struct linear_form offset = access->kind == ACCESS_ATOMIC
                ? source_form(&f->forms, address, 1)
                : source_form(&f->forms, address + 1, 0);
        int64_t field = offset.factors[TERM_CONSTANT];

        if (is_constant_form(&offset) && field >= 0 && field + access->size <= stride)
            access->field = (uint32_t)field;
        access->address = add_scaled(access->address, stride, offset);
    }
    if (!access->address.is_known)
        access->address = (struct linear_form){0};
}

/* 0 if the instruction makes none. */
static unsigned find_access(struct access_finder *f, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    struct access access = {.field = DXLIFT_NONE, .size = 4, .kind = ACCESS_ATOMIC};
    const struct operand *memory;

    if (info->class == CLASS_LOAD || info->class == CLASS_FETCH) {
        memory = &inst->operands[info->operand_count - 1];
        access.kind = ACCESS_LOAD;
        access.size = 4 * bit_length(swizzle_mask(memory->swizzle, inst->operands[0].mask));
    } else if (info->class == CLASS_STORE || info->class == CLASS_STORE_TYPED) {
        memory = &inst->operands[0];
        access.kind = ACCESS_STORE;
        access.size = 4 * bit_length(memory->mask);
    } else if (info->class == CLASS_ATOMIC) {
        memory = &inst->operands[info->dst_count - 1];
    } else {
        return 0;
    }
    access.is_shared = memory->type == OPERAND_SHARED_MEMORY;
    if (access.is_shared ? !(f->memories & SYNC_SHARED)
                         : memory->type != OPERAND_UAV || !(f->memories & SYNC_UAV_GROUP))
        return 0;
    access.block = memory->ref;
    locate_access(f, &access, memory, &inst->operands[info->dst_count]);
    return number_access(f, access);
}

/* A form lasts until paths join that may have written its register. */
static void find_in_function(struct access_finder *f, uint32_t index)
{
    const struct shader *shader = f->forms.shader;
    const struct region *region = function_region(f->regions, index);

    forget_forms(&f->forms, function_region(f->regions, 0)->written);
    for (uint32_t i = shader->functions[index].first; i < shader->functions[index].end; i++) {
        const struct inst *inst = &shader->program.insts[i];
        const struct opcode_info *info = opcode_info(inst->opcode);

        if (is_straight(info)) {
            f->table->numbers[i] = (uint8_t)find_access(f, inst);
            update_forms(&f->forms, inst);
        } else if (info->class == CLASS_CALL) {
            forget_forms(&f->forms, function_region(f->regions, inst->function)->written);
        }
        if (opens_construct(info))
            region = construct_region(f->regions, inst);
        if (info->class == CLASS_LOOP || starts_block(info))
            forget_forms(&f->forms, region->written);
        if (info->class == CLASS_END)
            region = region->parent;
    }
}

bool find_accesses(struct access_table *table, const struct regions *regions, unsigned memories,
        struct arena *arena)
{
    const struct shader *shader = regions->shader;
    uint32_t most = min_u32(shader->program.count + 1, MAX_ACCESSES);
    struct access_finder f = {.forms = {.shader = shader, .count = regions->tracked_count},
            .regions = regions,
            .table = table,
            .count = 1,
            .memories = memories};

    *table = (struct access_table){.numbers = arena_zalloc(arena, shader->program.count)};
    table->conflicts = arena_zalloc(arena, most * sizeof(*table->conflicts));
    f.forms.of = arena_zalloc(arena, f.forms.count * sizeof(*f.forms.of));
    f.accesses = arena_alloc(arena, most * sizeof(*f.accesses));
    if (!table->numbers || !table->conflicts || !f.forms.of || !f.accesses)
        return false;
    for (uint32_t i = 0; i < shader->function_count; i++) {
        if (shader->functions[i].height)
            find_in_function(&f, i);
    }
    return true;
}
