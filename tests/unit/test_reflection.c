/* What dxlift_shader_reflect() says of each kind of declaration and use. */
#include "expect.h"

#define USED DXLIFT_RESOURCE_USED
#define READ (USED | DXLIFT_RESOURCE_READ)
#define WRITTEN (USED | DXLIFT_RESOURCE_WRITTEN)
#define ATOMIC (READ | WRITTEN | DXLIFT_RESOURCE_ATOMIC)
#define PS "ps_5_0\ndcl_input_ps linear v0.xyzw\ndcl_output o0.xyzw\n"
#define CLASS                                                                                      \
    "dcl_function_body fb0\ndcl_function_table ft0 = {fb0}\ndcl_interface fp2[3][1] = {ft0}\n"
#define RESOURCE(class, ...)                                                                       \
    {                                                                                              \
        .resource_class = DXLIFT_CLASS_##class, __VA_ARGS__                                        \
    }

static struct dxlift_shader *shader;

static const struct dxlift_reflection *reflect(const char *text)
{
    shader = parse_text(text);
    return dxlift_shader_reflect(shader);
}

static void free_shader(void)
{
    dxlift_shader_free(shader);
}

/* Each gives the resource at `index`, where a count of 0 stands for 1. */
static const struct {
    const char *text;
    uint32_t index;
    struct dxlift_resource expected;
} resources[] = {
        {PS "dcl_constantbuffer cb2[5]", 0, RESOURCE(CBV, .first_register = 2, .size = 80)},
        {PS "dcl_constantbuffer cb0[1]\nadd o0, v0, cb0[0]", 0,
                RESOURCE(CBV, .size = 16, .flags = READ)},
        {PS "dcl_constantbuffer cb0[1]\nutof o0, cb0[v0.x]", 0,
                RESOURCE(CBV, .size = 16,
                        .flags = READ | DXLIFT_RESOURCE_DYNAMIC | DXLIFT_RESOURCE_READ_AS_BITS)},
        {PS "dcl_sampler s3, mode_comparison", 0,
                RESOURCE(SAMPLER, .first_register = 3, .flags = DXLIFT_RESOURCE_COMPARISON)},
        {PS "dcl_resource_texture2dmsarray(4) (sint) t0\nret\nldms o0, v0, t0, l(0)", 0,
                RESOURCE(SRV, .dimension = DXLIFT_DIMENSION_2D_MS_ARRAY,
                        .return_type = DXLIFT_RETURN_SINT, .sample_count = 4)},
        {PS "dcl_resource_texture3d (unorm) t0\nresinfo o0, l(0), t0", 0,
                RESOURCE(SRV, .dimension = DXLIFT_DIMENSION_3D, .return_type = DXLIFT_RETURN_UNORM,
                        .flags = USED)},
        {PS "dcl_resource_raw t0\nld_raw_s o0, r0.x, l(0), t0", 0,
                RESOURCE(SRV, .dimension = DXLIFT_DIMENSION_RAW,
                        .flags = READ | DXLIFT_RESOURCE_FEEDBACK)},
        {"ps_5_1\ndcl_resource_structured T4[7:*], 12, space=9", 0,
                RESOURCE(SRV, .space = 9, .first_register = 7, .count = DXLIFT_UNBOUNDED,
                        .dimension = DXLIFT_DIMENSION_STRUCTURED, .size = 12)},
        {PS "dcl_uav_raw_glc u0\nstore_raw u0.x, l(0), v0", 0,
                RESOURCE(UAV, .dimension = DXLIFT_DIMENSION_RAW,
                        .flags = WRITTEN | DXLIFT_RESOURCE_COHERENT)},
        {PS "dcl_uav_raw_rov u0\natomic_or u0, l(0), l(1)", 0,
                RESOURCE(UAV, .dimension = DXLIFT_DIMENSION_RAW,
                        .flags = ATOMIC | DXLIFT_RESOURCE_RASTERIZER_ORDERED,
                        .commutation = DXLIFT_COMMUTATION_OR)},
        {PS "dcl_uav_raw u0\nld_raw [precise] o0, l(0), u0", 0,
                RESOURCE(UAV, .dimension = DXLIFT_DIMENSION_RAW,
                        .flags = READ | DXLIFT_RESOURCE_VOLATILE,
                        .commutation = DXLIFT_COMMUTATION_LOAD)},
        {PS "dcl_uav_structured u5, 4\ndcl_sampler s0\nimm_atomic_alloc r0.x, u5", 1,
                RESOURCE(COUNTER, .first_register = 5, .dimension = DXLIFT_DIMENSION_RAW,
                        .flags = ATOMIC, .commutation = DXLIFT_COMMUTATION_ADD)},
        {PS CLASS "ld_structured_indexable(structured_buffer, stride=8)(mixed) o0.x, l(0), l(0), "
                  "t[r0.x].xxxx",
                0,
                RESOURCE(SRV, .count = 128, .dimension = DXLIFT_DIMENSION_STRUCTURED, .size = 8,
                        .flags = READ | DXLIFT_RESOURCE_OF_INSTANCE)},
        /* Five slots of two words, rounded up to whole vectors. */
        {PS CLASS, 0,
                RESOURCE(INSTANCES, .size = 48,
                        .flags = READ | DXLIFT_RESOURCE_DYNAMIC | DXLIFT_RESOURCE_READ_AS_BITS)},
};

