// Operands for the mutator to build instructions from. Those after `ret` never run.
ps_5_1
mov r0, v0
dcl_input_ps constant v0.xyzw
dcl_output o0.xyzw
dcl_sampler S0[0:3]
dcl_constantbuffer CB0[2:5][4], dynamicIndexed, space=1
dcl_resource_texture2d (float) T0[8:*]
dcl_resource_structured T1[1:4], 8
dcl_resource_buffer (uint) T2[0:1], space=2
dcl_uav_raw_rov U0[0:1]
dcl_uav_structured U1[4:*], 4
dcl_uav_typed_texture2d (uint) U2[0:7], space=3
discard_z v0.x
mov o0, r0
ret
sample_d r0, r0, T0[r0.x + 8], S0[r0.y + 0], CB0[r0.z + 2][1], CB0[3][r0.x + 0]
sample_d r0, l(1), T0[9], S0[1], r0, l(0, 1, 2, 3)
bufinfo null, T1[r0.x + 1]
bufinfo r0, T2[r0.x + 0]
bufinfo r0, U0[r0.x + 0]
bufinfo r0, U1[r0.x + 4]
bufinfo r0, U2[r0.x + 0]
