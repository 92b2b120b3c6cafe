/* The hash map keeps every key, also those that all hash to one place. */
#include "base/map.h"
#include "suite.h"

enum {
    KEYS = 3000,
    KIND = 7
};

/* Times the hash's multiplier this is 1, so its first multiples all start at the same entry. */
#define INVERSE UINT64_C(0xf1de83e19937733d)

START_TEST(keys_survive_collisions_and_growth)
{
    struct arena arena;
    struct diag diag;
    struct map map;

    diag_init(&diag, NULL);
    ck_assert(arena_init(&arena, NULL, 4096, &diag));
    map = map_make(&arena, 4);
    ck_assert_uint_eq(hash_key(KIND, INVERSE, 20), hash_key(KIND, KEYS * INVERSE, 20));

    for (uint32_t i = 1; i <= KEYS; i++) {
        ck_assert_uint_eq(map_find(&map, KIND, i * INVERSE), 0);
        *map_place(&map, KIND, i * INVERSE) += i;
        *map_place(&map, KIND + 1, i) += KEYS + i;
    }
    ck_assert_ptr_nonnull(map.overflow);
    for (uint32_t i = 1; i <= KEYS; i++) {
        ck_assert_uint_eq(map_find(&map, KIND, i * INVERSE), i);
        ck_assert_uint_eq(*map_place(&map, KIND, i * INVERSE), i);
        ck_assert_uint_eq(map_find(&map, KIND + 1, i), KEYS + i);
    }
    arena_release(&arena);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("map");
    TCase *cases = tcase_create("keys");

    tcase_add_test(cases, keys_survive_collisions_and_growth);
    suite_add_tcase(suite, cases);
    return run_suite(suite);
}
