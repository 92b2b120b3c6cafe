// Operands for the mutator to build instructions from. Those after `ret` never run.
ps_5_0
mov r0, v0
dcl_sampler s0
dcl_resource_buffer (uint) t0
dcl_resource_texture1d (float) t1
dcl_resource_texture1darray (sint) t2
dcl_resource_texture2d (float) t3
dcl_resource_texture2darray (uint) t4
dcl_resource_texture2dms(4) (float) t5
dcl_resource_texture2dmsarray(1) (sint) t6
dcl_resource_texture3d (unorm) t7
dcl_resource_texturecube (float) t8
dcl_resource_texturecubearray (sint) t9
dcl_resource_raw t10
dcl_resource_structured t11, 12
dcl_uav_typed_buffer (sint) u2
dcl_uav_typed_texture1darray (float) u3
dcl_uav_typed_texture3d (uint) u4
dcl_input_ps linear v0.xyzw
dcl_output o0.xyzw
mov o0, r0
ret
bfi r0, r0, r1, l(1, 2, 3, 4), l(0)
sampleinfo null, rasterizer
