// Adds sky, haze and water to the land and its mirror image, which have four texels to a pixel.
ps_5_0
dcl_constantbuffer cb0[3], immediateIndexed
dcl_sampler s0, mode_default
dcl_resource_texture2d (float,float,float,float) t0               // The height map.
dcl_resource_texture2d (float,float,float,float) t1               // The land.
dcl_resource_texture2d (float,float,float,float) t2               // Its mirror image.
dcl_input_ps_siv linear noperspective v0.xy, position
dcl_output o0.xyzw
dcl_temps 11

resinfo r10.xy, l(0), t1.xyzw
mov r9.xyzw, l(0, 0, 0, 0)                                        // The sum, and the count.
loop
  ubfe r0.xy, l(1, 1, 0, 0), l(0, 1, 0, 0), r9.wwww
  utof r0.xy, r0.xyxx
  mad r8.xy, v0.xyxx, l(2.0, 2.0, 0, 0), r0.xyxx
  add r8.xy, r8.xyxx, l(-0.5, -0.5, 0, 0)                         // r8.xy: the texel.
  div r1.xy, r8.xyxx, r10.xyxx
  mad r1.xy, r1.xyxx, l(2.0, -2.0, 0, 0), l(-1.0, 1.0, 0, 0)
  add r1.y, r1.y, -cb0[0].z
  div r1.xy, r1.xyxx, cb0[0].xyxx
  mov r1.z, l(1.0)                                                // r1.xyz: the ray.

  mov r2.zw, l(0, 0, 0, 0)
  ftoi r2.xy, r8.xyxx
  ld r0.xyzw, r2.xyzw, t1.xyzw
  call l0

  // Where the ray meets the water before the land, r8.z is its depth there.
  min r8.z, r1.y, l(-0.00001)
  div r8.z, -cb0[1].y, r8.z
  lt r8.w, r8.z, r0.w
  if_nz r8.w
    call l1
  endif

  // A film's curve, then gamma.
  mad r2.xyz, r0.xyzx, l(2.5, 2.5, 2.5, 0), l(0.05, 0.05, 0.05, 0)
  mad r3.xyz, r0.xyzx, l(2.4, 2.4, 2.4, 0), l(0.8, 0.8, 0.8, 0)
  mad r3.xyz, r3.xyzx, r0.xyzx, l(0.2, 0.2, 0.2, 0)
  mul r0.xyz, r0.xyzx, r2.xyzx
  div_sat r0.xyz, r0.xyzx, r3.xyzx
  add r9.xyz, r9.xyzx, r0.xyzx

  iadd r9.w, r9.w, l(1)
  ult r0.x, r9.w, l(4)
  breakc_z r0.x
endloop
mul r0.xyz, r9.xyzx, l(0.25, 0.25, 0.25, 0)
log r0.xyz, r0.xyzx
mul r0.xyz, r0.xyzx, l(0.4545, 0.4545, 0.4545, 0)
exp o0.xyz, r0.xyzx
mov o0.w, l(1.0)
ret

// Turns r0.xyz, the land at depth r0.w along the ray r1, into what the eye sees. Changes r2 to r4.
label l0
dp3 r2.x, r1.xyzx, r1.xyzx
rsq r2.x, r2.x
dp3 r2.y, r1.xyzx, cb0[2].xyzx
mad r4.w, r2.x, r2.y, l(0.55)
mul_sat r4.w, r4.w, l(0.85)
mul r4.w, r4.w, r4.w                                              // r4.w: nearness to the sun.
movc r0.w, r0.w, r0.w, l(1000.0)                                  // 0 means that there is no land.
lt r2.x, r0.w, l(1000.0)
if_nz r2.x
  // Haze thickens with depth, and lies low.
  mad r2.x, r1.y, r0.w, cb0[1].y
  mul r2.x, |r2.x|, l(-7.0)
  exp r2.x, r2.x
  mad r2.x, r2.x, l(-0.016), l(-0.0021)
  mul r2.x, r2.x, r0.w
  mul r2.x, r2.x, r0.w
  exp r2.x, r2.x
  mad r3.xyz, r4.wwww, l(0.2, 0.08, 0.0, 0), l(0.16, 0.29, 0.54, 0)
  add r0.xyz, r0.xyzx, -r3.xyzx
  mad r0.xyz, r0.xyzx, r2.xxxx, r3.xyzx
else
  mul r2.xyz, |r1.yyyy|, l(-10.5, -9.0, -5.0, 0)
  exp r2.xyz, r2.xyzx
  mad r3.xyz, r4.wwww, l(2.5, 0.8, 0.0, 0), l(1.3, 0.8, 0.35, 0)
  mad r0.xyz, r2.xyzx, r3.xyzx, l(0.0, 0.07, 0.27, 0)

  // The height map, stretched overhead, serves for clouds.
  add r2.x, |r1.y|, l(0.06)
  div r2.xy, r1.xzxx, r2.xxxx
  mad r2.xy, r2.xyxx, l(0.14, 0.22, 0, 0), l(0.05, 0.25, 0, 0)
  sample_l r2.x, r2.xyxx, t0.xxxx, s0, l(0.0)
  mad_sat r2.x, r2.x, l(0.8), l(-0.95)
  mul r2.x, r2.x, r2.x
  mad r3.xyz, r4.wwww, l(1.2, 0.3, -0.05, 0), l(1.2, 0.58, 0.38, 0)
  add r3.xyz, r3.xyzx, -r0.xyzx
  mad r0.xyz, r3.xyzx, r2.xxxx, r0.xyzx
endif
ret

// Puts water at depth r8.z in front of r0. Changes r1 to r6.
label l1
add r5.w, r8.z, -r0.w
mul r5.w, r5.w, l(25.0)
exp r5.w, r5.w                                                    // How much of the bed shows.
mov r5.xyz, r0.xyzx

// Four trains of ripples move the reflection up and down.
mul r2.x, r1.x, r8.z
mul r3.xyzw, r8.zzzz, l(83.0, 131.0, 197.0, 47.0)
mad r3.xyzw, r2.xxxx, l(19.0, -37.0, 61.0, -13.0), r3.xyzw
sincos r4.xyzw, null, r3.xyzw
mad r3.xyzw, r4.wxyz, l(0.9, 0.9, 0.9, 0.9), r3.xyzw
sincos r3.xyzw, null, r3.xyzw
dp4 r2.x, r3.xyzw, l(0.006, 0.005, 0.004, 0.006)
mul r2.x, r2.x, r1.y
mul r2.y, r2.x, cb0[0].y
mul r2.y, r2.y, r10.y
mad r2.y, r2.y, l(-0.5), r8.y
add r6.x, r10.y, l(-1.0)
min r2.y, r2.y, r6.x
add r1.y, r1.y, r2.x
mov r2.x, r8.x
ftoi r6.xy, r2.xyxx
mov r6.zw, l(0, 0, 0, 0)
ld r0.xyzw, r6.xyzw, t2.xyzw
call l0

mul r2.x, r1.y, l(1.5)                                            // Steeper rays reflect less.
exp r2.x, r2.x
mul r2.x, r2.x, l(0.72)
mad r0.xyz, r0.xyzx, r2.xxxx, l(0.001, 0.012, 0.026, 0)
add r5.xyz, r5.xyzx, -r0.xyzx
mad r0.xyz, r5.xyzx, r5.wwww, r0.xyzx
ret
