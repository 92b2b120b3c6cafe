// Operands for the mutator to build instructions from. Those after `ret` never run.
gs_5_0
mov r0, v[0][0]
dcl_inputprimitive lineadj
dcl_input_siv v[4][0].xyzw, position
dcl_input_siv v[4][1].xy, cull_distance
dcl_input v[4][2].yz {int}
dcl_stream m0
dcl_output_siv o0.xyzw, position
dcl_output_siv o1.x, rendertarget_array_index
dcl_stream m2
dcl_output o0.xy
dcl_output_siv o1.zw, clip_distance
dcl_maxout 4
mov o0, r0
emit_stream m0
ret
bfi r0, v[r0.x + 0][1], v[1][r0.y + 0], v[7][2], vPrim
udiv o1, o[r0.x + 0], vGSInstanceID, o0
