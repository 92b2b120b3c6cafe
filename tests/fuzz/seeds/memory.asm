// Operands for the mutator to build instructions from. Those after `ret` never run.
cs_5_0
ld_raw r0, l(0), u0
dcl_uav_raw u0
dcl_uav_structured u1, 20
dcl_uav_typed_texture2d (sint) u2
dcl_resource_raw t0
dcl_resource_structured t1, 4
dcl_tgsm_raw g0, 16
dcl_tgsm_structured g1, 12, 3
dcl_constantbuffer cb0[2], dynamicIndexed
dcl_indexableTemp x0[3], 4
dcl_immediateConstantBuffer {{1, 0, 0.5, 0}, {2, 0, 1.5, 0}}
dcl_thread_group 4, 2, 1
store_raw u0.xyzw, l(0), r0
ret
bfi r0, r0, l(8), cb0[1], cb0[r0.x + 1]
bfi r0, x0[1], x0[r0.y + 0], icb[r0.z + 0], vThreadID
udiv x0[r0.x + 0], null, vThreadIDInGroupFlattened, vCycleCounter
