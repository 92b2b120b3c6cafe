/* Shaders that several of the adapter's tests use. */
#ifndef DXLIFT_TESTS_VKD3D_SHADERS_H
#define DXLIFT_TESTS_VKD3D_SHADERS_H

#define PLAIN_VERTEX_SHADER                                                                        \
    "vs_4_0\n"                                                                                     \
    "dcl_input v0.xyzw\n"                                                                          \
    "dcl_output_siv o0.xyzw, position\n"                                                           \
    "mov o0.xyzw, v0.xyzw\n"                                                                       \
    "ret\n"

#define PLAIN_PIXEL_SHADER                                                                         \
    "ps_4_0\n"                                                                                     \
    "dcl_output o0.xyzw\n"                                                                         \
    "mov o0.xyzw, l(1.0, 2.0, 3.0, 4.0)\n"                                                         \
    "ret\n"

#define STRAY_BREAK_SHADER "ps_4_0\nbreak\nret\n"

#define TYPED_BUFFER_SHADER                                                                        \
    "cs_5_0\n"                                                                                     \
    "dcl_uav_typed_buffer (uint,uint,uint,uint) u0\n"                                              \
    "dcl_temps 1\n"                                                                                \
    "dcl_thread_group 1, 1, 1\n"                                                                   \
    "ld_uav_typed r0.xyzw, l(0,0,0,0), u0.xyzw\n"                                                  \
    "store_uav_typed u0.xyzw, l(1,1,1,1), r0.xyzw\n"                                               \
    "ret\n"

/* Declares a resource of each class and form, in an order that is not that of the registers. */
#define EVERY_RESOURCE_SHADER                                                                      \
    "cs_5_0\n"                                                                                     \
    "dcl_constantbuffer cb2[1], immediateIndexed\n"                                                \
    "dcl_sampler s1, mode_comparison\n"                                                            \
    "dcl_resource_texture2d (float,float,float,float) t5\n"                                        \
    "dcl_resource_raw t3\n"                                                                        \
    "dcl_uav_structured u1, 4\n"                                                                   \
    "dcl_uav_raw u0\n"                                                                             \
    "dcl_temps 1\n"                                                                                \
    "dcl_thread_group 1, 1, 1\n"                                                                   \
    "sample_c_lz r0.x, cb2[0].xyxx, t5.xxxx, s1, cb2[0].z\n"                                       \
    "ld_raw r0.y, r0.x, t3.xxxx\n"                                                                 \
    "imm_atomic_alloc r0.z, u1\n"                                                                  \
    "store_structured u1.x, r0.z, l(0), r0.y\n"                                                    \
    "atomic_iadd u0, l(0), r0.y\n"                                                                 \
    "ret\n"

#endif
