// Divides each edge by its length on screen, so that neighbours agree and leave no cracks, and
// drops the patches that are out of view.
hs_5_0
hs_decls
dcl_input_control_point_count 4
dcl_output_control_point_count 4
dcl_tessellator_domain domain_quad
dcl_tessellator_partitioning partitioning_integer
dcl_tessellator_output_primitive output_triangle_cw
dcl_constantbuffer cb0[3], immediateIndexed

hs_control_point_phase
dcl_input vOutputControlPointID
dcl_input v[4][0].xyz
dcl_output o0.xyz
dcl_temps 1
mov r0.x, vOutputControlPointID
mov o0.xyz, v[r0.x + 0][0].xyzx
ret

hs_fork_phase
dcl_input vicp[4][0].xyz
dcl_output_siv o0.x, finalQuadUeq0EdgeTessFactor
dcl_output_siv o1.x, finalQuadVeq0EdgeTessFactor
dcl_output_siv o2.x, finalQuadUeq1EdgeTessFactor
dcl_output_siv o3.x, finalQuadVeq1EdgeTessFactor
dcl_output_siv o4.x, finalQuadUInsideTessFactor
dcl_output_siv o5.x, finalQuadVInsideTessFactor
dcl_temps 3

mov r0.xy, vicp[0][0].yyyy                                        // Heights at the edges' ends.
mov r0.zw, vicp[3][0].yyyy
mov r1.xw, vicp[2][0].yyyy
mov r1.yz, vicp[1][0].yyyy
add r0.xyzw, r0.xyzw, -r1.xyzw
mad r0.xyzw, r0.xyzw, r0.xyzw, l(0.25, 0.25, 0.25, 0.25)
sqrt r0.xyzw, r0.xyzw

add r2.xy, vicp[0][0].xzxx, -cb0[1].xzxx
add r1.xyzw, r2.yyyy, l(0.25, 0.0, 0.25, 0.5)                     // Depths of their middles.
max r1.xyzw, r1.xyzw, l(1.0, 1.0, 1.0, 1.0)
div r0.xyzw, r0.xyzw, r1.xyzw
mad r0.xyzw, r0.xyzw, cb0[1].wwww, l(1.0, 1.0, 1.0, 1.0)

add r2.xy, r2.xyxx, l(0.25, 0.5, 0, 0)
add r2.x, |r2.x|, l(-0.25)
mul r2.x, r2.x, cb0[0].x
lt r2.x, r2.x, r2.y
and r0.xyzw, r0.xyzw, r2.xxxx

mov o0.x, r0.x
mov o1.x, r0.y
mov o2.x, r0.z
mov o3.x, r0.w
max o4.x, r0.y, r0.w
max o5.x, r0.x, r0.z
ret
