"""dxlift-compare finds planted faults, and calls nothing else a fault."""
import os
import re
import struct
import subprocess
from pathlib import Path

from program import COMPUTE, ProgramTest, main, read, write

COMPARE = os.environ["DXLIFT_COMPARE"]

PIXEL = """ps_5_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_sampler s0, mode_default
dcl_resource_texture2d (float,float,float,float) t1
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_temps 2
sample r0.xyzw, v1.xyxx, t1.xyzw, s0
lt r1.x, v1.x, l(0.3)
discard_nz r1.x
mul o0.xyzw, r0.xyzw, cb0[0].xyzw
ret
"""

SKINNING = """vs_5_0
dcl_constantbuffer cb2[200], dynamicIndexed
dcl_input v0.xyzw
dcl_input v1.x
dcl_output_siv o0.xyzw, position
dcl_output o1.xy
dcl_output_siv o2.x, clip_distance
dcl_temps 1
ftou r0.x, v1.x
dp4 o0.x, v0.xyzw, cb2[r0.x + 1].xyzw
mov o0.yzw, v0.yyzw
mad o1.xy, v0.xyxx, cb2[0].xyxx, cb2[0].zwzz
add o2.x, v0.x, -v0.y
ret
"""

# The count passes through a register, and the step is used after the test.
LOOP = """cs_5_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_resource_structured t0, 8
dcl_uav_raw u0
dcl_input vThreadID.x
dcl_temps 3
dcl_thread_group 8, 1, 1
mov r0.xy, l(0, 0, 0, 0)
mov r0.z, cb0[0].y
loop
  uge r0.w, r0.x, r0.z
  breakc_nz r0.w
  ld_structured r1.x, vThreadID.x, l(4), t0.xxxx
  ld_structured r1.y, r1.x, l(0), t0.xxxx
  mad r0.y, r1.y, cb0[0].x, r0.y
  iadd r0.x, r0.x, cb0[0].z
endloop
ishl r2.x, vThreadID.x, l(3)
store_raw u0.xy, r2.x, r0.xyxx
ret
"""

RESOURCES = """ps_5_1
dcl_constantbuffer CB0[3:3][1], immediateIndexed, space=2
dcl_sampler S0[0:0], mode_default, space=0
dcl_sampler S1[1:1], mode_comparison, space=0
dcl_resource_texturecube (float,float,float,float) T0[0:0], space=0
dcl_resource_texture2darray (float,float,float,float) T1[1:1], space=0
dcl_resource_texture2dms(4) (float,float,float,float) T2[2:2], space=0
dcl_resource_texture3d (float,float,float,float) T3[4:6], space=0
dcl_resource_buffer (uint,uint,uint,uint) T4[8:8], space=0
dcl_input_ps linear v1.xyz
dcl_output o0.xyzw
dcl_output o1.xyzw
dcl_output oDepth
dcl_temps 1
sample o0.xyzw, v1.xyzx, T0[0].xyzw, S0[0]
sample_c_lz o1.x, v1.xyzx, T1[1].xxxx, S1[1], CB0[3][0].x
ldms o1.y, l(1, 2, 0, 0), T2[2].xyzw, l(1)
sample_l o1.z, v1.xyzx, T3[5].xyzw, S0[0], l(1.0)
ld r0.x, l(5, 5, 5, 5), T4[8].xyzw
utof o1.w, r0.x
mov_sat oDepth, v1.z
ret
"""


CLIPPING = """//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// POSITION                 0   xyzw        0     NONE   float   xyzw
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_ClipDistance          1   x           0  CLIPDST   float   x
// SV_ClipDistance          0   x           1  CLIPDST   float   x
//
vs_5_0
dcl_input v0.xyzw
dcl_output_siv o0.x, clip_distance
dcl_output_siv o1.x, clip_distance
mov o0.x, v0.x
mov o1.x, v0.y
ret
"""


def per_thread(body):
    """Each of 128 threads stores r0.x, which starts as its number."""
    return f"""cs_5_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_uav_structured u0, 4
dcl_input vThreadID.x
dcl_temps 2
dcl_thread_group 64, 1, 1
utof r0.x, vThreadID.x
mov r1.x, vThreadID.x
{body}
store_structured u0.x, r1.x, l(0), r0.x
ret
"""


