#include "dxbc/semantics.h"

/* As bytes, a key is the index, the stream, the name in lower case, and zeros without end. */
struct semantic_key {
    struct semantic semantic;
    size_t size;
};

/* A leaf, and the branch that was added with it. A link is a node's index times 2, plus 1 if it
 * leads to the leaf. */
struct semantic_node {
    struct semantic_key key;
    uint32_t value;
    uint32_t children[2];
    size_t bit; /* The first in which the keys under the branch differ. */
};

enum {
    SEMANTIC_NAME_START = 8,
    SEMANTIC_BLOCK = 16
};

static struct semantic_key semantic_key(struct semantic semantic)
{
    return (struct semantic_key){semantic, SEMANTIC_NAME_START + strlen(semantic.name)};
}

static uint8_t semantic_byte(const struct semantic_key *key, size_t at)
{
    if (at < SEMANTIC_NAME_START)
        return (uint8_t)((at < 4 ? key->semantic.index : key->semantic.stream) >> at % 4 * 8);
    return at < key->size ? (uint8_t)ascii_lower(key->semantic.name[at - SEMANTIC_NAME_START]) : 0;
}

static unsigned semantic_bit(const struct semantic_key *key, size_t bit)
{
    return semantic_byte(key, bit / 8) >> bit % 8 & 1;
}

/* How many of the names' first bytes are sure to be equal. */
static size_t equal_name_blocks(const struct semantic_key *a, const struct semantic_key *b)
{
    size_t length = (a->size < b->size ? a->size : b->size) - SEMANTIC_NAME_START, at = 0;

    while (length - at >= SEMANTIC_BLOCK
            && !memcmp(a->semantic.name + at, b->semantic.name + at, SEMANTIC_BLOCK))
        at += SEMANTIC_BLOCK;
    return at;
}

/* SIZE_MAX if the keys are equal. */
static size_t first_different_bit(const struct semantic_key *a, const struct semantic_key *b)
{
    for (size_t at = 0; at <= a->size; at++) {
        unsigned difference;

        if (at == SEMANTIC_NAME_START)
            at += equal_name_blocks(a, b);
        difference = semantic_byte(a, at) ^ semantic_byte(b, at);
        if (difference)
            return 8 * at + lowest_bit(difference);
    }
    return SIZE_MAX;
}

/* The only leaf that can equal the key. The set must not be empty. */
static const struct semantic_node *nearest_semantic(
        const struct semantic_set *set, const struct semantic_key *key)
{
    uint32_t link = set->root;

    while (!(link & 1))
        link = set->nodes[link / 2].children[semantic_bit(key, set->nodes[link / 2].bit)];
    return &set->nodes[link / 2];
}

bool semantic_set_init(struct semantic_set *set, struct arena *arena, uint32_t capacity)
{
    *set = (struct semantic_set){arena_alloc(arena, capacity * sizeof(*set->nodes)), 0, 1};
    return set->nodes != NULL;
}

uint32_t semantic_add(struct semantic_set *set, struct semantic semantic, uint32_t value)
{
    struct semantic_node *node = &set->nodes[set->count];
    uint32_t *link = &set->root;

    *node = (struct semantic_node){.key = semantic_key(semantic), .value = value};
    if (set->count) {
        const struct semantic_node *nearest = nearest_semantic(set, &node->key);
        unsigned side;

        node->bit = first_different_bit(&node->key, &nearest->key);
        if (node->bit == SIZE_MAX)
            return nearest->value;
        while (!(*link & 1) && set->nodes[*link / 2].bit < node->bit) {
            struct semantic_node *branch = &set->nodes[*link / 2];

            link = &branch->children[semantic_bit(&node->key, branch->bit)];
        }
        side = semantic_bit(&node->key, node->bit);
        node->children[side] = 2 * set->count + 1;
        node->children[!side] = *link;
        *link = 2 * set->count;
    }
    set->count++;
    return value;
}

uint32_t semantic_find(const struct semantic_set *set, struct semantic semantic)
{
    struct semantic_key key = semantic_key(semantic);
    const struct semantic_node *nearest = set->count ? nearest_semantic(set, &key) : NULL;

    return nearest && first_different_bit(&key, &nearest->key) == SIZE_MAX ? nearest->value
                                                                           : DXLIFT_NONE;
}
