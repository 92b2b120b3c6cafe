"""Finds the opcodes that shader tests run.

An opcode counts if it stands in assembly text that a case draws or dispatches and then probes.
Comments, unused definitions and shaders that are only translated or refused do not count.
"""
import re

# Statements that are written without their opcode's name.
ALIASES = dict.fromkeys(["dclimmediateconstantbuffer", "printf", "errorf"], "customdata")
STAGES = {"vertex": "vs", "hull": "hs", "domain": "ds", "geometry": "gs", "pixel": "ps",
          "compute": "cs"}


def table_mnemonics(table):
    """The mnemonics in the text of opcodes.def."""
    return {re.search(r'"(\w+)"', row)[1].lower()
            for row in table.splitlines() if row.startswith("OP(")}


def indent(line):
    return len(line) - len(line.lstrip())


def expand(line, continues, definitions):
    """Yields (whether it continues a command, text) for the lines that one line stands for."""
    words = line.split()
    if not words[0].startswith("$"):
        yield continues, line.strip()
        return
    body = definitions[words[0][1:]]
    for inner in body:
        yield from expand(inner, continues or indent(inner) > indent(body[0]), definitions)


def commands(text):
    """The commands of a file, each a list of lines, with definitions put in."""
    definitions, body, result = {}, None, []
    for line in text.lower().splitlines():
        if not line.strip() or line.startswith("#"):
            continue
        if not indent(line):
            body = [] if line.split()[0] == "define" else None
        if body is None:
            for continues, expanded in expand(line, indent(line) > 0, definitions):
                if continues:
                    result[-1].append(expanded)
                else:
                    result.append([expanded])
        elif indent(line):
            body.append(line)
        else:
            definitions[line.split()[1]] = body
    return result


def cases(text):
    """The commands of each case, after those that all cases share."""
    groups = [[]]
    for command in commands(text):
        if command[0].startswith("["):
            groups.append([])
        else:
            groups[-1].append(command)
    return [groups[0] + group for group in groups[1:]]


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


def unused(mnemonics, texts):
    """The mnemonics that none of the shader test files in `texts` runs."""
    words = {word for text in texts for case in cases(text) for word in probed_statements(case)}
    return sorted(mnemonics - {mnemonic_of(word, mnemonics) for word in words})
