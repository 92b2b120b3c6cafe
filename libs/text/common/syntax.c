#include "common/syntax.h"

const struct register_syntax *register_syntax(unsigned type)
{
    static const struct register_syntax registers[OPERAND_TYPE_LIMIT] = {
            [OPERAND_TEMP] = {"r", SHAPE_VECTOR},
            [OPERAND_INPUT] = {"v", SHAPE_VECTOR},
            [OPERAND_OUTPUT] = {"o", SHAPE_VECTOR},
            [OPERAND_INDEXABLE_TEMP] = {"x", SHAPE_VECTOR},
            [OPERAND_IMMEDIATE32] = {"l", SHAPE_VECTOR},
            [OPERAND_IMMEDIATE64] = {"d", SHAPE_VECTOR},
            [OPERAND_SAMPLER] = {"s", SHAPE_NAME},
            [OPERAND_RESOURCE] = {"t", SHAPE_RESOURCE},
            [OPERAND_CONSTANT_BUFFER] = {"cb", SHAPE_VECTOR},
            [OPERAND_IMMEDIATE_BUFFER] = {"icb", SHAPE_VECTOR},
            [OPERAND_LABEL] = {"l", SHAPE_NAME},
            [OPERAND_PRIMITIVE_ID] = {"vPrim", SHAPE_ID},
            [OPERAND_DEPTH] = {"oDepth", SHAPE_SCALAR},
            [OPERAND_NULL] = {"null", SHAPE_NAME},
            [OPERAND_RASTERIZER] = {"rasterizer", SHAPE_RESOURCE},
            [OPERAND_OUTPUT_COVERAGE] = {"oMask", SHAPE_ID},
            [OPERAND_STREAM] = {"m", SHAPE_NAME},
            [OPERAND_FUNCTION_BODY] = {"fb", SHAPE_NAME},
            [OPERAND_FUNCTION_TABLE] = {"ft", SHAPE_NAME},
            [OPERAND_INTERFACE] = {"fp", SHAPE_NAME},
            [OPERAND_FUNCTION_INPUT] = {"fi", SHAPE_VECTOR},
            [OPERAND_FUNCTION_OUTPUT] = {"fo", SHAPE_VECTOR},
            [OPERAND_CONTROL_POINT_ID] = {"vOutputControlPointID", SHAPE_ID},
            [OPERAND_FORK_INSTANCE] = {"vForkInstanceID", SHAPE_NAME},
            [OPERAND_JOIN_INSTANCE] = {"vJoinInstanceID", SHAPE_NAME},
            [OPERAND_INPUT_CONTROL_POINT] = {"vicp", SHAPE_VECTOR},
            [OPERAND_OUTPUT_CONTROL_POINT] = {"vocp", SHAPE_VECTOR},
            [OPERAND_PATCH_CONSTANT] = {"vpc", SHAPE_VECTOR},
            [OPERAND_DOMAIN_POINT] = {"vDomain", SHAPE_VECTOR},
            [OPERAND_THIS] = {"this", SHAPE_VECTOR},
            [OPERAND_UAV] = {"u", SHAPE_RESOURCE},
            [OPERAND_SHARED_MEMORY] = {"g", SHAPE_RESOURCE},
            [OPERAND_THREAD_ID] = {"vThreadID", SHAPE_VECTOR},
            [OPERAND_GROUP_ID] = {"vThreadGroupID", SHAPE_VECTOR},
            [OPERAND_THREAD_IN_GROUP] = {"vThreadIDInGroup", SHAPE_VECTOR},
            [OPERAND_INPUT_COVERAGE] = {"vCoverage", SHAPE_SCALAR},
            [OPERAND_THREAD_INDEX] = {"vThreadIDInGroupFlattened", SHAPE_ID},
            [OPERAND_GS_INSTANCE] = {"vGSInstanceID", SHAPE_ID},
            [OPERAND_DEPTH_GREATER_EQUAL] = {"oDepthGE", SHAPE_SCALAR},
            [OPERAND_DEPTH_LESS_EQUAL] = {"oDepthLE", SHAPE_SCALAR},
            [OPERAND_CYCLE_COUNTER] = {"vCycleCounter", SHAPE_VECTOR},
            [OPERAND_STENCIL_REF] = {"oStencilRef", SHAPE_SCALAR},
            [OPERAND_INNER_COVERAGE] = {"vInnerCoverage", SHAPE_SCALAR},
    };

    return &registers[type];
}

