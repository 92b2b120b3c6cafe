"""Finds the opcodes that shader tests run.

An opcode counts if it stands in assembly text that a case draws or dispatches and then probes.
Comments, unused definitions and shaders that are only translated or refused do not count.
"""
import re
import subprocess

# Statements that are written without their opcode's name.
ALIASES = dict.fromkeys(["dclimmediateconstantbuffer", "printf", "errorf"], "customdata")
STAGES = {"vertex": "vs", "hull": "hs", "domain": "ds", "geometry": "gs", "pixel": "ps",
          "compute": "cs"}


def table_mnemonics(table):
    """The mnemonics in the text of opcodes.def."""
    return {re.search(r'"(\w+)"', row)[1].lower()
            for row in table.splitlines() if row.startswith("OP(")}


def read_cases(runner, path):
    """The cases under `path` as the runner expands them, each a list of commands in lines."""
    printed = subprocess.run([runner, "--expand", path], check=True, stdout=subprocess.PIPE)
    cases = []
    for line in printed.stdout.decode().lower().split("\n")[:-1]:
        if line.startswith("["):
            cases.append([])
        elif line.startswith(" "):
            cases[-1][-1].append(line.strip())
        else:
            cases[-1].append([line])
    return cases


def mnemonic_of(word, mnemonics):
    """Takes suffixes off a statement's first word until it names an opcode."""
    # As in the assembler, underscores inside a name do not count.
    names = {name.replace("_", ""): name for name in mnemonics} | ALIASES
    while word and word.replace("_", "") not in names:
        word = word.rpartition("_")[0]
    return names.get(word.replace("_", ""))


def probed_statements(case):
    """The first word of each statement in the shaders that a case runs and then probes."""
    shaders, run, probed = {}, set(), set()
    for first, *rest in case:
        name, *arguments = first.partition("#")[0].split() or [""]
        if name == "shader" and not arguments:
            words = [match[0] for line in rest if (match := re.match(r"\w+", line))]
            if words:
                shaders[words[0][:2]] = words[1:]
        elif name in ("shader", "remove"):
            for argument in arguments:
                shaders.pop(STAGES.get(argument), None)
        elif name in ("draw", "dispatch"):
            for stage, words in shaders.items():
                if (stage == "cs") == (name == "dispatch"):
                    run.update(words)
        elif name == "probe":
            probed |= run
    return probed


def unused(mnemonics, cases):
    """The mnemonics that none of the cases runs."""
    words = {word for case in cases for word in probed_statements(case)}
    return sorted(mnemonics - {mnemonic_of(word, mnemonics) for word in words})
