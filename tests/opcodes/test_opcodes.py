"""Every opcode of the table is run by a shader test."""
import os
import tempfile
import unittest
from pathlib import Path

from usage import read_cases, table_mnemonics, unused

ROOT = Path(__file__).resolve().parents[2]
TABLE = (ROOT / "libs/dxlift/dxbc/opcodes.def").read_text(encoding="utf-8")
RUNNER = os.environ["DXLIFT_RUNNER"]
CASES = read_cases(RUNNER, ROOT / "tests/shaders")

SHADER = "shader\n    cs_5_0\n    ld_s_indexable(buffer)(uint) r0, r1.x, r0, t0\n"
CHECK = "dispatch\nprobe u0 = 1\n"


class Suite(unittest.TestCase):
    maxDiff = None

    def test_every_opcode_is_run(self):
        self.assertEqual(unused(table_mnemonics(TABLE), CASES), [])

    def test_a_new_opcode_is_missed(self):
        table = TABLE + 'OP(NOVEL, 300, "novel", "F", "f", ALL, MATH, 0)\n'
        self.assertIn("novel", unused(table_mnemonics(table), CASES))

    def test_an_opcode_without_its_tests_is_missed(self):
        cases = [case for case in CASES if "usubb" not in str(case)]
        self.assertIn("usubb", unused(table_mnemonics(TABLE), cases))


class Counting(unittest.TestCase):
    def missed(self, text):
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            return unused({"ld", "ld_s"}, read_cases(RUNNER, file.name))

    def test_the_longest_name_counts(self):
        self.assertEqual(self.missed("[a]\n" + SHADER + CHECK), ["ld"])

    def test_shared_commands_count(self):
        self.assertEqual(self.missed(SHADER + "[a]\n" + CHECK), ["ld"])

    def test_only_the_definition_in_force_counts(self):
        text = ("define body\n    ld r0, r0, t0\n"
                "define compile\n    shader\n        cs_5_0\n        $body\n"
                "[a]\ndefine body\n    ld_s r0, r1.x, r0, t0\n$compile\n")
        self.assertEqual(self.missed(text + CHECK), ["ld"])

    def test_what_is_not_run_and_probed_does_not_count(self):
        for rest in ("spirv valid\n",
                     "dispatch\nspirv valid\n",
                     "probe u0 = 1\ndispatch\n",
                     "draw\nprobe rt0 = 1\n",
                     "[b]\n" + CHECK,
                     "remove compute\n" + CHECK,
                     "shader glsl compute\n    ld_s\n" + CHECK,
                     "shader\n    cs_5_0\n    // ld_s\n#   ld_s\n" + CHECK):
            with self.subTest(rest):
                self.assertEqual(self.missed("[a]\n" + SHADER + rest), ["ld", "ld_s"])


unittest.main()