bool opcode_flag_set(unsigned opcode, enum keyword_set *set)
{
    switch (opcode) {
    case OP_SYNC:
        *set = KEYWORDS_SYNC_FLAG;
        return true;
    case OP_RESINFO:
        *set = KEYWORDS_RESINFO_FLAG;
        return true;
    case OP_SAMPLE_INFO:
        *set = KEYWORDS_SAMPLEINFO_FLAG;
        return true;
    case OP_DCL_INTERFACE:
        *set = KEYWORDS_INTERFACE_FLAG;
        return true;
    case OP_DCL_UAV_TYPED:
    case OP_DCL_UAV_RAW:
    case OP_DCL_UAV_STRUCTURED:
        *set = KEYWORDS_UAV_FLAG;
        return true;
    default:
        return false;
    }
}

bool opcode_has_test(unsigned opcode)
{
    return opcode_info(opcode)->operands[0] == 'c';
}

bool fxc_padding(unsigned opcode, unsigned first_source_type, uint32_t offsets, uint32_t dimension,
        uint32_t *padding)
{
    uint32_t kind = bit_field(dimension, DIMENSION_SHIFT, 5);

    *padding = opcode == OP_SAMPLE_D_CL_S ? 0x2000 : 0;
    if (opcode == OP_SAMPLE_POS)
        return first_source_type == OPERAND_RESOURCE;
    /* These leave room for an offset that they could have had. */
    return opcode >= OP_SAMPLE_L_S && opcode <= OP_SAMPLE_C_CL_S && !offsets && dimension
            && kind != DXLIFT_DIMENSION_CUBE && kind != DXLIFT_DIMENSION_CUBE_ARRAY;
}

const char *declaration_layout(unsigned opcode)
{
    static const char *const layouts[OPCODE_LIMIT] = {
            [OP_DCL_RESOURCE] = "_%D%m %r%s",
            [OP_DCL_RESOURCE_RAW] = " %o%s",
            [OP_DCL_RESOURCE_STRUCTURED] = " %o, %n%s",
            [OP_DCL_UAV_TYPED] = "_%D%x %r%s",
            [OP_DCL_UAV_RAW] = "%x %o%s",
            [OP_DCL_UAV_STRUCTURED] = "%x %o, %n%s",
            [OP_DCL_CONSTANT_BUFFER] = " %o%z, %A%s",
            [OP_DCL_SAMPLER] = " %o, %M%s",
            [OP_DCL_TGSM_RAW] = " %o, %n",
            [OP_DCL_TGSM_STRUCTURED] = " %o, %n, %n",

            [OP_DCL_INPUT] = " %o",
            [OP_DCL_INPUT_SGV] = " %o, %v",
            [OP_DCL_INPUT_SIV] = " %o, %v",
            [OP_DCL_INPUT_PS] = " %I %o",
            [OP_DCL_INPUT_PS_SGV] = " %I %o, %v",
            [OP_DCL_INPUT_PS_SIV] = " %I %o, %v",
            [OP_DCL_OUTPUT] = " %o",
            [OP_DCL_OUTPUT_SGV] = " %o, %v",
            [OP_DCL_OUTPUT_SIV] = " %o, %v",
            [OP_DCL_INDEX_RANGE] = " %o %n",

            [OP_DCL_GLOBAL_FLAGS] = "%g",
            [OP_DCL_TEMPS] = " %n",
            [OP_DCL_INDEXABLE_TEMP] = " x%n[%n], %n",
            [OP_DCL_THREAD_GROUP] = " %n, %n, %n",

            [OP_DCL_INPUT_PRIMITIVE] = " %P",
            [OP_DCL_OUTPUT_TOPOLOGY] = " %T",
            [OP_DCL_MAX_OUTPUT] = " %n",
            [OP_DCL_GS_INSTANCES] = " %n",
            [OP_DCL_STREAM] = " %o",

            [OP_DCL_INPUT_CONTROL_POINTS] = " %c",
            [OP_DCL_OUTPUT_CONTROL_POINTS] = " %c",
            [OP_DCL_TESS_DOMAIN] = " %N",
            [OP_DCL_TESS_PARTITIONING] = " %R",
            [OP_DCL_TESS_OUTPUT] = " %O",
            [OP_DCL_MAX_TESS_FACTOR] = " %f",
            [OP_DCL_FORK_INSTANCES] = " %n",
            [OP_DCL_JOIN_INSTANCES] = " %n",

            [OP_DCL_FUNCTION_BODY] = " fb%n",
            [OP_DCL_FUNCTION_TABLE] = " ft%n%b",
            [OP_DCL_INTERFACE] = "%x fp%n%t",
    };

    return layouts[opcode] ? layouts[opcode] : "";
}

