"""What a Direct3D layer asks of the library, asked of the program."""
import json
import struct

from program import COMPUTE, VERTEX, ProgramTest, main, read, write

WRITES_V1 = """vs_5_0
dcl_input v0.xyzw
dcl_output_siv o0.xyzw, position
dcl_output o1.xy
mov o0.xyzw, v0.xyzw
mov o1.xy, v0.xyxx
ret
"""

GEOMETRY = """gs_5_0
dcl_input v[3][0].xyzw
dcl_inputprimitive triangle
dcl_outputtopology pointlist
dcl_output_siv o0.xyzw, position
dcl_maxout 1
mov o0.xyzw, v[0][0].xyzw
emit
ret
"""

HULL = """hs_5_0
hs_decls
dcl_input_control_point_count 1
dcl_output_control_point_count 1
dcl_tessellator_domain domain_isoline
hs_fork_phase
dcl_output_siv o0.x, finalLineDensityTessFactor
mov o0.x, l(40.0)
ret
"""

INDEXED = """ps_5_1
dcl_sampler S0[0:*]
dcl_resource_texture2d (float,float,float,float) T0[0:*]
dcl_input_ps constant v0.xy
dcl_output o0.xyzw
sample o0.xyzw, v0.xyxx, T0[v0.x].xyzw, S0[v0.y]
ret
"""

STORES = """ps_5_0
dcl_uav_raw u1
store_raw u1.x, l(0), l(5)
ret
"""

MULTIVIEW, MESH_SHADING, POSITION = 4439, 5283, 0
UNCHECKED = "--skip-checksum"


def chunks(container):
    count, = struct.unpack_from("<I", container, 28)
    for offset in struct.unpack_from(f"<{count}I", container, 32):
        size, = struct.unpack_from("<I", container, offset + 4)
        yield container[offset:offset + 8 + size]


def only(container, *tags):
    return pack([chunk for chunk in chunks(container) if chunk[:4] in tags])


def pack(parts):
    """A container whose checksum is wrong."""
    offsets = [32 + 4 * len(parts)]
    for part in parts:
        offsets.append(offsets[-1] + len(part))
    return (b"DXBC" + bytes(16)
            + struct.pack(f"<{len(parts) + 3}I", 1, offsets[-1], len(parts),
                          *offsets[:-1]) + b"".join(parts))


class HostTest(ProgramTest):
    def report(self, shader, *options, **how):
        if isinstance(shader, str):
            shader = self.assemble(shader)
        return json.loads(self.dxlift("compile", "--json", *options, "-o",
                                      "out.spv", "-", input=shader,
                                      **how).stdout)

    def facts(self, data, **how):
        return json.loads(self.dxlift("info", "--json", UNCHECKED, "-",
                                      input=data, **how).stdout)

    def assert_holds(self, facts, **expected):
        self.assertEqual({key: facts[key] for key in expected}, expected)


class Reflection(HostTest):
    def test_signatures_alone(self):
        self.assertEqual(self.facts(only(self.pixel, b"ISGN")),
                         {"inputs": self.facts(self.pixel)["inputs"],
                          "outputs": [], "patch_constants": []})

    def test_a_damaged_program_does_not_pass_for_signatures(self):
        damaged = pack([*chunks(only(self.pixel, b"ISGN")), b"SHEX\0\0\0\0"])
        self.dxlift("info", UNCHECKED, "-", input=damaged, status=1)

    def test_classes(self):
        body = struct.pack("<7I4II4HI6H2HI", 1, 1, 1, 2, 56, 44, 28,
                           2, 1, 72, 76, 80, 0, 3, 1, 0,
                           84, 0, 1, 2, 6, 4, 0xffff, 0, 0, 9) + b'A"b\0it\0\0'
        facts = self.facts(pack([*chunks(self.pixel),
                                 b"IFCE" + struct.pack("<I", 88) + body]))
        self.assertEqual(facts["class_types"], [
            dict(name='A"b', constant_vectors=3, textures=1, samplers=0)])
        self.assertEqual(facts["class_instances"], [
            dict(name="it", type=0, elements=1, constant_buffer=2,
                 constant_offset=6, texture=4, sampler=None)])
        self.assertEqual(facts["interfaces"], [
            dict(first_slot=0, slots=2, types=[0], tables=[9])])

    def test_stores(self):
        shader = self.assemble(STORES)
        facts = self.facts(shader)
        self.assert_holds(facts, store_features=["pixel-stores"],
                          required_features=[])
        self.assert_holds(facts["resources"][0], commutation="store",
                          stored_value=5)
        self.translate(shader, "--without=all", "--with=all")
        self.translate(shader, "--without=pixel-stores", "--with=pixel-stores")
        for feature in "pixel-stores", "all":
            self.dxlift("compile", "--without", feature, "-o", "-", "-",
                        input=shader, status=1, says="pixel-stores")


