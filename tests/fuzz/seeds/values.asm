// Operands for the mutator to build instructions from. Those after `ret` never run.
cs_5_0
ld_raw r0, l(0), u0
lt r1.xy, r0, r0.wzyx
dadd r1.zw, r0.zwzw, r0.xyxy
mul r2.xz, r0, r0
dcl_uav_raw u0
dcl_constantbuffer cb0[2]
dcl_thread_group 1, 1, 1
xor r0, r0, r1
store_raw u0.xyzw, l(0), r0
ret
bfi r0, r1, r2, r3, l(0, 1, -1, 32)
bfi r1, l(1.0, -0.0, inf, nan), l(5), d(1.5, -2.0), cb0[0]
dadd null, d(0.0), r1
