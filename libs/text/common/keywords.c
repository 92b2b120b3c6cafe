#include "common/keywords.h"

static const char *const stage_words[] = {"ps", "vs", "gs", "hs", "ds", "cs"};

static const char *const dimension_words[] = {"unknown", "buffer", "texture1d", "texture2d",
        "texture2dms", "texture3d", "texturecube", "texture1darray", "texture2darray",
        "texture2dmsarray", "texturecubearray", "raw_buffer", "structured_buffer"};

static const char *const return_type_words[] = {NULL, "unorm", "snorm", "sint", "uint", "float",
        "mixed", "double", "<continued>", "<unused>"};

static const char *const precision_words[] = {
        "def32", "min16f", "min2_8f", NULL, "min16i", "min16u"};

static const char *const interpolation_words[] = {"undefined", "constant", "linear",
        "linear centroid", "linear noperspective", "linear noperspective centroid", "linear sample",
        "linear noperspective sample"};

static const char *const system_value_words[] = {"undefined", "position", "clip_distance",
        "cull_distance", "rendertarget_array_index", "viewport_array_index", "vertex_id",
        "primitive_id", "instance_id", "is_front_face", "sampleIndex",
        "finalQuadUeq0EdgeTessFactor", "finalQuadVeq0EdgeTessFactor", "finalQuadUeq1EdgeTessFactor",
        "finalQuadVeq1EdgeTessFactor", "finalQuadUInsideTessFactor", "finalQuadVInsideTessFactor",
        "finalTriUeq0EdgeTessFactor", "finalTriVeq0EdgeTessFactor", "finalTriWeq0EdgeTessFactor",
        "finalTriInsideTessFactor", "finalLineDetailTessFactor", "finalLineDensityTessFactor"};

static const char *const sampler_mode_words[] = {"mode_default", "mode_comparison", "mode_mono"};

static const char *const buffer_access_words[] = {"immediateIndexed", "dynamicIndexed"};

static const char *const primitive_words[] = {"undefined", "point", "line", "triangle", NULL, NULL,
        "lineadj", "triangleadj", "patch1", "patch2", "patch3", "patch4", "patch5", "patch6",
        "patch7", "patch8", "patch9", "patch10", "patch11", "patch12", "patch13", "patch14",
        "patch15", "patch16", "patch17", "patch18", "patch19", "patch20", "patch21", "patch22",
        "patch23", "patch24", "patch25", "patch26", "patch27", "patch28", "patch29", "patch30",
        "patch31", "patch32"};

static const char *const topology_words[] = {"undefined", "pointlist", "linelist", "linestrip",
        "trianglelist", "trianglestrip", [10] = "linelistadj", "linestripadj", "trianglelistadj",
        "trianglestripadj"};

static const char *const domain_words[] = {
        "domain_undefined", "domain_isoline", "domain_tri", "domain_quad"};

static const char *const partitioning_words[] = {"partitioning_undefined", "partitioning_integer",
        "partitioning_pow2", "partitioning_fractional_odd", "partitioning_fractional_even"};

static const char *const tess_output_words[] = {"output_undefined", "output_point", "output_line",
        "output_triangle_cw", "output_triangle_ccw"};

static const char *const global_flag_words[] = {[11] = "refactoringAllowed",
        "enableDoublePrecisionFloatOps",
        "forceEarlyDepthStencil",
        "enableRawAndStructuredBuffers",
        "skipOptimization",
        "enableMinimumPrecision",
        "enable11_1DoubleExtensions",
        "enable11_1ShaderExtensions",
        "allResourcesBound"};

static const char *const uav_flag_words[] = {[16] = "glc", [17] = "rov", [23] = "opc"};

static const char *const interface_flag_words[] = {[11] = "dynamicindexed"};

static const char *const sync_flag_words[] = {[11] = "t", "g", "ugroup", "uglobal"};

static const char *const resinfo_flag_words[] = {[11] = "rcpFloat", "uint"};

static const char *const sampleinfo_flag_words[] = {[11] = "uint"};

static const char *const table_title_words[] = {"Input", "Output", "Patch Constant"};