class Embedding(HostTest):
    def test_warnings_are_printed_and_listed(self):
        twice = pack([*chunks(self.pixel), *chunks(self.pixel)])
        says = "<stdin>: warning: the container has two chunks"
        for facts in (self.facts(twice, says=says),
                      self.report(twice, UNCHECKED, says=says)):
            self.assertEqual(facts["warnings"], ["repeated-chunk"])
        write("in/twice.dxbc", twice)
        self.dxlift("compile", UNCHECKED, "--out-dir=out", "in",
                    says="[repeated-chunk]\n1 translated, 0 failed")
        self.assertEqual(
            self.dxlift("compile", "-o", "-", "ps.dxbc").stderr, b"")

    def test_features_are_granted(self):
        for line, granted in [("", False), ("--with memory-model", True),
                              ("--with all", True),
                              ("--without all --with memory-model", True),
                              ("--without demote --with all", False),
                              ("--with all --without memory-model", False),
                              ("--with memory-model --without all", False)]:
            features = self.report(COMPUTE, *line.split())["features"]
            self.assertEqual("memory-model" in features, granted, line)

    def test_the_key_is_equal_across_processes_and_follows_the_output(self):
        write("vs.dxbc", self.assemble(VERTEX))
        modules = {}
        for option in 2 * ["--entry-point=main", "--target=vulkan1.1",
                           "--target=vulkan1.3", "--first-binding=1",
                           "--previous-stage=vs.dxbc", "--flat-inputs=1",
                           "--previous-module=vs.dxbc", "--debug-names"]:
            key = self.report(self.pixel, option)["cache_key"]
            self.assertEqual(modules.setdefault(key, read("out.spv")),
                             read("out.spv"))
        self.assertEqual(len(modules), 7)

    def test_version(self):
        text = self.dxlift("--version").stdout.split()[1]
        major, minor, patch = map(int, text.split(b"."))
        self.assertEqual(self.report(VERTEX)["version"],
                         major * 1000000 + minor * 1000 + patch)


class Bindings(HostTest):
    def test_a_table_of_ones_own(self):
        report = self.report(
            self.pixel,
            "--bind=class=cbv,kind=root-constants,push-offset=16",
            "--bind=class=srv,stages=vertex+hull,count=all,binding=50",
            "--bind=class=srv,space=all,count=8,set=2,binding=10",
            "--bind=class=sampler,kind=heap,flags=16-bit-index,push-offset=2")
        used = {entry["class"]: entry for entry in report["bindings"]}
        self.assert_holds(used["cbv"], entry=0, descriptor="none")
        self.assert_holds(used["srv"], entry=2, set=2, binding=11)
        self.assert_holds(used["sampler"], descriptor_count=None)
        self.assert_holds(report, push_offset=0, push_size=32)

    def test_shapes_and_the_hosts_buffers(self):
        report = self.report(
            COMPUTE, "--push-buffer=3:1", "--offset-buffer=3:2",
            "--bind=class=uav,register=3,kind=heap,flags=offset-buffer,"
            "prefer=texel-buffer",
            "--bind=class=counter,register=3,kind=address-table,binding=1,"
            "size=16,table-offset=8")
        self.assertEqual(
            {(used["class"], used["set"], used["binding"], used["descriptor"])
             for used in report["bindings"]},
            {("uav", 0, 0, "storage-texel-buffer"),
             ("counter", 0, 1, "storage-buffer"),
             ("host", 3, 1, "uniform-buffer"),
             ("host", 3, 2, "storage-buffer")})

    def test_parameters_have_sources(self):
        heaps = ["--bind=class=srv,count=all,kind=heap",
                 "--bind=class=sampler,count=all,kind=heap,binding=1"]
        report = self.report(INDEXED, *heaps, "--heap-limit=length:4:5:16",
                             "--sampler-heap-limit=buffer:4:6:8")
        self.assertEqual(
            {(used["binding"], used["descriptor"])
             for used in report["bindings"] if used["set"] == 4},
            {(5, "storage-buffer"), (6, "uniform-buffer")})
        self.assert_holds(self.report(INDEXED, *heaps, "--heap-limit=spec:7:9"),
                          specialization_ids=[7])
        self.assert_holds(self.report(HULL, "--max-tess-factor=push:12"),
                          push_offset=12, push_size=4)

    def test_mistakes_are_named(self):
        for says, line in [
            *(("expected", option) for option in [
                "--bind=set=1", "--bind=class=srv,class=uav", "--bind=class",
                "--bind=class=srv,", "--bind=class=srv,stages=pixel+",
                "--bind=class=srv,set=-1", "--stream-output=semantic=A",
                "--stream-output=semantic=,count=1", "--attributes=0",
                "--attributes=0=unknown", "--strides=4,4,4,4,4",
                "--rasterized-stream=4", "--input-primitive=patch:33",
                "--pass-through=none", "--push-buffer=1",
                "--heap-limit=buffer:1:2", "--max-tess-factor=push:"]),
            ("either --root", "--bind=class=srv --root-signature=ps.dxbc"),
            ("only one of", "--attributes=none --previous-module=ps.dxbc"),
            ("no stage follows", "--previous-module=ps.dxbc"),
            ("needs -o FILE", "--json"),
        ]:
            with self.subTest(line):
                self.dxlift("compile", *line.split(), "-o", "-", "ps.dxbc",
                            status=2, says=says)