START_TEST(resource_is_described)
{
    const struct dxlift_reflection *info = reflect(resources[_i].text);
    struct dxlift_resource expected = resources[_i].expected;

    expected.count = max_u32(expected.count, 1);
    ck_assert_uint_gt(info->resource_count, resources[_i].index);
    ck_assert_mem_eq(&info->resources[resources[_i].index], &expected, sizeof(expected));
}
END_TEST

#define RAW PS "dcl_uav_raw u0\n"
#define TYPED PS "dcl_uav_typed_texture2d (uint) u0\n"
#define COUNTED PS "dcl_uav_structured u0, 4\n"
#define CALLS "call l0\nret\nlabel l0\nret"
#define COMMUTES(name) DXLIFT_COMMUTATION_##name

/* Each is about the last resource. */
static const struct {
    const char *text;
    uint32_t commutation, stored_value;
} commutations[] = {
        {RAW, COMMUTES(NONE), 0},
        {RAW "bufinfo o0.x, u0\nld_raw o0.y, l(0), u0\nld_raw o0.z, v0.x, u0", COMMUTES(LOAD), 0},
        {TYPED "ld_uav_typed o0, v0, u0", COMMUTES(LOAD), 0},
        {RAW "store_raw u0.xy, v0.x, l(7, 7, 0, 0)\nstore_raw u0.x, l(0), l(7)", COMMUTES(STORE),
                7},
        {RAW "store_raw u0.x, v0.x, l(7)\nimm_atomic_exch r0.x, u0, v0.y, l(7)", COMMUTES(STORE),
                7},
        {RAW "store_raw u0.x, v0.x, l(7)\nld_raw r0.x, l(0), u0", COMMUTES(STORE), 7},
        {RAW "store_raw u0.x, v0.x, l(7)\nld_raw o0.x, l(0), u0", COMMUTES(NONE), 0},
        {RAW "store_raw u0.xy, v0.x, l(7, 8, 0, 0)", COMMUTES(NONE), 0},
        {RAW "store_raw u0.x, v0.x, l(7)\nstore_raw u0.x, v0.y, l(8)", COMMUTES(NONE), 0},
        {RAW "store_raw u0.x, v0.x, v0.y\nstore_raw u0.x, v0.y, l(0)", COMMUTES(NONE), 0},
        {TYPED "store_uav_typed u0, v0, l(3, 3, 3, 3)", COMMUTES(STORE), 3},
        {TYPED "store_uav_typed u0, v0, l(3, 3, 3, 0)", COMMUTES(NONE), 0},
        {RAW "atomic_iadd u0, v0.x, v0.y\nimm_atomic_iadd r0.x, u0, v0.x, l(1)", COMMUTES(ADD), 0},
        {RAW "atomic_and u0, v0.x, v0.y\nimm_atomic_and r0.x, u0, v0.x, l(1)", COMMUTES(AND), 0},
        {RAW "atomic_or u0, v0.x, v0.y\nimm_atomic_or r0.x, u0, v0.x, l(1)", COMMUTES(OR), 0},
        {RAW "atomic_xor u0, v0.x, v0.y\nimm_atomic_xor r0.x, u0, v0.x, l(1)", COMMUTES(XOR), 0},
        {RAW "atomic_imin u0, v0.x, v0.y\nimm_atomic_imin r0.x, u0, v0.x, l(1)",
                COMMUTES(SIGNED_MIN), 0},
        {RAW "atomic_imax u0, v0.x, v0.y\nimm_atomic_imax r0.x, u0, v0.x, l(1)",
                COMMUTES(SIGNED_MAX), 0},
        {TYPED "atomic_umin u0, v0, v0.y\nimm_atomic_umin r0.x, u0, v0, l(1)",
                COMMUTES(UNSIGNED_MIN), 0},
        {TYPED "atomic_umax u0, v0, v0.y\nimm_atomic_umax r0.x, u0, v0, l(1)",
                COMMUTES(UNSIGNED_MAX), 0},
        {RAW "atomic_umax u0, v0.x, v0.y\natomic_imax u0, v0.x, v0.y", COMMUTES(NONE), 0},
        {RAW "atomic_cmp_store u0, v0.x, l(1), l(1)", COMMUTES(NONE), 0},
        {RAW "imm_atomic_iadd r0.x, u0, v0.x, l(1)\nmov o0, r0.x", COMMUTES(NONE), 0},
        {RAW "imm_atomic_iadd r0.x, u0, v0.x, l(1)\nmov o0, r0.x\n" CALLS, COMMUTES(NONE), 0},
        {RAW "imm_atomic_iadd null, u0, v0.x, l(1)\n" CALLS, COMMUTES(ADD), 0},
        {COUNTED "imm_atomic_alloc r0.x, u0\nimm_atomic_consume r0.x, u0", COMMUTES(ADD), 0},
        {COUNTED "imm_atomic_alloc r0.x, u0\nstore_structured u0.x, r0.x, l(0), l(1)",
                COMMUTES(NONE), 0},
};

