// Counts how often each byte occurs in t0. A group counts into shared memory, where atomics are
// cheap, and then adds its counts to u0.
cs_5_0
dcl_constantbuffer cb0[1], immediateIndexed                       // x: the number of bytes.
dcl_resource_raw t0
dcl_uav_structured u0, 4
dcl_input vThreadIDInGroupFlattened
dcl_input vThreadGroupID.x
dcl_temps 3
dcl_tgsm_structured g0, 4, 256
dcl_thread_group 256, 1, 1

store_structured g0.x, vThreadIDInGroupFlattened, l(0), l(0)
sync_g_t

// A group takes 16 KiB, and each of its threads every 256th byte of those.
imad r0.x, vThreadGroupID.x, l(16384), vThreadIDInGroupFlattened
imad r0.y, vThreadGroupID.x, l(16384), l(16384)
umin r0.y, r0.y, cb0[0].x
mov r1.y, l(0)
loop
  uge r0.z, r0.x, r0.y
  breakc_nz r0.z
  and r2.xy, r0.xxxx, l(-4, 3, 0, 0)
  ld_raw r2.x, r2.x, t0.xxxx
  ishl r2.y, r2.y, l(3)
  ubfe r1.x, l(8), r2.y, r2.x
  atomic_iadd g0, r1.xyxx, l(1)
  iadd r0.x, r0.x, l(256)
endloop
sync_g_t

mov r1.x, vThreadIDInGroupFlattened
ld_structured r0.x, r1.x, l(0), g0.xxxx
atomic_iadd u0, r1.xyxx, r0.x
ret