class Compare(ProgramTest):
    def setUp(self):
        super().setUp()
        write("ps.dxbc", self.assemble(PIXEL))

    def compare(self, *arguments, status=0, env=None):
        result = subprocess.run(
            [COMPARE, *arguments], capture_output=True, text=True,
            timeout=200, env={**os.environ, **(env or {})})
        self.assertEqual(result.returncode, status,
                         result.stdout + result.stderr)
        return result.stdout + result.stderr

    def judge(self, text, *options):
        write("shader", self.assemble(text))
        return self.compare("--validate", *options, "shader")

    def plant(self, text, old, new, *arguments, status=1):
        write("shader", self.assemble(text))
        self.assertIn(old.encode(), self.dxlift("disasm", "shader").stdout)
        return self.compare(
            "--library", os.environ["STAND_IN"], "shader", *arguments,
            status=status, env={"STAND_IN_FROM": old, "STAND_IN_TO": new})

    def assert_rounding(self, text, old, new):
        self.assertRegex(self.plant(text, old, new, status=0),
                         r"shader: same: .*, [1-9]\d* apart by rounding")

    def test_every_stage_agrees_with_the_plainest_form(self):
        for text in [PIXEL, SKINNING, LOOP, RESOURCES]:
            self.assertIn("shader: same", self.judge(text, "--with", "all"))
        self.assertIn("shader: same", self.judge(
            LOOP, "--target", "vulkan1.0", "--switch", "texel-buffers"))

    def test_faults_in_a_vertex_shader(self):
        for old, new, place in [("r0.x + 1]", "r0.x + 2]", "o0.x"),
                                ("cb2[0].zwzz", "cb2[0].zzzz", "o1.y"),
                                ("-v0.y", "v0.y", "o2.x")]:
            self.assertIn(f"different: {place} of vertex 0: dxlift has",
                          self.plant(SKINNING, old, new))

    def test_either_order_of_clip_distances(self):
        self.assertIn("shader: same", self.plant(
            CLIPPING, "ret\n", "mov o0.x, v0.y\nmov o1.x, v0.x\nret\n",
            "--validate", status=0))
        self.plant(CLIPPING, "v0.y", "v0.z")

    def test_faults_in_a_pixel_shader(self):
        self.assertIn("the reference no write",
                      self.plant(PIXEL, "l(0.300000)", "l(0.4)"))
        for old, new, place in [("T0[0].xyzw", "T0[0].xywz", "o0.z"),
                                ("CB0[3][0].x", "CB0[3][0].y", "o1.x"),
                                ("xyzw, l(1)", "xyzw, l(2)", "o1.y"),
                                ("T3[5]", "T3[6]", "o1.z"),
                                ("l(1.000000)", "l(2.0)", "o1.z"),
                                ("oDepth, v1.z", "oDepth, v1.y", "oDepth.x")]:
            self.assertIn(f"different: {place} at (",
                          self.plant(RESOURCES, old, new))

    def test_faults_in_a_compute_shader(self):
        self.assertIn("different: u0 at byte",
                      self.plant(LOOP, "uge r0.w, r0.x, r0.z",
                                 "ult r0.w, r0.z, r0.x"))
        self.assertIn("u3[64] at byte 0: dxlift has 0x00000007, "
                      "the reference 0x00000008",
                      self.plant(COMPUTE, "l(7)", "l(8)"))

    def test_a_fault_of_one_part_in_ten_thousand(self):
        shader = per_thread("mad r0.x, r0.x, cb0[0].x, cb0[0].y")
        fault = ["store_s", "mul r0.x, r0.x, l(1.0001)\nstore_s"]
        self.assertIn("different: u0[0]", self.plant(shader, *fault))
        self.plant(shader, *fault, "--noise", "12", status=0)

    def test_rounding_that_cancellation_amplifies(self):
        self.assert_rounding(
            per_thread("add r0.y, r0.x, cb0[0].y\n"
                       "div r0.x, r0.y, cb0[0].x\n"
                       "mul r0.x, r0.x, cb0[0].x\n"
                       "add r0.x, r0.x, -r0.y\n"
                       "mad r0.x, r0.x, l(1000000.0), l(1.0)"),
            "div r0.x, r0.y, cb0[0].x",
            "rsq r0.z, |cb0[0].x|\nmul r0.z, r0.z, r0.z\n"
            "mul r0.z, r0.z, r0.z\nmul r0.z, r0.z, cb0[0].x\n"
            "mul r0.x, r0.y, r0.z")

    def test_rounding_that_tips_a_comparison_without_any_input(self):
        self.assert_rounding(
            per_thread("mul r0.y, r0.x, l(0.1)\n"
                       "frc r0.y, r0.y\n"
                       "lt r0.x, r0.y, l(0.5)"),
            "l(0.100000)", "l(0x3dcccccb)")

    def test_short_integers_may_lose_their_high_half(self):
        shader = per_thread("imul null, r0.x {min16u}, r1.x, l(0x7001)")
        self.assertRegex(self.judge(shader, "--with", "float16"),
                         r"shader: same: .*, [1-9]\d* apart by rounding")

    def test_exact_arithmetic_hides_no_fault(self):
        shader = per_thread("mul r0.x, r0.x, l(3.0)\nftou r0.x, r0.x")
        self.assertIn("128 of 128 values", self.plant(
            shader, "store_s", "iadd r0.x, r0.x, l(1)\nstore_s"))

    def test_a_race_is_no_fault(self):
        shader = per_thread("ushr r1.x, r1.x, l(1)")
        self.assertIn("not deterministic", self.plant(
            shader, "utof r0.x, vThreadID.x",
            "xor r0.x, vThreadID.x, l(1)\nutof r0.x, r0.x", status=0))

    def test_seeds_end_loops_and_give_varied_results(self):
        """Each iteration of LOOP adds an element that another one selects."""
        self.assertIn("same: 256 values, 0 of them zero or not finite",
                      self.judge(LOOP))

    def test_seeds_pass_a_test_of_the_size(self):
        shader = per_thread("ftou r1.y, cb0[0].x\n"
                            "uge r1.y, r1.x, r1.y\nretc_nz r1.y")
        self.assertIn("32 of 32 values", self.plant(
            shader, "store_s", "mov r0.x, l(-1.0)\nstore_s"))

    def test_seeds_repeat_and_differ(self):
        first, again, second = (
            self.plant(SKINNING, "-v0.y", "v0.y", "--seed", seed)
            .split("(seed")[0] for seed in ["7", "7", "8"])
        self.assertEqual(first, again)
        self.assertNotEqual(first, second)

    def test_nothing_that_could_differ(self):
        self.assertIn("empty: wrote nothing that could differ\n",
                      self.judge(per_thread("mov r1.x, l(1000000)")))
        self.assertIn("only zeros",
                      self.judge(per_thread("mov r0.x, l(0)")))

    def test_the_rest_run_after_a_crash_a_hang_or_a_refusal(self):
        for how, status, line in [
                ("crash", 1, "failed: translating with the reference: "
                             "the process crashed"),
                ("hang", 1, "the reference: no result after 5 s"),
                ("refuse", 0, "skipped: translating with the reference: "
                              "refused with error -5: two lines\n")]:
            output = self.plant(LOOP, "endloop", how, "ps.dxbc",
                                "--timeout=5", status=status)
            self.assertIn(line, output)
            self.assertIn("ps.dxbc: same", output)

    def test_files_that_cannot_run(self):
        write("damaged", self.pixel[:-4])
        write("gs", self.assemble(
            "gs_5_0\ndcl_inputprimitive point\ndcl_outputtopology pointlist\n"
            "dcl_maxout 1\nret\n"))
        output = self.compare("absent", "damaged", ".", "gs", status=1)
        self.assertIn("absent: failed: reading the shader: No such", output)
        self.assertIn("gs: skipped: not a vertex, pixel or compute", output)
        self.assertIn("1 skipped, 3 failed\n", output)

    def test_dump(self):
        self.compare("--dump", "ps.dxbc/folder", "ps.dxbc", status=2)
        self.compare("--dump", "new/folder", "ps.dxbc")
        for side in ["dxlift", "reference"]:
            self.assertEqual(read(f"new/folder/ps.dxbc.{side}.spv")[:4],
                             struct.pack("=I", 0x07230203))

    def test_wrong_command_lines(self):
        for option, value in [("--target", "vulkan2"), ("--switch", "none"),
                              ("--with", "none"), ("--seeds", "0"),
                              ("--noise", "1x"), ("--library", "./absent"),
                              ("--device", "no such device")]:
            self.assertIn(value, self.compare(option, value, "ps.dxbc",
                                              status=2))
        self.assertIn("usage:", self.compare(status=2))

    def test_the_man_page_has_every_option(self):
        page = Path(__file__).parents[2] / "docs/man/dxlift-compare.1"
        self.assertEqual(*(
            set(re.findall(r"--[a-z]+", text)) for text in [
                page.read_text().replace("\\-", "-"),
                self.compare("--help")]))


main()