START_TEST(commutation_is_found)
{
    const struct dxlift_reflection *info = reflect(commutations[_i].text);
    const struct dxlift_resource *last = &info->resources[info->resource_count - 1];

    ck_assert_uint_eq(last->commutation, commutations[_i].commutation);
    ck_assert_uint_eq(last->stored_value, commutations[_i].stored_value);
}
END_TEST

static const struct {
    const char *text;
    uint32_t flags;
} flags[] = {
        {PS "mov o0, v0\nret\ndiscard_z v0.x", 0},
        {PS "discard_z v0.x", DXLIFT_SHADER_DISCARDS},
        {PS "dcl_globalFlags forceEarlyDepthStencil", DXLIFT_SHADER_EARLY_DEPTH},
        {PS "dcl_input_ps linear sample v1.x", DXLIFT_SHADER_PER_SAMPLE},
        {PS "dcl_input_ps_sgv v1.x, sampleIndex", DXLIFT_SHADER_PER_SAMPLE},
        {PS "mov oDepthLE, v0.x", DXLIFT_SHADER_WRITES_DEPTH},
        {PS "mov oStencilRef, v0.x", DXLIFT_SHADER_WRITES_STENCIL},
        {PS "mov oMask, v0.x", DXLIFT_SHADER_WRITES_COVERAGE},
        {PS "mov o0, vInnerCoverage", DXLIFT_SHADER_READS_INNER_COVERAGE},
        {PS "sampleinfo o0.x, rasterizer.x", DXLIFT_SHADER_READS_SAMPLE_COUNT},
        {PS "dcl_uav_raw_rov u1", DXLIFT_SHADER_RASTERIZER_ORDERED},
        {"vs_5_0\ndcl_output_siv o0.x, rendertarget_array_index", DXLIFT_SHADER_WRITES_LAYER},
        {"gs_5_0\ndcl_output_siv o0.x, viewport_array_index", DXLIFT_SHADER_WRITES_VIEWPORT},
};

START_TEST(flag_is_set_alone)
{
    ck_assert_uint_eq(reflect(flags[_i].text)->flags, flags[_i].flags);
}
END_TEST

START_TEST(header_and_registers)
{
    static const char text[] = "ps_4_1\ndcl_input_ps linear v1.x\ndcl_input_ps linear v3.x\n"
                               "dcl_output o2.x\ndcl_temps 1\nmov r0.x, v1.x\nmov o2.x, r0.x\nret";
    const struct dxlift_reflection *info = reflect(text);
    struct bytes dxbc = assemble(text);

    ck_assert(
            info->stage == DXLIFT_STAGE_PIXEL && info->model_major == 4 && info->model_minor == 1);
    for (size_t i = 0; i < 4; i++)
        ck_assert_uint_eq(info->checksum[i], read_u32(dxbc.data + 4 + 4 * i));
    ck_assert_uint_eq(info->input_registers, 0xa);
    ck_assert_uint_eq(info->output_registers, 0x4);
    ck_assert_uint_eq(info->instruction_count, 3);
    ck_assert_uint_eq(info->required_features, 0);
    free(dxbc.data);
}
END_TEST

