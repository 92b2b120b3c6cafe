"""`dxlift asm` and `dxlift disasm`."""
import struct

from program import PIXEL, ProgramTest, main, read, write


class Text(ProgramTest):
    def test_round_trip(self):
        text = self.dxlift("disasm", "ps.dxbc").stdout
        self.assertIn(b"\ndiscard_nz v1.x\n", text)
        self.dxlift("disasm", "-o", "ps.asm", "ps.dxbc")
        self.assertEqual(read("ps.asm"), text)
        self.dxlift("asm", "-o", "again.dxbc", "ps.asm")
        self.assertEqual(read("again.dxbc"), self.pixel)

    def test_windows_text(self):
        write("ps.asm", PIXEL.replace("\n", "\r\n").encode("utf-16"))
        self.assertEqual(self.dxlift("asm", "-o", "-", "ps.asm").stdout,
                         self.pixel)

    def test_an_error_gives_its_place_and_keeps_the_output(self):
        write("bad.asm", b"ps_5_0\n\n  frobnicate r0\n")
        result = self.dxlift("asm", "-o", "ps.dxbc", "bad.asm", status=1)
        self.assertRegex(result.stderr, rb"\Abad.asm:3:3: .*frobnicate")
        self.assertEqual(read("ps.dxbc"), self.pixel)

    def test_a_warning_gives_its_place_and_stops_nothing(self):
        text = "ps_5_0\n dcl_output o0.x%s\nftou o0.x, l(1.0)\n"
        write("a.asm", (text % "").encode())
        result = self.dxlift("asm", "-o", "a.dxbc", "a.asm", says="{uint}")
        self.assertRegex(result.stderr, rb"\Aa.asm:2:2: warning: o0.x .*\n\Z")
        self.assertEqual(read("a.dxbc"), self.assemble(text % " {float}"))

    def test_disasm_says_that_it_takes_the_first_of_two_chunks(self):
        twice = bytearray(self.pixel)
        first, second = struct.unpack_from("<II", twice, 32)
        twice[second:second + 4] = twice[first:first + 4]
        self.dxlift("disasm", "--skip-checksum", "-", input=bytes(twice),
                    says="[repeated-chunk]")
        self.assertEqual(self.dxlift("disasm", "ps.dxbc").stderr, b"")

    def test_disasm_refuses_text(self):
        result = self.dxlift("disasm", "-", input=PIXEL.encode(), status=1,
                             says="dxlift: <stdin>: not a DXBC container")
        self.assertEqual(result.stdout, b"")


main()
