cs_5_0
dcl_uav_raw u0
dcl_input vThreadIDInGroupFlattened
dcl_temps 2
dcl_tgsm_raw g0, 256
dcl_thread_group 8, 8, 1
ishl r0.x, vThreadIDInGroupFlattened, l(2)
loop
breakc_nz r0.z
store_raw g0.x, r0.x, r0.x
xor r0.y, r0.x, l(4)
ld_raw r1.x, r0.y, g0.xxxx
if_nz r1.x
atomic_iadd u0, r0.y, r1.x
ld_raw r1.y, r0.x, u0.xxxx
endif
iadd r0.z, r0.z, l(1)
endloop
store_raw u0.x, r0.x, r1.y
ret
