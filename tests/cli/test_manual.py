"""Help, man pages and shell completion offer the same words."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from program import DXLIFT, ProgramTest, main

ROOT = Path(__file__).resolve().parents[2]
COMPLETION = ROOT / "programs/dxlift/completion"
PROGRAMS = {"dxlift": DXLIFT, "dxlift-runner": os.getenv("DXLIFT_RUNNER")}

# Each prints the completions of the line in $LINE, from the file in $SCRIPT.
SHELLS = {
    "bash": """
        source "$SCRIPT"
        read -ra COMP_WORDS <<<"$LINE."
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        read -r _ _ _ _ function _ < <(complete -p "${COMP_WORDS[0]}")
        $function "${COMP_WORDS[0]}" "${COMP_WORDS[-1]%.}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[@]}"
    """,
    "zsh": """
        compadd() { print -l -- ${(M)${@:#--}:#$PREFIX*} }
        compset() { false }
        words=("${(@s: :)LINE}") CURRENT=$#words PREFIX=$words[-1]
        () { source $SCRIPT }
    """,
    "fish": 'source $SCRIPT; complete -C "$LINE" | cut -f 1',
}


def output_of(*command, **how):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True,
                          check=True, timeout=60, **how).stdout


def options_in(text):
    return set(re.findall(r"--[a-z][a-z0-9-]*", text))


def man_page(program):
    return (ROOT / "docs/man" / f"{program}.1").read_text().replace(r"\-", "-")


def entries(page, title):
    section = page.split(f".SH {title}\n")[1].split("\n.SH ")[0]
    return re.findall(r"^\.TP\n(?:\.B )?(.*)", section, re.M)


class Manual(ProgramTest):
    def setUp(self):
        super().setUp()
        self.overview = output_of(DXLIFT, "--help")
        self.commands = re.findall(r"^  ([a-z]+)  +[A-Z]", self.overview, re.M)
        self.features = re.sub(r"Features.*", "",
                               self.overview.split("them:", 1)[1]).split()
        self.helps = {f"dxlift {command}": output_of(DXLIFT, command, "--help")
                      for command in self.commands}

    def test_help_fits_a_terminal(self):
        for text in [self.overview, *self.helps.values()]:
            self.assertLessEqual(max(map(len, text.splitlines())), 80)

    def test_man_page(self):
        page = man_page("dxlift")
        self.assertIn("compile", self.commands)
        self.assertEqual(entries(page, "DESCRIPTION"), self.commands)
        self.assertEqual(entries(page, "FEATURES"), self.features)
        self.assertEqual(
            options_in(" ".join(entries(page, "OPTIONS"))),
            options_in(" ".join([self.overview, *self.helps.values()])))

    def test_man_page_explains_each_warning(self):
        header = (ROOT / "include/dxlift.h").read_text()
        self.assertEqual(
            entries(man_page("dxlift"), "WARNINGS"),
            [name.lower().replace("_", "-") for name in
             re.findall(r"DXLIFT_WARNING_(\w+) =", header)])

    def test_man_page_of_the_runner(self):
        if not PROGRAMS["dxlift-runner"]:
            self.skipTest("the runner is not built")
        self.assertEqual(
            options_in(" ".join(entries(man_page("dxlift-runner"),
                                        "OPTIONS"))),
            options_in(output_of(PROGRAMS["dxlift-runner"], "--help")))

    def test_every_listed_feature_is_accepted(self):
        self.assertIn("demote", self.features)
        self.translate(self.pixel, "--without", ",".join(self.features))

    def complete(self, shell, line):
        script = COMPLETION / f"{line.split()[0]}.{shell}"
        environment = dict(os.environ, LINE=line, SCRIPT=str(script),
                           HOME=os.getcwd(),
                           PATH=os.getcwd() + ":" + os.environ["PATH"])
        return set(output_of(shell, "-c", SHELLS[shell],
                             env=environment).split())

    def check_completion(self, shell):
        if not shutil.which(shell):
            self.skipTest(shell + " is not installed")
        for name, path in PROGRAMS.items():
            if path:
                os.symlink(path, name)
        if PROGRAMS["dxlift-runner"]:
            self.helps["dxlift-runner"] = output_of("./dxlift-runner",
                                                    "--help")

        self.assertEqual(
            self.complete(shell, "dxlift ") - {"--help", "--version"},
            set(self.commands))
        for start, text in self.helps.items():
            self.assertEqual(self.complete(shell, start + " --"),
                             options_in(text))
        self.assertEqual(self.complete(shell, "dxlift compile --without "),
                         {"all", *self.features})
        self.assertEqual(self.complete(shell, "dxlift compile --target "),
                         set(re.findall(r"vulkan1\.\d", man_page("dxlift"))))

    def test_bash(self):
        self.check_completion("bash")

    def test_zsh(self):
        self.check_completion("zsh")

    def test_fish(self):
        self.check_completion("fish")


main()