START_TEST(sig_no_register)
{
    const struct dxlift_reflection *info =
            reflect("// Output signature:\n// sv_TARGET 1 x 1 NONE float\n"
                    "// SV_DepthLessEqual 0 N/A oDepthLE NONE float\nps_5_0\n");

    ck_assert_uint_eq(info->outputs.elements[0].system_value, DXLIFT_SV_TARGET);
    ck_assert_uint_eq(info->outputs.elements[1].system_value, DXLIFT_SV_DEPTH_LESS_EQUAL);
    ck_assert_uint_eq(info->outputs.elements[1].reg, DXLIFT_NONE);
}
END_TEST

START_TEST(sampler_pairs_are_listed_once)
{
    static const struct dxlift_sampler_pair expected[] = {
            {1, 0, 5, 2}, {1, 0, DXLIFT_NONE, 2}, {1, DXLIFT_NONE, 4, DXLIFT_NONE}};
    const struct dxlift_reflection *info =
            reflect("ps_5_1\ndcl_sampler S0[2:2]\ndcl_resource_texture2d (float) T0[4:7]\n"
                    "sample r0, v0, T0[5], S0[2]\nsample r0, r0, T0[5], S0[2]\n"
                    "sample r0, r0, T0[r0.x + 4], S0[2]\nld o0, r0, T0[4]");

    ck_assert_uint_eq(info->sampler_pair_count, ARRAY_SIZE(expected));
    ck_assert_mem_eq(info->sampler_pairs, expected, sizeof(expected));
}
END_TEST

START_TEST(compute_state)
{
    const struct dxlift_reflection *info =
            reflect("cs_5_0\ndcl_immediateConstantBuffer {{1, 2, 3, 4}}\ndcl_tgsm_raw g0, 12\n"
                    "dcl_tgsm_structured g1, 8, 5\ndcl_thread_group 2, 3, 4\n" CLASS);

    ck_assert_mem_eq(info->thread_group, ((uint32_t[]){2, 3, 4}), sizeof(info->thread_group));
    ck_assert_uint_eq(info->shared_memory_size, 52);
    ck_assert_uint_eq(info->interface_slots, 5);
    ck_assert_uint_eq(info->immediate_size, 16);
    ck_assert_uint_eq(read_u32((const uint8_t *)info->immediate_data + 12), 4);
}
END_TEST

START_TEST(geometry_state)
{
    const struct dxlift_reflection *info =
            reflect("gs_5_0\ndcl_inputprimitive lineadj\ndcl_gsinstances 3\ndcl_stream m2\n"
                    "dcl_outputtopology linestrip\ndcl_maxout 9\nemit_stream m0");

    ck_assert_uint_eq(info->input_primitive, DXLIFT_PRIMITIVE_LINE_ADJACENCY);
    ck_assert_uint_eq(info->output_topology, DXLIFT_TOPOLOGY_LINE_STRIP);
    ck_assert(info->max_output_vertices == 9 && info->geometry_instances == 3);
    ck_assert_uint_eq(info->streams, 5);
}
END_TEST

START_TEST(tessellation_state)
{
    const struct dxlift_reflection *info = reflect(
            "hs_5_0\nhs_decls\ndcl_input_control_point_count 12\ndcl_output_control_point_count 3\n"
            "dcl_tessellator_domain domain_quad\ndcl_tessellator_partitioning partitioning_pow2\n"
            "dcl_tessellator_output_primitive output_point\ndcl_hs_max_tessfactor l(9.0)\n"
            "hs_control_point_phase\ndcl_output o4.x\nhs_fork_phase\ndcl_output o0.x");

    ck_assert(info->input_control_points == 12 && info->output_control_points == 3);
    ck_assert_uint_eq(info->domain, DXLIFT_DOMAIN_QUAD);
    ck_assert_uint_eq(info->partitioning, DXLIFT_PARTITIONING_POW2);
    ck_assert_uint_eq(info->tessellator_output, DXLIFT_TESSELLATOR_POINT);
    ck_assert_float_eq(info->max_tess_factor, 9);
    ck_assert(info->patch_location == 5 && info->patch_constants.count == 1);
}
END_TEST

