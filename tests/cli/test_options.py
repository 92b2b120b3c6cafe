"""The command line of `dxlift compile`, and what each option does."""
import struct

from program import (CBV, COMPUTE, SAMPLER, SRV, UAV, VERTEX, ProgramTest,
                     files_under, main, root_signature, write)

OP_DECORATE, OP_KILL, OP_DEMOTE = 71, 252, 5380
SPEC_ID, FLAT, LOCATION, BINDING, DESCRIPTOR_SET = 1, 14, 30, 33, 34

SAMPLE_COUNT = """ps_4_1
dcl_output o0.x
sampleinfo o0.x, rasterizer.x
ret
"""

DOUBLES = """cs_5_0
dcl_globalFlags enableDoublePrecisionFloatOps
dcl_uav_raw u0
dcl_temps 1
dcl_thread_group 1, 1, 1
ld_raw r0.xy, l(0), u0.xyxx
dadd r0.xy, r0.xyxy, r0.xyxy
store_raw u0.xy, l(0), r0.xyxx
ret
"""

LAYERED = """vs_5_0
dcl_input v0.x
dcl_output_siv o0.x, rendertarget_array_index
dcl_output_siv o0.y, viewport_array_index
mov o0.xy, v0.xxxx
ret
"""

HULL = """hs_5_0
hs_decls
dcl_input_control_point_count 1
dcl_output_control_point_count 1
dcl_tessellator_domain domain_isoline
dcl_tessellator_partitioning partitioning_integer
dcl_tessellator_output_primitive output_line
hs_fork_phase
dcl_output_siv o0.x, finalLineDensityTessFactor
dcl_output_siv o1.x, finalLineDetailTessFactor
dcl_output o2.x
mov o0.x, l(40.0)
mov o1.x, l(40.0)
mov o2.x, l(1.0)
ret
"""


def instructions(module):
    words = struct.unpack(f"<{len(module) // 4}I", module)[5:]
    while words:
        yield (words[0] & 0xffff, *words[1:words[0] >> 16])
        words = words[words[0] >> 16:]


def opcodes(module):
    return {instruction[0] for instruction in instructions(module)}


def decorated(module, decoration):
    return {i[1]: i[3:] for i in instructions(module)
            if i[0] == OP_DECORATE and i[2] == decoration}


def slots(module):
    sets = decorated(module, DESCRIPTOR_SET)
    return {sets[variable] + binding
            for variable, binding in decorated(module, BINDING).items()}


class Usage(ProgramTest):
    def test_mistakes_are_named_and_write_nothing(self):
        for says, line in [
            ("Usage", ""),
            ("unknown command", "translate ps.dxbc"),
            ("no input", "compile -o a"),
            ("either -o", "compile ps.dxbc"),
            ("either -o", "compile -o a --out-dir b ps.dxbc"),
            ("-o takes one file", "compile -o a ps.dxbc ps.dxbc"),
            ("-o takes one file", "compile -o a ."),
            ("only once", "compile -o a -o b ps.dxbc"),
            ("only once", "compile --root-signature - -o a -"),
            ("no name", "compile --out-dir a -"),
            ("needs a value", "compile ps.dxbc -o"),
            ("takes no value", "info --json=1 ps.dxbc"),
            ("unknown option '--precise'", "info --precise ps.dxbc"),
            ("unknown option '--out'", "compile --out a ps.dxbc"),
            ("only one input", "disasm ps.dxbc ps.dxbc"),
            ("give -o", "asm ps.dxbc"),
        ]:
            with self.subTest(line):
                self.dxlift(*line.split(), status=2, says=says)
        self.assertEqual(files_under("."), ["ps.dxbc"])

    def test_wrong_values_are_refused(self):
        for option in [
            "--target=vulkan1.5", "--without=doubles", "--without=demote,",
            "--with=", "-j0", "-j-1", "-j2x", "-j4294967297",
            "--point-size=nan", "--point-size=0", "--max-tess-factor=inf",
            "--sample-count=0", "--sample-count=spec:", "--layer-count=x:1",
            "--output-swizzle=8=xyzw", "--output-swizzle=0=xyz",
            "--flat-inputs=32", "--root-layout=heap", "--entry-point=",
        ]:
            with self.subTest(option):
                self.dxlift("compile", option, "-o", "-", "ps.dxbc",
                            status=2, says="expected")

    def test_spellings_agree(self):
        expected = self.translate(self.pixel, "--target", "vulkan1.3")
        write("-odd", self.pixel)
        for line in ["--target=vulkan1.3 -o- -j2 ps.dxbc",
                     "ps.dxbc --output - --target vulkan1.3",
                     "--target vulkan1.3 -o - -- -odd"]:
            self.assertEqual(self.dxlift("compile", *line.split()).stdout,
                             expected)

    def test_version(self):
        self.assertRegex(self.dxlift("--version").stdout,
                         rb"^dxlift \d+\.\d+\.\d+\n$")


