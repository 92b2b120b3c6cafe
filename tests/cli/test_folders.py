"""`dxlift compile --out-dir`."""
import os
import pty
import subprocess

from program import (DXLIFT, VERTEX, ProgramTest, files_under, main, read,
                     write)


class Folders(ProgramTest):
    def compile(self, *arguments, **how):
        return self.dxlift("compile", "--out-dir", "out", *arguments, **how)

    def test_folders_are_mirrored(self):
        for name in ["a.dxbc", "deep/er/b.ps_5_0.CSO", "sky.ps", "sky.vs"]:
            write("in/" + name, self.pixel)
        write("in/a.txt", b"notes")
        os.mkfifo("in/pipe.dxbc")
        os.symlink("..", "in/deep/up")
        os.symlink("nowhere", "in/dangling")
        result = self.compile("in/", "ps.dxbc",
                              says="5 translated, 0 failed, 3 skipped")
        self.assertNotIn(b"\r", result.stderr)
        self.assertEqual(files_under("out"), [
            "a.spv", "deep/er/b.ps_5_0.spv", "ps.spv", "sky.ps.spv",
            "sky.vs.spv"])
        self.assertEqual(read("out/a.spv"), self.translate(self.pixel))

    def test_folders_that_link_to_each_other_are_walked_once(self):
        for here in range(20):
            write(f"in/{here}/a.dxbc", self.pixel)
            for there in set(range(20)) - {here}:
                os.symlink(f"../{there}", f"in/{here}/0-to-{there}")
        self.compile("in", says="20 translated, 0 failed, 380 skipped")
        self.assertEqual(files_under("out"),
                         sorted(f"{i}/a.spv" for i in range(20)))

    def test_links_without_a_cycle_are_walked_once(self):
        write("30/a.dxbc", self.pixel)
        for i in range(30):
            os.mkdir(str(i))
            os.symlink(f"../{i + 1}", f"{i}/l")
            os.symlink(f"../{i + 1}", f"{i}/r")
        self.compile("0", says="1 translated, 0 failed, 30 skipped")
        self.assertEqual(files_under("out"), ["l/" * 30 + "a.spv"])

    def test_threads_change_neither_outputs_nor_messages(self):
        shaders = [self.pixel, self.assemble(VERTEX), b"damaged"]
        modules = [self.translate(shader) for shader in shaders[:2]]
        for i in range(90):
            write(f"in/{i % 7}/{i}.dxbc", shaders[i % 3])
        messages = set()
        for jobs in ["1", "8", "1000"]:
            messages.add(self.dxlift(
                "compile", "-j", jobs, "--out-dir", jobs + "/new", "in",
                status=1, says="60 translated, 30 failed\n").stderr)
            self.assertEqual(len(files_under(jobs)), 60)
            for i in (i for i in range(90) if i % 3 < 2):
                self.assertEqual(read(f"{jobs}/new/{i % 7}/{i}.spv"),
                                 modules[i % 3])
        self.assertEqual(len(messages), 1)

    def test_io_errors_outrank_refusals_and_stop_nothing(self):
        write("bad.dxbc", b"damaged")
        self.compile("absent.dxbc", "bad.dxbc", "ps.dxbc", status=2,
                     says="1 translated, 2 failed")
        self.assertEqual(files_under("out"), ["ps.spv"])

    def test_two_inputs_never_share_an_output(self):
        write("other/ps.cso", self.assemble(VERTEX))
        self.compile("ps.dxbc", "other", status=2, says="other/ps.cso: "
                     "out/ps.spv is already the output of ps.dxbc")
        self.assertEqual(read("out/ps.spv"), self.translate(self.pixel))

    def test_one_input_may_be_named_twice(self):
        self.compile("ps.dxbc", "./ps.dxbc", says="1 translated, 0 failed")

    def test_outputs_inside_the_input_folder_are_no_inputs(self):
        self.compile(".", says="1 translated, 0 failed\n")
        self.compile(".", says="1 translated, 0 failed, 1 skipped")
        self.assertEqual(files_under("out"), ["ps.spv"])

    def test_an_output_never_replaces_another_input(self):
        write("out/ps.spv", self.pixel)
        self.compile("ps.dxbc", "out", status=2, says="replace an input")
        self.assertEqual(read("out/ps.spv"), self.pixel)

    def test_the_folder_must_be_one(self):
        write("out", b"file")
        self.compile("ps.dxbc", status=2, says="out: Not a directory")

    def test_a_terminal_sees_progress(self):
        try:
            terminal, device = pty.openpty()
        except OSError:
            self.skipTest("there are no terminals, as in a bare chroot")
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, device)
        subprocess.run([DXLIFT, "compile", "--out-dir", "out", "ps.dxbc"],
                       stderr=device, check=True, timeout=60)
        shown = b""
        while b"\n" not in shown:
            shown += os.read(terminal, 4096)
        self.assertRegex(shown, rb"translating 1/1\r +\r1 translated")


main()