#define TEXTURE PS "dcl_sampler s0\ndcl_resource_texture"
#define FEATURE(name) DXLIFT_FEATURE_##name

static const struct {
    const char *text;
    uint64_t features;
} needs[] = {
        {PS "dtof o0.x, v0", FEATURE(FLOAT64)},
        {PS "mov oStencilRef, v0.x", FEATURE(STENCIL_EXPORT)},
        {PS "mov o0, vInnerCoverage", FEATURE(INNER_COVERAGE)},
        {PS "eval_centroid o0, v0", FEATURE(SAMPLE_SHADING)},
        {PS "dcl_uav_raw_rov u1\nstore_raw u1.x, l(0), v0", FEATURE(PIXEL_INTERLOCK)},
        {PS "dcl_uav_typed_buffer (float) u1\nstore_uav_typed u1, v0, v0",
                FEATURE(WRITE_WITHOUT_FORMAT)},
        {PS "dcl_input_ps_sgv v1.x, primitive_id\nmov o0, v1.x", FEATURE(GEOMETRY)},
        {PS "dcl_input_ps_siv constant v1.x, viewport_array_index\nmov o0, v1.x",
                FEATURE(MULTI_VIEWPORT)},
        {TEXTURE "cubearray (float) t0\nsample o0, v0, t0, s0", FEATURE(CUBE_ARRAY)},
        {TEXTURE "2d (float) t0\nsample_cl_s o0, null, v0, t0, s0, v0.z", FEATURE(MIN_LOD)},
        {TEXTURE "2d (float) t0\ngather4_po o0, v0, v0, t0, s0.x", FEATURE(GATHER_OFFSET)},
        {"ps_5_1\ndcl_resource_raw T0[0:*]\nld_raw o0, l(0), T0[1]", FEATURE(DESCRIPTOR_INDEXING)},
        {"ps_5_1\ndcl_resource_raw T0[0:3]\nld_raw o0, l(0), T0[v0.x]", FEATURE(DYNAMIC_INDEXING)},
        {"vs_5_0\ndcl_input_sgv v0.x, instance_id\nmov o0, v0.x", FEATURE(DRAW_PARAMETERS)},
        {"vs_5_0\ndcl_output_siv o0.x, clip_distance\ndcl_output_siv o0.y, cull_distance",
                FEATURE(CLIP_DISTANCE) | FEATURE(CULL_DISTANCE)},
        {"ds_5_0\ndcl_output_siv o0.x, rendertarget_array_index",
                FEATURE(TESSELLATION) | FEATURE(VIEWPORT_LAYER)},
        {"gs_5_0\nemit_stream m1", FEATURE(GEOMETRY) | FEATURE(GEOMETRY_STREAMS)},
        {PS "discard_z v0.x\nmov o0, vCycleCounter.x\ndtof r0.x, v0", 0},
        {"ps_5_1\ndcl_resource_raw T0[0:3]\nld_raw o0, l(0), T0[v0.x] {nonuniform}",
                FEATURE(DYNAMIC_INDEXING) | FEATURE(DESCRIPTOR_INDEXING)},
        {"ps_5_1\ndcl_resource_raw T0[0:3]\nld_raw_s o0, r0.x, l(0), T0[v0.x]",
                FEATURE(DESCRIPTOR_INDEXING)},
        {"ps_5_1\ndcl_constantbuffer CB0[0:3][1]\ndcl_indexableTemp x0[4], 4\nmov x0[1], v0\n"
         "mov o0, x0[CB0[v0.x][0].x]",
                FEATURE(DYNAMIC_INDEXING)},
        {"vs_5_0\ndcl_input v0.x\ndcl_input_sgv v1.x, vertex_id\ndcl_indexrange v0.x 2\nmov o0, "
         "v[v0.x].x",
                FEATURE(DRAW_PARAMETERS)},
        {"ps_5_1\ndcl_resource_raw T0[0:3000000000]\nld_raw o0, l(0), T0[1]",
                FEATURE(DESCRIPTOR_INDEXING)},
        {"// Input signature:\n// A 0 x 0 NONE uint\n// SV_SampleIndex 0 x 1 SAMPLE uint\n"
         "ps_5_0\ndcl_input_ps constant v0.x\nmov o0, v[v0.x].x",
                FEATURE(SAMPLE_SHADING)},
        {"ps_5_1\ndcl_uav_typed_buffer (uint) U0[0:3]\nimm_atomic_alloc o0.x, U0[v0.x]",
                FEATURE(DYNAMIC_INDEXING)},
        {PS "mov o0, vPrim", FEATURE(GEOMETRY)},

        {PS "dmov r0, v0\nmov o0, r0", 0},
        {PS "dcl_constantbuffer cb0[2]\ndmov r0, cb0[v0.x].zwxy\nmov o0, r0", 0},
        {PS "dmov r0.xy, d(1.0l, 2.0l)\nmov o0, r0.xyxy", 0},
        {PS "dmov r0, -v0\nmov o0, r0", FEATURE(FLOAT64)},
        {PS "dmov_sat r0, v0\nmov o0, r0", FEATURE(FLOAT64)},
        /* Nothing reads these results. */
        {TEXTURE "cubearray (float) t0\nsample r0, v0, t0, s0", 0},
        {"ps_5_1\ndcl_resource_raw T0[0:*]\nld_raw r0, l(0), T0[v0.x]", 0},
        {"vs_5_0\ndcl_input_sgv v0.x, instance_id\nmov r0, v0.x", 0},
        {PS "mov r0, vInnerCoverage", 0},
};

