// Operands for the mutator to build instructions from. Those after `ret` never run.
ps_5_0
mov r0, v0
dcl_input_ps linear v0.xyzw
dcl_output o0.xyzw
dcl_sampler s0
dcl_uav_raw u1
dcl_function_body fb0
dcl_function_table ft0 = {fb0}
dcl_interface_dynamicindexed fp0[2][1] = {ft0}
loop
breakc_z r0.x
call l0
fcall fp0[r0.x + 0][0]
endloop
mov o0, r0
ret
bfi r0, this[0], this[r0.x + 0], cb[r0.x + 0][r0.y + 1], l(3)
label l0
sample_indexable(texture2d)(float) r0, r0, t[r0.x + 0], s[r0.y + 0]
label fb0
nop
