// Operands for the mutator to build instructions from. Those after `ret` never run.
ps_5_0
mov r0, v1
dcl_input_ps_siv linear noperspective v0.xyzw, position
dcl_input_ps linear centroid v1.xyz
dcl_input_ps constant v2.x {uint}
dcl_input_ps_sgv v2.y, is_front_face
dcl_input_ps_sgv v2.z, primitive_id
dcl_input_ps_siv linear v3.yz, clip_distance
dcl_output o0.xyzw
dcl_output o1.xy {int}
dcl_indexrange v0.xyzw 4
mov o0, r0
ret
bfi r0, v0, v2, v3, v[r0.x + 0]
bfi o1, vCoverage, vInnerCoverage, o0, l(1)
udiv oDepth, oMask, v9, oDepth
udiv oStencilRef, o[r0.x + 0], r0, o[r0.x + 0]