class Options(ProgramTest):
    def test_target_sets_the_spirv_version(self):
        for minor, version in enumerate([0, 3, 5, 6, 6]):
            module = self.translate(self.pixel, f"--target=vulkan1.{minor}")
            self.assertEqual(module[4:8], bytes([0, version, 1, 0]))

    def test_features_are_taken_away_and_given_back(self):
        for line, demotes in [("", True), ("--without demote", False),
                              ("--without float64,demote", False),
                              ("--without all", False),
                              ("--without all --with demote", True)]:
            used = opcodes(self.translate(self.pixel, *line.split()))
            self.assertEqual((OP_DEMOTE in used, OP_KILL in used),
                             (demotes, not demotes), line)

    def test_a_missing_feature_is_named(self):
        self.dxlift("compile", "--without", "float64", "-o", "-", "-",
                    input=self.assemble(DOUBLES), status=1, says="float64")

    def test_skip_checksum(self):
        damaged = self.pixel[:4] + bytes(16) + self.pixel[20:]
        for command in [["compile", "-o", "-"], ["info"], ["disasm"]]:
            self.dxlift(*command, "-", input=damaged, status=1,
                        says="checksum")
            self.dxlift(*command, "--skip-checksum", "-", input=damaged)

    def test_entry_point(self):
        self.assertIn(b"shade\0",
                      self.translate(self.pixel, "--entry-point", "shade"))

    def test_automatic_bindings(self):
        module = self.translate(self.pixel, "--descriptor-set=2",
                                "--first-binding=10")
        self.assertEqual(slots(module), {(2, 10), (2, 11), (2, 12)})

    def test_decorations_follow_the_pipeline_state(self):
        self.assertFalse(decorated(self.translate(self.pixel), FLAT))
        self.assertTrue(decorated(
            self.translate(self.pixel, "--flat-inputs=1,5"), FLAT))
        module = self.translate(self.assemble(SAMPLE_COUNT),
                                "--sample-count=spec:9")
        self.assertEqual(list(decorated(module, SPEC_ID).values()), [(9,)])
        module = self.translate(self.assemble(HULL), "--patch-location=7")
        self.assertIn((9,), decorated(module, LOCATION).values())

    def test_each_value_gives_another_module(self):
        write("vs.dxbc", self.assemble(VERTEX))
        for shader, options in [
            (self.pixel, ["--output-swizzle=0=wxyz", "--output-swizzle=0=zyxw",
                          "--previous-stage=vs.dxbc", "--debug-names"]),
            (self.assemble(SAMPLE_COUNT),
             ["--sample-count=4", "--sample-count=push:4",
              "--sample-count=push:8"]),
            (self.assemble(VERTEX), ["--point-size=1", "--point-size=2.5"]),
            (self.assemble(LAYERED), ["--layer-count=2",
                                      "--viewport-count=2"]),
            (self.assemble(HULL), ["--max-tess-factor=8"]),
            (self.assemble(COMPUTE), ["--storage-buffer-alignment=256"]),
        ]:
            modules = {self.translate(shader, option) for option in options}
            modules.add(self.translate(shader))
            self.assertEqual(len(modules), len(options) + 1, options)

    def test_previous_stage_must_have_a_next_one(self):
        for shader in self.pixel, self.assemble(COMPUTE):
            write("last", shader)
            self.dxlift("compile", "--previous-stage=last", "-o", "-",
                        "ps.dxbc", status=2, says="last: no stage follows")


class RootSignatures(ProgramTest):
    def setUp(self):
        super().setUp()
        write("root", root_signature([(SAMPLER, 1, 0)],
                                     [(CBV, 1, 0), (SRV, 2, 0), (UAV, 4, 0)]))

    def test_bindings_follow_the_documented_layout(self):
        for shader, options, expected in [
            (self.pixel, [], {(0, 0), (0, 1), (0, 4)}),
            (self.pixel, ["--root-layout=heaps"], {(2, 0), (1, 0), (1, 3)}),
            (self.assemble(COMPUTE), [], {(0, 5), (0, 8)}),
            (self.assemble(COMPUTE), ["--texel-buffers"], {(0, 4), (0, 6)}),
        ]:
            module = self.translate(shader, "--root-signature=root", *options)
            self.assertEqual(slots(module), expected)

    def test_what_is_not_covered_is_refused(self):
        for says, tables in [
            ("t1", [[(SAMPLER, 1, 0)], [(CBV, 1, 0), (SRV, 1, 0)]]),
            ("b0", []),
            ("root: t1 in space 0 is bound twice",
             [[(SRV, 2, 0), (SRV, 1, 1)]]),
        ]:
            write("root", root_signature(*tables))
            self.dxlift("compile", "--root-signature=root", "-o", "-",
                        "ps.dxbc", status=1, says=says)

    def test_the_file_must_hold_one(self):
        for status, says, name in [(1, "no root signature", "ps.dxbc"),
                                   (2, "absent: No such file", "absent")]:
            self.dxlift("compile", "--root-signature", name, "-o", "-",
                        "ps.dxbc", status=status, says=says)


main()
