"""What the tests of the dxlift program share. DXLIFT names the program."""
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DXLIFT = os.environ["DXLIFT"]

PIXEL = """ps_5_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_sampler s0, mode_default
dcl_resource_texture2d (float,float,float,float) t1
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_temps 1
discard_nz v1.x
sample r0.xyzw, v1.xyxx, t1.xyzw, s0
mul o0.xyzw, r0.xyzw, cb0[0].xyzw
ret
"""

VERTEX = """vs_5_0
dcl_input v0.xyzw
dcl_output_siv o0.xyzw, position
mov o0.xyzw, v0.xyzw
ret
"""

COMPUTE = """cs_5_0
dcl_uav_structured u3, 4
dcl_temps 1
dcl_thread_group 8, 4, 2
imm_atomic_alloc r0.x, u3
store_structured u3.x, r0.x, l(0), l(7)
ret
"""

SRV, UAV, CBV, SAMPLER = range(4)


def root_signature(*tables):
    """A bare payload of version 1.0.

    Each table is a list of ranges: (class, count, register)."""
    heads, bodies = [], []
    for ranges in tables:
        offset = 24 + 12 * len(tables) + 4 * len(bodies)
        heads += [0, 0, offset]
        bodies += [len(ranges), offset + 8]
        for fields in ranges:
            bodies += [*fields, 0, 0xffffffff]
    words = [1, len(tables), 24, 0, 0, 0] + heads + bodies
    return struct.pack(f"<{len(words)}I", *words)


def write(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data)


def read(name):
    return Path(name).read_bytes()


def files_under(folder):
    return sorted(str(path.relative_to(folder))
                  for path in Path(folder).rglob("*") if not path.is_dir())


class ProgramTest(unittest.TestCase):
    """Each test runs in a new folder that holds ps.dxbc."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        self.pixel = self.assemble(PIXEL)
        write("ps.dxbc", self.pixel)

    def dxlift(self, *arguments, status=0, says="", **how):
        how.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run([DXLIFT, *arguments], stderr=subprocess.PIPE,
                                timeout=60, **how)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(says.encode(), result.stderr)
        return result

    def assemble(self, text):
        return self.dxlift("asm", "-o", "-", "-", input=text.encode()).stdout

    def translate(self, shader, *options):
        return self.dxlift("compile", *options, "-o", "-", "-",
                           input=shader).stdout


def main():
    result = unittest.main(exit=False).result
    failed = len({getattr(test, "test_case", test).id()
                  for test, _ in result.failures + result.errors})
    skipped = len(result.skipped)
    passed = result.testsRun - failed - skipped
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    sys.exit(bool(failed or not passed))
