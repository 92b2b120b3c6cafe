// Covers the land with forest, rock and snow, and lights it by a low sun and by the sky.
// Writes linear light, and in alpha the depth.
ps_5_0
dcl_constantbuffer cb0[3], immediateIndexed
dcl_sampler s0, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_input_ps linear v1.xyzw                                       // The place, and the sun's share.
dcl_output o0.xyzw
dcl_temps 7

// What lies under the water has no mirror image.
max r0.x, v1.y, cb0[0].w
lt r0.x, r0.x, l(-0.012)
discard_nz r0.x

mad r0.xyzw, v1.xzxz, l(0.0625, 0.0625, 0.0625, 0.0625), l(0.5, 0.0, 0.5, 0.0)

// r4: the slope between the nearest texels, and their mean height.
mov r6.x, l(0.0005)
call l0
add r4.xz, r1.xxzx, -r1.yywy
mov r4.y, l(0.016)
dp4 r4.w, r1.xyzw, l(0.25, 0.25, 0.25, 0.25)

// r5.w: how far the place stands out from the land around it. Hollows see less of the sky.
mov r6.x, l(0.006)
call l0
dp4 r5.w, r1.xyzw, l(0.25, 0.25, 0.25, 0.25)
add r5.w, r4.w, -r5.w

// The map, shrunk, adds crags to the slope. r4.xyz becomes the normal.
mul r0.xyzw, r0.xyzw, l(7.0, 7.0, 7.0, 7.0)
mov r6.x, l(0.001)
call l0
add r1.xz, r1.xxzx, -r1.yywy
mad r4.xz, r1.xxzx, l(0.2, 0, 0.2, 0), r4.xxzx
dp3 r4.w, r4.xyzx, r4.xyzx
rsq r4.w, r4.w
mul r4.xyz, r4.xyzx, r4.wwww

// r5.xyz: the colour. Rock, then forest where it is low and flat, then snow where it is high.
mad_sat r1.x, r4.y, l(3.0), l(-1.3)
mad r5.xyz, r1.xxxx, l(0.04, 0.035, 0.02, 0), l(0.07, 0.078, 0.092, 0)
mad r1.x, v1.y, l(-0.9), r4.y
mad_sat r1.x, r1.x, l(5.0), l(-0.9)
add r1.yzw, -r5.xxyz, l(0, 0.024, 0.05, 0.02)
mad r5.xyz, r1.yzwy, r1.xxxx, r5.xyzx
mad r1.x, r4.y, l(1.7), v1.y
mad r1.x, r5.w, l(-6.0), r1.x
mad_sat r1.x, r1.x, l(5.0), l(-10.3)
add r1.yzw, -r5.xxyz, l(0, 0.62, 0.66, 0.72)
mad r5.xyz, r1.yzwy, r1.xxxx, r5.xyzx

mad_sat r1.x, r5.w, l(9.0), l(0.8)
mad r1.y, r4.y, l(0.5), l(0.5)
mul r1.x, r1.x, r1.y
mul r2.xyz, r1.xxxx, l(0.3, 0.5, 0.85, 0)
dp3_sat r1.x, r4.xyzx, cb0[2].xyzx
mul r1.x, r1.x, v1.w
mad r2.xyz, r1.xxxx, l(5.6, 2.3, 0.75, 0), r2.xyzx
mul o0.xyz, r2.xyzx, r5.xyzx
add o0.w, v1.z, -cb0[1].z
ret

// r1: the heights at the distance r6.x to the west, east, south and north of r0. Changes r2, r3.
label l0
mad r2.xyzw, r6.xxxx, l(-1.0, 0.0, 1.0, 0.0), r0.xyzw
mad r3.xyzw, r6.xxxx, l(0.0, -1.0, 0.0, 1.0), r0.xyzw
sample_l r1.x, r2.xyxx, t0.xxxx, s0, l(0.0)
sample_l r1.y, r2.zwzz, t0.xxxx, s0, l(0.0)
sample_l r1.z, r3.xyxx, t0.xxxx, s0, l(0.0)
sample_l r1.w, r3.zwzz, t0.xxxx, s0, l(0.0)
ret