static const char *const table_system_value_words[] = {"NONE", "POS", "CLIPDST", "CULLDST",
        "RTINDEX", "VPINDEX", "VERTID", "PRIMID", "INSTID", "FFACE", "SAMPLE", "QUADEDGE",
        "QUADINT", "TRIEDGE", "TRIINT", "LINEDET", "LINEDEN", [DXLIFT_SV_TARGET] = "TARGET",
        "DEPTH", "COVERAGE", "DEPTHGE", "DEPTHLE", "STENCILREF"};

static const char *const table_type_words[] = {"unknown", "uint", "int", "float"};

/* As vkd3d-compiler and people write them. */
static const struct keyword return_type_aliases[] = {{"int", 3}};
static const struct keyword precision_aliases[] = {
        {"FLOAT_16", 1}, {"FIXED_8_2", 2}, {"INT_16", 4}, {"UINT_16", 5}};
static const struct keyword sampler_mode_aliases[] = {{"comparisonMode", 1}};
static const struct keyword primitive_aliases[] = {{"pointlist", 1}, {"linelist", 2},
        {"trianglelist", 3}, {"linelist_adj", 6}, {"trianglelist_adj", 7}};
static const struct keyword table_title_aliases[] = {{"patch_constant", 2}};
static const struct keyword table_type_aliases[] = {{"sint", DXLIFT_COMPONENT_SINT}};

const struct keywords *keywords_of(enum keyword_set set)
{
#define SET(set, words, what) [KEYWORDS_##set] = { words, ARRAY_SIZE(words), what, NULL, 0 }
#define SET_AND_ALIASES(set, words, what, aliases)                                                 \
    [KEYWORDS_##set] = {words, ARRAY_SIZE(words), what, aliases, ARRAY_SIZE(aliases)}
    static const struct keywords sets[] = {
            SET(STAGE, stage_words, "a stage"),
            SET(DIMENSION, dimension_words, "a dimension such as texture2d"),
            SET_AND_ALIASES(RETURN_TYPE, return_type_words, "a return type such as float or sint",
                    return_type_aliases),
            SET_AND_ALIASES(
                    PRECISION, precision_words, "a precision such as min16f", precision_aliases),
            SET(INTERPOLATION, interpolation_words, "an interpolation mode such as linear"),
            SET(SYSTEM_VALUE, system_value_words, "a system value such as position"),
            SET_AND_ALIASES(SAMPLER_MODE, sampler_mode_words, "mode_default or mode_comparison",
                    sampler_mode_aliases),
            SET(BUFFER_ACCESS, buffer_access_words, "immediateIndexed or dynamicIndexed"),
            SET_AND_ALIASES(
                    PRIMITIVE, primitive_words, "a primitive such as triangle", primitive_aliases),
            SET(TOPOLOGY, topology_words, "a topology such as trianglestrip"),
            SET(DOMAIN, domain_words, "a domain such as domain_tri"),
            SET(PARTITIONING, partitioning_words, "a partitioning such as partitioning_integer"),
            SET(TESS_OUTPUT, tess_output_words, "a primitive such as output_triangle_cw"),
            SET(GLOBAL_FLAG, global_flag_words, "a flag such as refactoringAllowed"),
            SET(UAV_FLAG, uav_flag_words, "glc, rov or opc"),
            SET(INTERFACE_FLAG, interface_flag_words, "dynamicindexed"),
            SET(SYNC_FLAG, sync_flag_words, "uglobal, ugroup, g or t"),
            SET(RESINFO_FLAG, resinfo_flag_words, "rcpFloat or uint"),
            SET(SAMPLEINFO_FLAG, sampleinfo_flag_words, "uint"),
            SET_AND_ALIASES(
                    TABLE_TITLE, table_title_words, "a signature's title", table_title_aliases),
            SET(TABLE_SYSTEM_VALUE, table_system_value_words, "a system value such as NONE or POS"),
            SET_AND_ALIASES(TABLE_TYPE, table_type_words, "a format such as float, int or uint",
                    table_type_aliases),
    };
#undef SET
#undef SET_AND_ALIASES

    return &sets[set];
}

const char *keyword_name(enum keyword_set set, uint32_t value)
{
    const struct keywords *keywords = keywords_of(set);

    return value < keywords->count ? keywords->names[value] : NULL;
}

void buffer_add_keyword(struct buffer *buffer, enum keyword_set set, uint32_t value)
{
    const char *name = keyword_name(set, value);

    if (name)
        buffer_add_string(buffer, name);
    else
        buffer_add_decimal(buffer, value);
}
