// Lays a grid of 32 x 32 patches over the height map, with no vertex buffer. Each patch is an
// instance, since lavapipe loses geometry when one instance has very many vertices.
vs_5_0
dcl_sampler s0, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_input_sgv v0.x, vertex_id
dcl_input_sgv v1.x, instance_id
dcl_output o0.xyz
dcl_temps 2

ubfe r0.xy, l(1, 1, 0, 0), l(0, 1, 0, 0), v0.xxxx
ubfe r0.zw, l(0, 0, 5, 5), l(0, 0, 0, 5), v1.xxxx
iadd r0.xy, r0.xyxx, r0.zwzz
utof r0.xy, r0.xyxx
mul r0.xy, r0.xyxx, l(0.03125, 0.03125, 0, 0)
sample_l r1.x, r0.xyxx, t0.xxxx, s0, l(0.0)
mad r1.yz, r0.xxyx, l(0, 16.0, 16.0, 0), l(0, -8.0, 0.0, 0)
mov o0.xyz, r1.yxzy
ret
