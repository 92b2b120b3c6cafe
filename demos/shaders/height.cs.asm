// Fills the height map: fractal mountains around a lake. The map spans x = -8..8 and z = 0..16,
// and the water is at height 0.
cs_5_0
dcl_uav_typed_texture2d (float,float,float,float) u0
dcl_input vThreadID.xy
dcl_temps 7
dcl_thread_group 8, 8, 1

resinfo_indexable(texture2d)(float,float,float,float) r1.xy, l(0), u0.xyzw
utof r6.xy, vThreadID.xyxx
div r6.xy, r6.xyxx, r1.xyxx
mad r6.xy, r6.xyxx, l(16.0, 16.0, 0, 0), l(-8.0, 0.0, 0, 0)       // r6.xy: the place

// Octaves of ridged noise. Each counts less where those before it are steep, as if eroded.
mad r0.xy, r6.xyxx, l(0.3, 0.3, 0, 0), l(11.3, 4.6, 0, 0)
mov r5.xyzw, l(0.0, 0.0, 0.0, 1.0)                                // slope.xy, sum, amplitude
loop
  call l0
  mad r1.x, r1.x, l(2.0), l(-1.0)
  add r1.x, l(1.0), -|r1.x|
  mad r5.xy, r1.yzyy, l(0.55, 0.55, 0, 0), r5.xyxx
  dp2 r1.w, r5.xyxx, r5.xyxx
  add r1.w, r1.w, l(1.0)
  div r1.x, r1.x, r1.w
  mad r5.z, r1.x, r5.w, r5.z
  mul r5.w, r5.w, l(0.52)
  lt r1.w, r5.w, l(0.002)
  breakc_nz r1.w
  mul r1.xy, r0.yxyy, l(-1.22, 1.22, 0, 0)                        // Turned, to hide the lattice.
  mad r0.xy, r0.xyxx, l(1.62, 1.62, 0, 0), r1.xyxx
endloop

// The land rises with the distance from the lake's middle.
mad r1.xy, r6.xyxx, l(0.15, 0.125, 0, 0), l(0.0, -0.3, 0, 0)
dp2_sat r1.x, r1.xyxx, r1.xyxx
mad r1.y, r1.x, l(-1.0), l(2.0)
mul r1.x, r1.x, r1.y
mad r1.x, r1.x, l(1.65), l(0.05)
mad r1.x, r5.z, r1.x, l(-0.55)
store_uav_typed u0.xyzw, vThreadID.xyyy, r1.xxxx
ret

// Value noise at r0.xy: r1.x is the value, and r1.yz its gradient. Changes r2 to r4.
label l0
round_ni r1.xy, r0.xyxx
ftoi r1.xy, r1.xyxx
iadd r2.xyzw, r1.xxxx, l(0, 1, 0, 1)                              // Hash the cell's corners.
iadd r3.xyzw, r1.yyyy, l(0, 0, 1, 1)
imad r2.xyzw, r3.xyzw, l(7919, 7919, 7919, 7919), r2.xyzw
imul null, r2.xyzw, r2.xyzw, l(0x9e3779b1, 0x9e3779b1, 0x9e3779b1, 0x9e3779b1)
ushr r3.xyzw, r2.xyzw, l(15, 15, 15, 15)
xor r2.xyzw, r2.xyzw, r3.xyzw
imul null, r2.xyzw, r2.xyzw, l(0x85ebca6b, 0x85ebca6b, 0x85ebca6b, 0x85ebca6b)
ushr r2.xyzw, r2.xyzw, l(16, 16, 16, 16)
utof r2.xyzw, r2.xyzw
div r2.xyzw, r2.xyzw, l(65535.0, 65535.0, 65535.0, 65535.0)

frc r3.xyzw, r0.xyxy                                              // The fade, and its derivative.
mad r4.xyzw, r3.xyzw, l(-2.0, -2.0, -6.0, -6.0), l(3.0, 3.0, 6.0, 6.0)
mul r4.xyzw, r4.xyzw, r3.xyzw
mul r4.xy, r4.xyxx, r3.xyxx

add r3.zw, r2.yyyw, -r2.xxxz                                      // Blend along x, then along y.
mad r3.xy, r3.zwzz, r4.xxxx, r2.xzxx
add r2.xy, r3.ywyy, -r3.xzxx
mad r1.xy, r2.xyxx, r4.yyyy, r3.xzxx
mul r1.y, r1.y, r4.z
mul r1.z, r2.x, r4.w
ret
