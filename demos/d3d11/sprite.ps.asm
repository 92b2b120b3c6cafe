// Passes a texel through an interface, and appends the pixel's x to a list. The vertex shader does
// not write v2, which must then read 0.
//
//   class Tint : Filter { float4 factor; ... };     multiplies
//   class Negative : Filter { ... };                subtracts from 1
//   cbuffer Filters : register(b2) { Negative negative; Tint tints[2]; };
ps_5_0
dcl_sampler s1, mode_default
dcl_resource_texture2d (float,float,float,float) t3
dcl_uav_structured u1, 4
dcl_function_body fb0
dcl_function_body fb1
dcl_function_table ft0 = {fb0}
dcl_function_table ft1 = {fb1}
dcl_interface fp0[1][1] = {ft0, ft1}
dcl_input_ps_siv linear noperspective v0.x, position
dcl_input_ps linear v1.xy
dcl_input_ps linear v2.xyzw
dcl_output o0.xyzw
dcl_temps 2
sample r0.xyzw, v1.xyxx, t3.xyzw, s1
fcall fp0[0][0]
add o0.xyzw, r0.xyzw, v2.xyzw
imm_atomic_alloc r1.x, u1
store_structured u1.x, r1.x, l(0), v0.x
ret

label fb0
add r0.xyzw, -r0.xyzw, l(1.0, 1.0, 1.0, 1.0)
ret

label fb1
mov r1.xy, this[0].xyxx
mul r0.xyzw, r0.xyzw, cb[r1.x + 0][r1.y + 0].xyzw
ret
