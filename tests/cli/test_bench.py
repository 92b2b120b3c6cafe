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

    def test_selection(self):
        write("set/list", b"ps.dxbc\ncs.dxbc\nps.dxbc\nps.dxbc\n")
        for options, count in [("--every 3", 2), ("--only cs.", 1),
                               ("--stages ps --every 2", 2)]:
            self.assertIn(f": {count} shaders",
                          self.bench(options + " set/list"))

    def make_rival(self, index):
        """A rival whose modules are dxlift's own, for another target."""
        write("rival/index.tsv", index)
        for name in ["ps.dxbc", "cs.dxbc"]:
            subprocess.run([os.environ["DXLIFT"], "compile", "-o",
                            f"rival/{name}.spv", "set/" + name], check=True)

    def against_rival(self, options):
        result = subprocess.run(
            [os.environ["DXLIFT_BENCH"], "--rounds=1", "--rival=rival",
             "--tsv=table", *options.split(), "set/list"],
            capture_output=True, text=True, timeout=100)
        if "RADV driver is not installed" in result.stderr:
            self.skipTest("no RADV")
        self.assertEqual(result.returncode, 0, result.stderr)
        with open("table") as table:
            return result.stdout, list(csv.DictReader(table, delimiter="\t"))

    def test_rival_is_compiled(self):
        self.make_rival(b"# us\nps.dxbc\t1500\t9999\t0\t1\r\ncs.dxbc\t2500\n")
        os.mkdir("code")
        report, (pixel, compute) = self.against_rival("--dump code")
        self.assertEqual(float(pixel["rival_us"]), 1500)
        self.assertIn(int(pixel["rival_instructions"]), range(1, 9999))
        self.assertGreater(int(compute["own_waves"]), 0)
        self.assertRegex(report, r"rival +0.0 +1.5 +2.5 +4.0\n")
        for side in ["own", "rival"]:
            with open(f"code/cs.dxbc.{side}.ir") as listing:
                self.assertIn("s_endpgm", listing.read())

    def test_rival_counts_from_the_index(self):
        self.make_rival(b"ps.dxbc\t1\t250\t64\t8\ncs.dxbc\t1\t100\t0\t16\n")
        report, rows = self.against_rival("--counts-only")
        pixel, compute = (int(row["own_instructions"]) for row in rows)
        for label, figures in [
                ("AMD instructions",
                 [pixel / 250, compute / 100, (pixel + compute) / 350]),
                ("geometric mean", [pixel / 250, compute / 100,
                                    (pixel * compute / 25000) ** 0.5])]:
            self.assertRegex(report, label + " +-" + "".join(
                f" +{figure:.3f}" for figure in figures))
        self.assertRegex(report, rf"over 200 +- +{pixel / 250:.3f} +- ")
        self.assertRegex(report, r"rival +0 +8 +16 +24\n")

    def test_a_faulty_rival_folder(self):
        for index, message in [(b"ps.dxbc\t1\n", "lacks cs.dxbc"),
                               (b"ps.dxbc 1\n", "expected a tab"),
                               (b"ps.dxbc\t1,5\n", "expected a tab")]:
            write("rival/index.tsv", index)
            self.assertIn(message, self.bench("--rival rival set/list", 1))
        self.bench("--counts-only set/list", 2)

    def test_a_refused_shader_fails_the_run(self):
        write("set/cs.dxbc", b"damaged")
        self.assertIn("1 refused", self.bench("set/list", 1))


main()
