#!/usr/bin/env python3
"""Checks that the libraries' folders and files depend one way (docs/architecture.md)."""
import graphlib
import re
import sys
from pathlib import Path

LIBS = Path(__file__).resolve().parents[2] / "libs"

# Each folder of libs/dxlift, and those that it may include beside what they may.
USES = {
    "base": [],
    "dxbc": ["base"],
    "spirv": ["base"],
    "root": ["dxbc"],
    "scan": ["dxbc"],
    "analysis": ["scan"],
    "options": ["scan"],
    "emit": ["analysis", "spirv"],
    "emit/core": ["emit"],
    "emit/regs": ["emit/core"],
    "emit/resource": ["emit/regs"],
    "emit/io": ["emit/resource"],
    "emit/operand": ["emit/io"],
    "emit/ops": ["emit/operand"],
    "emit/stage": ["emit/ops"],
    ".": ["emit/stage", "options", "root"],
}
# The members of struct emitter that belong to the folder of the same name.
OWNED = re.compile(r"\be(?:->|\.)(core|regs|resource|io|operand|ops)\b")


def allowed(folder):
    return {folder}.union(*(allowed(below) for below in USES[folder]))


def folder_of(name):
    return Path(name).parent.as_posix()


def includes(text):
    return re.findall(r'^#include "([^"]+)"', text, re.MULTILINE)


def layer_faults(sources):
    for name, text in sources.items():
        folder = folder_of(name)
        if folder not in USES:
            yield f"{name}: its folder is not a layer"
            continue
        for header in filter(sources.__contains__, includes(text)):
            embeds_state = name == "emit/emitter.h" and header.endswith("/state.h")
            if folder_of(header) not in allowed(folder) and not embeds_state:
                yield f"{name} includes {header}, of a later layer"
        for owner in set(OWNED.findall(text)):
            if folder != f"emit/{owner}":
                yield f"{name} touches the state of emit/{owner}"


def circle_faults(sources):
    """A source file and its header count as one."""
    graph = {}
    for name, text in sources.items():
        unit = Path(name).with_suffix("")
        for header in includes(text):
            for candidate in (header, (unit.parent / header).as_posix(), header.partition("/")[2]):
                if candidate in sources:
                    graph.setdefault(unit, set()).add(Path(candidate).with_suffix(""))
                    break
        graph.get(unit, set()).discard(unit)
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        yield "a circle of includes: " + " <- ".join(map(str, error.args[1]))


def read_sources(library):
    return {path.relative_to(library).as_posix(): path.read_text(encoding="utf-8")
            for path in sorted(library.rglob("*"))
            if path.suffix in (".c", ".h", ".def") and path.name != "unity.c"}


def unnoticed_faults(sources):
    """Plants one fault of each kind, so that a check which has gone blind fails too."""
    for check, name, line in [
        (layer_faults, "emit/core/build.c", '#include "emit/ops/ops.h"'),
        (layer_faults, "scan/scan.c", '#include "spirv/builder.h"'),
        (layer_faults, "emit/ops/move.c", "e->regs.values = NULL;"),
        (circle_faults, "emit/core/build.c", '#include "emit/core/compose.h"'),
    ]:
        if not any(check({**sources, name: f"{sources[name]}\n{line}\n"})):
            yield f"`{line}` in {name} goes unnoticed"


def main():
    translator = read_sources(LIBS / "dxlift")
    faults = [*layer_faults(translator), *unnoticed_faults(translator)]
    for library in filter(Path.is_dir, sorted(LIBS.iterdir())):
        faults += [f"{library.name}: {fault}" for fault in circle_faults(read_sources(library))]
    for fault in faults:
        print(fault)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
