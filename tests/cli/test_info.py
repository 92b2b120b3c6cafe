"""`dxlift info`."""
import json
import struct

from program import (CBV, COMPUTE, SRV, ProgramTest, main, root_signature)

GEOMETRY = """gs_5_0
dcl_input v[3][0].xyzw
dcl_inputprimitive triangle
dcl_stream m0
dcl_outputtopology linestrip
dcl_output_siv o0.xyzw, position
dcl_gsinstances 2
dcl_maxout 6
mov o0.xyzw, v[0][0].xyzw
emit_stream m0
ret
"""

DOMAIN = """ds_5_0
dcl_input_control_point_count 4
dcl_tessellator_domain domain_quad
dcl_input vDomain.xy
dcl_output_siv o0.xyzw, position
mov o0.xyzw, vDomain.xyxy
ret
"""

IMMEDIATE = """ps_5_0
dcl_immediateConstantBuffer { {1.0, 0x01020304, 0, -1} }
dcl_input_ps v1.xyzw
dcl_input_ps constant v31.x {uint}
dcl_output o2.xyzw
add o2, v1, icb[v31.x + 0]
ret
"""

NAMED = """// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// {}                       2   xy          1     NONE    uint   x
//
vs_5_0
dcl_input v1.x
ret
"""


def embed(shader, payload):
    """Adds an RTS0 chunk, and leaves the checksum wrong."""
    count, = struct.unpack_from("<I", shader, 28)
    offsets = [offset + 4 for offset in
               struct.unpack_from(f"<{count}I", shader, 32)]
    size = len(shader) + 4
    return (shader[:24]
            + struct.pack(f"<{count + 3}I", size + 8 + len(payload),
                          count + 1, *offsets, size)
            + shader[32 + 4 * count:]
            + b"RTS0" + struct.pack("<I", len(payload)) + payload)


class Info(ProgramTest):
    def text(self, data):
        return self.dxlift("info", "--skip-checksum", "-",
                           input=data).stdout.decode("ascii")

    def facts(self, data, **how):
        result = self.dxlift("info", "--json", "--skip-checksum", "-",
                             input=data, **how)
        return json.loads(result.stdout.decode("ascii"),
                          parse_constant=self.fail)

    def assert_holds(self, facts, **expected):
        self.assertEqual({key: facts[key] for key in expected}, expected)

    def test_pixel_shader(self):
        facts = self.facts(self.pixel)
        self.assert_holds(facts, stage="pixel", model="5.0", instructions=4,
                          flags=["discards"], checksum=self.pixel[4:20].hex(),
                          sampler_pairs=[{"resource": 2, "sampler": 1}])
        self.assert_holds(facts["outputs"][0], system_value="target",
                          register=0, mask="xyzw")
        self.assert_holds(facts["resources"][0], size=16, **{"class": "cbv"})
        self.assert_holds(facts["resources"][2], register=1, count=1,
                          dimension="2d", type="float")
        self.assertNotIn("root_signature", facts)
        self.assertIn("\n  class=srv space=0 register=1 count=1 dimension=2d "
                      "type=float flags=used,read\n", self.text(self.pixel))

    def test_registers_and_immediate_data(self):
        self.assert_holds(self.facts(self.assemble(IMMEDIATE)),
                          input_registers=[1, 31], output_registers=[2],
                          immediate_data=[0x3f800000, 0x01020304, 0,
                                          0xffffffff])
        self.assert_holds(self.facts(self.pixel), immediate_data=[])

    def test_state_of_other_stages(self):
        self.assert_holds(self.facts(self.assemble(COMPUTE)),
                          thread_group=[8, 4, 2], inputs=[])
        self.assert_holds(self.facts(self.assemble(GEOMETRY)),
                          input_primitive="triangle", instances=2, streams=[0],
                          output_topology="line-strip", max_output_vertices=6,
                          required_features=["geometry"])
        self.assert_holds(self.facts(self.assemble(DOMAIN)), domain="quad",
                          input_control_points=4, patch_constants=[])

    def test_names_may_hold_any_bytes(self):
        shader = self.assemble(NAMED.format("N" * 51))
        for first in range(1, 256, 51):
            name = bytes(range(first, first + 51))
            patched = shader.replace(b"N" * 51, name)
            self.assert_holds(self.facts(patched)["inputs"][0], index=2,
                              semantic=name.decode("latin-1"), type="uint")
            self.assertRegex(self.text(patched), r"\A[ -~\n]*\Z")
        patched = shader.replace(b"N" * 51, b"\x1b[m \\".ljust(51, b"\0"))
        self.assertIn(r"semantic=\x1b[m\x20\\ index=2", self.text(patched))

    def test_root_signature(self):
        payload = root_signature([(CBV, 2, 1), (SRV, 0xffffffff, 0)])
        root = self.facts(payload)["root_signature"]
        self.assert_holds(root, valid=True, version="1.0", static_samplers=[])
        self.assert_holds(root["parameters"][0]["ranges"][1], count=None,
                          offset=None, **{"class": "srv"})
        self.assertIn("count=unbounded offset=append", self.text(payload))
        self.assert_holds(self.facts(embed(self.pixel, payload)),
                          stage="pixel", root_signature=root)

    def test_invalid_root_signature(self):
        nan = 0x7fc00000
        payload = struct.pack("<19I", 1, 0, 0, 1, 24, 1 << 20,
                              0, 1, 2, 9, 0, 0, 0, 0, nan, 0, 0, 0, 0)
        root = self.facts(payload, status=1, says="flags")["root_signature"]
        self.assert_holds(root, valid=False, flags=["0x100000"])
        self.assert_holds(root["static_samplers"][0], min_lod=None,
                          address=["wrap", "mirror", "0x9"])
        self.assertEqual(
            self.facts(embed(self.pixel, payload))["root_signature"], root)

    def test_unreadable_input_prints_nothing(self):
        for says, data in [("DXBC", b""), ("size", self.pixel[:99]),
                           ("header", root_signature()[:8]),
                           ("Direct3D 9", b"\x00\x02\xff\xff\xff\xff\0\0")]:
            result = self.dxlift("info", "--json", "-", input=data, status=1,
                                 says=says)
            self.assertEqual(result.stdout, b"")


main()