/* A module can be made with just the required features, and without any one of them it cannot. */
START_TEST(required_features_are_exact)
{
    uint64_t required = reflect(needs[_i].text)->required_features;
    struct dxlift_module module =
            translate_text(needs[_i].text, &(struct dxlift_options){.missing_features = ~required});

    ck_assert_uint_eq(required, needs[_i].features);
    ck_assert_uint_eq(module.features, required);
    for (; required; required &= required - 1) {
        uint64_t feature = required & (0 - required);

        refuse_text(needs[_i].text, &(struct dxlift_options){.missing_features = feature},
                DXLIFT_ERROR_MISSING_FEATURE, dxlift_feature_name(feature));
    }
    dxlift_module_free(&module);
}
END_TEST

static const struct {
    const char *text;
    uint64_t feature;
} stores[] = {
        {RAW "store_raw u0.x, l(0), v0", FEATURE(PIXEL_STORES)},
        {COUNTED "imm_atomic_alloc r0.x, u0", FEATURE(PIXEL_STORES)},
        {"vs_5_0\ndcl_uav_raw u0\natomic_or u0, l(0), l(1)", FEATURE(VERTEX_STORES)},
        {RAW "ld_raw o0, l(0), u0", 0},
        {"cs_5_0\ndcl_uav_raw u0\nstore_raw u0.x, l(0), l(1)", 0},
};

/* They stay out of `required_features`, where an older host would refuse a bit that it does not
 * know. */
START_TEST(stores_are_told_apart)
{
    const uint64_t both = FEATURE(PIXEL_STORES) | FEATURE(VERTEX_STORES);
    const struct dxlift_reflection *info = reflect(stores[_i].text);
    struct dxlift_module module =
            translate_text(stores[_i].text, &(struct dxlift_options){.granted_features = both});

    ck_assert_uint_eq(info->store_features, stores[_i].feature);
    ck_assert_uint_eq(info->required_features, 0);
    ck_assert_uint_eq(module.features & both, stores[_i].feature);
    dxlift_module_free(&module);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("reflection");
    TCase *tests = tcase_create("reflection");

    tcase_add_checked_fixture(tests, NULL, free_shader);
    tcase_add_loop_test(tests, resource_is_described, 0, ARRAY_SIZE(resources));
    tcase_add_loop_test(tests, flag_is_set_alone, 0, ARRAY_SIZE(flags));
    tcase_add_loop_test(tests, commutation_is_found, 0, ARRAY_SIZE(commutations));
    tcase_add_test(tests, header_and_registers);
    tcase_add_test(tests, sig_no_register);
    tcase_add_test(tests, sampler_pairs_are_listed_once);
    tcase_add_test(tests, compute_state);
    tcase_add_test(tests, geometry_state);
    tcase_add_test(tests, tessellation_state);
    tcase_add_loop_test(tests, required_features_are_exact, 0, ARRAY_SIZE(needs));
    tcase_add_loop_test(tests, stores_are_told_apart, 0, ARRAY_SIZE(stores));
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
