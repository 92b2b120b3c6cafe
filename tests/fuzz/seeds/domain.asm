// Operands for the mutator to build instructions from. Those after `ret` never run.
ds_5_0
mov r0, vicp[1][0]
dcl_input_control_point_count 3
dcl_input vicp[3][0].xyzw
dcl_input_siv vpc0.x, finalQuadUInsideTessFactor
dcl_input vpc1.zw {uint}
dcl_output_siv o0.xyzw, position
dcl_output_siv o1.y, viewport_array_index
mov o0, r0
ret
bfi o[r0.x + 0], vicp[r0.x + 0][r0.y + 0], vpc0, vpc[r0.x + 0], vDomain
udiv r0, o1, vPrim, vocp[0][5]
