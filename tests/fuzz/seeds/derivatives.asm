ps_5_0
dcl_constantbuffer cb0[2], dynamicIndexed
dcl_sampler s0
dcl_resource_texture2d (float) t0
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_temps 3
deriv_rtx r2.xy, v1.xyxx
deriv_rty r2.zw, v1.xxxy
sample_d r0.xyzw, v1.xyxx, t0.xyzw, s0, r2.xyxx, r2.zwzz
if_nz v1.x
mul r1.xy, v1.xyxx, cb0[0].xyxx
if_z cb0[1].x
add r1.xy, r1.xyxx, r0.xyxx
endif
sample_b o0.xy, r1.xyxx, t0.xyzw, s0, r0.z
call l0
endif
retc_z r0.w
lod o0.z, r1.xyxx, t0.xxxx, s0
ret
label l0
deriv_rtx_fine o0.w, r1.x
ret
