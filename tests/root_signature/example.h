/* A root signature with one entry of every kind, and calls that must succeed. */
#ifndef DXLIFT_TESTS_ROOT_EXAMPLE_H
#define DXLIFT_TESTS_ROOT_EXAMPLE_H

#include "dxlift.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum visibility {
    VISIBLE_ALL,
    VISIBLE_VERTEX,
    VISIBLE_HULL,
    VISIBLE_DOMAIN,
    VISIBLE_GEOMETRY,
    VISIBLE_PIXEL,
    VISIBLE_AMPLIFICATION,
    VISIBLE_MESH
};

enum example_parameter {
    CONSTANTS,     /* b0, three words */
    TABLE,         /* t0-t3, u2-u3 after them, and from offset 10 every b# of space 1 */
    SAMPLER_TABLE, /* s0-s1, for pixel shaders */
    ROOT_CBV,      /* b1, for vertex shaders */
    ROOT_SRV,      /* t4 */
    ROOT_UAV,      /* u0 */
    PARAMETER_COUNT
};

struct example {
    struct dxlift_root_signature signature;
    struct dxlift_root_parameter parameters[PARAMETER_COUNT];
    struct dxlift_root_range ranges[3];
    struct dxlift_root_range sampler_range;
    struct dxlift_static_sampler sampler; /* s2 */
};

/* Version 1.2, with no flags anywhere. */
void example_init(struct example *example);

struct dxlift_root_signature *must_parse(const void *data, size_t size);
struct dxlift_blob *must_serialize(const struct dxlift_root_signature *signature);
struct dxlift_root_signature *must_convert(
        const struct dxlift_root_signature *signature, enum dxlift_root_version version);
struct dxlift_root_layout *must_lay_out(
        const struct dxlift_root_signature *signature, uint32_t flags);

#endif
