// Operands for the mutator to build instructions from. Those after `ret` never run.
hs_5_0
hs_decls
dcl_input_control_point_count 3
dcl_output_control_point_count 2
hs_control_point_phase
mov r0, v[1][0]
dcl_input v[3][0].xyzw
dcl_output o0.xyz
mov o0, r0
hs_fork_phase
mov r0, vocp[1][0]
dcl_hs_fork_phase_instance_count 2
dcl_output_siv o0.x, finalTriUeq0EdgeTessFactor
dcl_output o1.yz
mov o1, r0
hs_join_phase
mov r0, vpc1
dcl_output o2.xyzw
mov o2, r0
ret
bfi o[r0.x + 0], vicp[r0.x + 0][r0.y + 0], vocp[r0.x + 0][r0.y + 0], vpc[r0.x + 0], o0
bfi r0, vForkInstanceID, vJoinInstanceID, vOutputControlPointID, vPrim