const struct control_field *control_field(char letter)
{
    static const struct control_field fields[] = {
            {'A', KEYWORDS_BUFFER_ACCESS, 1},
            {'D', KEYWORDS_DIMENSION, 5},
            {'I', KEYWORDS_INTERPOLATION, 4},
            {'M', KEYWORDS_SAMPLER_MODE, 4},
            {'N', KEYWORDS_DOMAIN, 2},
            {'O', KEYWORDS_TESS_OUTPUT, 3},
            {'P', KEYWORDS_PRIMITIVE, 6},
            {'R', KEYWORDS_PARTITIONING, 3},
            {'T', KEYWORDS_TOPOLOGY, 6},
    };
    size_t i = 0;

    while (i + 1 < ARRAY_SIZE(fields) && fields[i].letter != letter)
        i++;
    return &fields[i];
}

const struct special_element *special_element(size_t index)
{
    static const struct special_element elements[] = {
            {"primID", "SV_PrimitiveID", OPERAND_PRIMITIVE_ID, DXLIFT_SV_PRIMITIVE_ID,
                    DXLIFT_COMPONENT_UINT},
            {"oDepth", "SV_Depth", OPERAND_DEPTH, DXLIFT_SV_DEPTH, DXLIFT_COMPONENT_FLOAT},
            {"oDepthGE", "SV_DepthGreaterEqual", OPERAND_DEPTH_GREATER_EQUAL,
                    DXLIFT_SV_DEPTH_GREATER_EQUAL, DXLIFT_COMPONENT_FLOAT},
            {"oDepthLE", "SV_DepthLessEqual", OPERAND_DEPTH_LESS_EQUAL, DXLIFT_SV_DEPTH_LESS_EQUAL,
                    DXLIFT_COMPONENT_FLOAT},
            {"oMask", "SV_Coverage", OPERAND_OUTPUT_COVERAGE, DXLIFT_SV_COVERAGE,
                    DXLIFT_COMPONENT_UINT},
            {"oStencilRef", "SV_StencilRef", OPERAND_STENCIL_REF, DXLIFT_SV_STENCIL_REF,
                    DXLIFT_COMPONENT_UINT},
    };

    return index < ARRAY_SIZE(elements) ? &elements[index] : NULL;
}

const struct special_element *special_element_of_operand(uint32_t type)
{
    const struct special_element *special;

    for (size_t i = 0; (special = special_element(i)) && special->operand != type;)
        i++;
    return special;
}

enum dxlift_component_type precision_type(uint32_t precision)
{
    enum {
        PRECISION_SINT_16 = 4,
        PRECISION_UINT_16 = 5
    };

    if (precision == PRECISION_SINT_16)
        return DXLIFT_COMPONENT_SINT;
    return precision == PRECISION_UINT_16 ? DXLIFT_COMPONENT_UINT : DXLIFT_COMPONENT_FLOAT;
}
