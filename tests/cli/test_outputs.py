"""An output is replaced whole or not at all, and no input is ever lost."""
import os
import resource
import stat

from program import ProgramTest, files_under, main, read, root_signature, write


class Outputs(ProgramTest):
    def setUp(self):
        super().setUp()
        self.module = self.translate(self.pixel)

    def compile(self, output, source="ps.dxbc", **how):
        return self.dxlift("compile", "-o", output, source, **how)

    def test_success_is_silent(self):
        result = self.compile("out")
        self.assertEqual(result.stdout + result.stderr, b"")
        self.assertEqual(read("out"), self.module)
        self.assertEqual(files_under("."), ["out", "ps.dxbc"])

    def test_a_refusal_keeps_the_older_output(self):
        write("out", b"older")
        for data in [b"", self.pixel[:100], b"text"]:
            write("bad", data)
            self.compile("out", "bad", status=1, says="dxlift: bad: ")
            self.compile("new", "bad", status=1)
        self.assertEqual(read("out"), b"older")
        self.assertEqual(files_under("."), ["bad", "out", "ps.dxbc"])

    def test_a_failed_write_keeps_the_older_output(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

        write("out", b"older")
        self.compile("out", status=2, says="out: File too large",
                     preexec_fn=limit_files)
        self.assertEqual(read("out"), b"older")
        self.assertEqual(files_under("."), ["out", "ps.dxbc"])

    def test_modes(self):
        self.compile("out", umask=0o027)
        self.assertEqual(stat.S_IMODE(os.stat("out").st_mode), 0o640)
        os.chmod("out", 0o604)
        self.compile("out")
        self.assertEqual(stat.S_IMODE(os.stat("out").st_mode), 0o604)

    def test_links_stay_links(self):
        os.mkdir("folder")
        os.symlink("target", "folder/link")
        os.symlink("folder/link", "out")
        for _ in ["dangling", "with a target"]:
            self.compile("out")
            self.assertEqual(read("folder/target"), self.module)
            write("folder/target", b"older")
        self.assertTrue(os.path.islink("out"))
        self.assertTrue(os.path.islink("folder/link"))
        os.symlink("loop", "loop")
        self.compile("loop", status=2, says="symbolic links")

    def test_an_input_is_never_replaced(self):
        os.symlink("ps.dxbc", "soft")
        os.link("ps.dxbc", "hard")
        for output in ["ps.dxbc", "./ps.dxbc", "soft", "hard"]:
            self.compile(output, status=2, says="would replace an input")
        with open("ps.dxbc") as source:
            self.compile("ps.dxbc", "-", stdin=source, status=2)
        self.dxlift("disasm", "-o", "soft", "ps.dxbc", status=2)
        self.assertEqual(read("ps.dxbc"), self.pixel)
        write("root", root_signature())
        self.dxlift("compile", "--root-signature=root", "-o", "root",
                    "ps.dxbc", status=2, says="would replace an input")

    def test_dev_stdout_is_the_open_stream(self):
        self.assertEqual(self.compile("/dev/stdout").stdout, self.module)
        with open("log", "wb", buffering=0) as log:
            log.write(b"before")
            self.compile("/dev/stdout", stdout=log)
            log.write(b"after")
        self.assertEqual(read("log"), b"before" + self.module + b"after")

    def test_a_pipe_is_written_in_place(self):
        os.mkfifo("pipe")
        reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.compile("pipe")
        self.assertEqual(os.read(reader, 1 << 16), self.module)

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "wb") as full:
            for line in ["compile -o - ps.dxbc", "info ps.dxbc",
                         "disasm ps.dxbc", "--help"]:
                self.dxlift(*line.split(), stdout=full, status=2,
                            says="<stdout>: No space left")

    def test_io_errors_name_the_file(self):
        self.compile("out", "absent", status=2, says="absent: No such file")
        self.compile("absent/out", status=2, says="absent/out: No such file")
        self.compile(".", status=2, says="Is a directory")
        self.dxlift("info", ".", status=2, says="Is a directory")

    def test_an_oversized_input_is_refused(self):
        with open("huge", "wb") as huge:
            huge.truncate((256 << 20) + 1)
        self.compile("out", "huge", status=2, says="huge: File too large")

    def test_the_longest_name(self):
        self.compile("n" * 255)
        self.assertEqual(read("n" * 255), self.module)

    def test_control_characters_in_names_are_escaped(self):
        self.compile("out", "é\x1b[2J\n\u009b", status=2,
                     says=r"é\x1b[2J\x0a\xc2\x9b: No such file")


main()