class Linking(HostTest):
    def setUp(self):
        super().setUp()
        write("short.dxbc", self.assemble(VERTEX))
        write("vs.dxbc", self.assemble(WRITES_V1))

    def test_the_interface_is_reported(self):
        outputs = {output["register"]: output
                   for output in self.report(WRITES_V1)["outputs"]}
        self.assert_holds(outputs[0], builtin=POSITION, location=None)
        self.assert_holds(outputs[1], builtin=None, location=1, components=2,
                          type="float")

    def test_link(self):
        self.dxlift("link", "--attributes=0=float", "vs.dxbc", "ps.dxbc")
        self.dxlift("link", "short.dxbc", "ps.dxbc", status=1,
                    says="is not written")
        self.dxlift("link", "--attributes=0=uint", "vs.dxbc", status=1,
                    says="vs.dxbc: input")
        self.dxlift("link", "absent", "ps.dxbc", status=2, says="No such file")
        self.dxlift("link", "ps.dxbc", status=2, says="two stages")

    def test_inputs_follow_the_stage_before(self):
        write("signature", only(read("short.dxbc"), b"OSGN"))
        for shader, option in [(self.pixel, "--previous-module=short.dxbc"),
                               (self.pixel, "--previous-stage=signature"),
                               (VERTEX, "--attributes=none")]:
            self.assert_holds(self.report(shader, UNCHECKED, option),
                              inputs=[], warnings=["missing-input"])
        report = self.report(VERTEX, "--attributes=3=float,0=sint")
        self.assert_holds(report["inputs"][0], type="sint")

    def test_input_primitive(self):
        for name, vertices in [("line", 2), ("triangle-adjacency", 6)]:
            report = self.report(GEOMETRY, "--input-primitive", name)
            self.assert_holds(report["inputs"][0], vertices=vertices)
            self.assert_holds(report, input_primitive=name,
                              output_primitive="none", rasterized_stream=0)
        self.assert_holds(self.report(GEOMETRY, "--rasterized-stream=none"),
                          input_primitive="triangle", rasterized_stream=None)

    def test_stream_output_from_a_signature(self):
        signature = only(read("vs.dxbc"), b"OSGN")
        entry = "--stream-output=semantic=sv_position,first=1,count=2"
        modules = set()
        for options in [[], ["--strides=32"], ["--stream-output=count=1"]]:
            report = self.report(signature, UNCHECKED, "--pass-through=point",
                                 "--rasterized-stream=none", *options, entry)
            self.assertEqual(report["stage"], "geometry")
            self.assertIn("transform-feedback", report["features"])
            modules.add(read("out.spv"))
        self.assertEqual(len(modules), 3)

    def test_views_and_mesh_shaders(self):
        report = self.report(VERTEX, "--view-ids=4", "--view-viewports=push:0")
        self.assertIn(MULTIVIEW, report["capabilities"])
        report = self.report(self.pixel, "--target=vulkan1.3",
                             "--per-primitive-inputs=1")
        self.assertIn(MESH_SHADING, report["capabilities"])


main()
