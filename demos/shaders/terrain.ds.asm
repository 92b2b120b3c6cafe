// Lifts each new vertex onto the height map, finds how much of the sun it sees, and projects it.
ds_5_0
dcl_input_control_point_count 4
dcl_tessellator_domain domain_quad
dcl_constantbuffer cb0[3], immediateIndexed
dcl_sampler s0, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_input vDomain.xy
dcl_input vicp[4][0].xyz
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw
dcl_temps 4

add r0.xz, vicp[3][0].xxzx, -vicp[0][0].xxzx
mad r0.xz, r0.xxzx, vDomain.xxyx, vicp[0][0].xxzx
mad r1.xy, r0.xzxx, l(0.0625, 0.0625, 0, 0), l(0.5, 0.0, 0, 0)
sample_l r0.y, r1.xyxx, t0.xxxx, s0, l(0.0)

// Walk towards the sun: the nearer the ray passes to the ground, the deeper the shadow.
mov r0.w, l(1.0)
mov r3.x, l(0.04)
loop
  mad r2.xyz, cb0[2].xyzx, r3.xxxx, r0.xyzx
  mad r1.xy, r2.xzxx, l(0.0625, 0.0625, 0, 0), l(0.5, 0.0, 0, 0)
  sample_l r1.x, r1.xyxx, t0.xxxx, s0, l(0.0)
  add r1.x, r2.y, -r1.x
  div r1.x, r1.x, r3.x
  mad_sat r1.x, r1.x, l(14.0), l(0.5)
  min r0.w, r0.w, r1.x
  mad r3.x, r3.x, l(1.13), l(0.01)
  lt r1.x, r3.x, l(7.0)
  breakc_z r1.x
endloop
mov o1.xyzw, r0.xyzw

// The view in the water is the land upside down.
mul r1.y, r0.y, cb0[0].w
mov r1.xz, r0.xxzx
add r1.xyz, r1.xyzx, -cb0[1].xyzx
mul r1.xy, r1.xyxx, cb0[0].xyxx
mad r1.y, r1.z, cb0[0].z, r1.y
mov r1.w, l(0.25)                                                 // Nearer is greater.
mov o0.xyzw, r1.xywz
ret
