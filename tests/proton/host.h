/* Plays vkd3d-proton: drives the interface, and answers its callbacks from tables. */
#ifndef DXLIFT_TESTS_PROTON_HOST_H
#define DXLIFT_TESTS_PROTON_HOST_H

#include "dxlift.h"
#include "stand_in.h"
#include "suite.h"
#include "support/file.h"

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

/* Where the host has one range. */
struct host_place {
    char letter; /* 't', 'u', 'b' or 's' */
    uint32_t reg;
    struct abi_place view;
    struct abi_place counter;
    struct abi_place offset_buffer;
    bool is_root_constants; /* Then at word `view.root_index`. */
    bool is_single;         /* Not for a range of more than one register. */
};

struct host {
    struct bytes source;
    void *blob;
    void *converter;
    const struct host_place *places;
    uint32_t place_count;

    struct abi_uav_range questions[16];
    uint32_t question_count;
    char log[1024];
    uint32_t log_level;
};

extern struct host host;

/* A test case with a process of its own for each test. */
TCase *host_case(Suite *suite);

/* Parses the assembly text and makes a converter, in place of any before. The host answers from
 * `places`; with none, it has every resource at set 0 and the binding of its index. */
void start(const char *text, const struct host_place *places, uint32_t count);
void start_source(struct bytes source);
void finish(void);

#define ADD(kind, ...)                                                                             \
    dxil_spv_converter_add_option(host.converter, &(struct abi_##kind##_option){__VA_ARGS__})
#define SET(kind, ...) ck_assert_int_eq(ADD(kind, __VA_ARGS__), ABI_OK)

/* Runs the converter, and requires a valid module that equals the one which dxlift makes from
 * `options`. The shader tests run such options, so an equal module is known to work.
 * `features` are those that the host's options have granted. */
void expect_native(struct dxlift_options options, uint64_t features);

/* As expect_native(), and requires that `options` and `features` make a difference. */
void expect_change(struct dxlift_options options, uint64_t features);

/* Runs the converter, and requires that result, no module, and one logged error with the text. */
void expect_failure(enum abi_result result, const char *text);

#endif
