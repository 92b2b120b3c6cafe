"""dxlift-bench runs, and counts what it should. No time is checked."""
import csv
import os
import subprocess
from xml.etree import ElementTree

from program import COMPUTE, ProgramTest, main, write


class Bench(ProgramTest):
    def setUp(self):
        super().setUp()
        write("set/ps.dxbc", self.pixel)
        write("set/cs.dxbc", self.assemble(COMPUTE))
        write("set/list", b"# Two shaders.\nps.dxbc\r\n\ncs.dxbc")

    def bench(self, line, status=0):
        result = subprocess.run(
            [os.environ["DXLIFT_BENCH"], "--rounds=1", *line.split()],
            capture_output=True, text=True, timeout=100)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout + result.stderr

    def test_table_and_chart(self):
        self.bench("--speed --memory --tsv table --chart chart set/list")
        with open("table") as table:
            pixel, compute = csv.DictReader(table, delimiter="\t")
        self.assertEqual((pixel["stage"], compute["stage"]), ("ps", "cs"))
        self.assertEqual(int(pixel["dxbc_bytes"]), len(self.pixel))
        self.assertEqual(pixel["dxlift_bytes"], pixel["adapter_bytes"])
        self.assertGreater(int(pixel["peak_bytes"]),
                           int(pixel["dxlift_bytes"]))
        self.assertGreater(int(pixel["allocator_calls"]), 0)

        own, peer = (int(pixel[column]) + int(compute[column])
                     for column in ["dxlift_bytes", "peer_bytes"])
        texts = [node.text for node in ElementTree.parse("chart").iter()
                 if node.text and node.text.strip()]
        self.assertEqual(texts[texts.index("SPIR-V size") + 1],
                         f"{own / peer:.2f}")

    def test_stage_filter(self):
        self.assertIn("1 shaders", self.bench("--stages cs,gs set/list"))
        self.assertIn("2 shaders", self.bench("--profile 2 set/list"))
        self.assertIn("no shader", self.bench("--stages gs set/list", 1))
        self.bench("--stages xs set/list", 2)

    def test_a_refused_shader_fails_the_run(self):
        write("set/cs.dxbc", b"damaged")
        self.assertIn("1 refused", self.bench("set/list", 1))


main()
