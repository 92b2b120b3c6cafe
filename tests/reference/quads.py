#!/usr/bin/env python3
"""Random pixel shaders with derivatives in varying flow; see docs/differential-testing.md.

Usage: quads.py SEED COUNT [RUNNER [OPTION...]]. Without a runner it prints the shader tests.
"""
import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

PIXELS = range(4)
CELLS = [f"r{register}.{component}" for register in range(3) for component in "xy"]
POSITION = {"v0.x": [0.5, 1.5, 0.5, 1.5], "v0.y": [0.5, 0.5, 1.5, 1.5]}
CONSTANTS = {"cb0[0].x": 0, "cb0[0].y": 1, "cb0[0].z": 2, "cb0[0].w": -3}
LEVELS = 7
OPERATIONS = {
    "mov": (1, lambda a: a),
    "round_ni": (1, math.floor),
    "add": (2, lambda a, b: a + b),
    "mul": (2, lambda a, b: a * b),
    "max": (2, max),
    "mad": (3, lambda a, b, c: a * b + c),
}
DERIVATIVES = {"deriv_rtx_fine": 1, "deriv_rty_fine": 2}

HEADER = f"""texture rt0 2x2 format=r32_float
texture t0 1d {1 << LEVELS - 1} mips={LEVELS} format=r32_float = {
    " ".join(f"{level}*{1 << LEVELS - 1 - level}" for level in range(LEVELS))}
sampler s0
buffer cb0 = {" ".join(f"{value}.0" for value in CONSTANTS.values())}
define declarations
    ps_5_0
    dcl_globalFlags refactoringAllowed
    dcl_constantbuffer cb0[1]
    dcl_sampler s0
    dcl_resource_texture1d (float) t0
    dcl_input_ps_siv linear noperspective v0.xy, position
    dcl_output o0.x
    dcl_temps 24
"""


class Inexact(Exception):
    """The program has more than one right result."""


class Scope:
    """What a statement may do where it stands."""

    def __init__(self, depth=0, writable=CELLS, jumps=("ret",), counters=()):
        self.depth, self.writable, self.jumps, self.counters = depth, writable, jumps, counters

    def inner(self, **changes):
        return Scope(**{**vars(self), "depth": self.depth + 1, **changes})


class Generator:
    """Makes a tree of statements. It takes derivatives only of what dxlift promises to move."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.stuck = set()  # Cells whose values cannot be had before the varying flow.
        self.has_returned = False
        self.routines = []
        self.loops = 0

    def source(self, must_move=False):
        cells = [cell for cell in CELLS if not (must_move and cell in self.stuck)]
        name = self.random.choice([*cells, *cells, *POSITION, *POSITION, *CONSTANTS])
        return self.random.choice(["", "", "", "-"]) + name

    def some_cells(self, scope, most):
        return self.random.sample(scope.writable, min(most, len(scope.writable)))

    def is_stuck(self, sources):
        return any(source.lstrip("-") in self.stuck for source in sources)

    def condition(self):
        pool = self.random.choice([[*CONSTANTS], [*POSITION], [*CELLS, *POSITION, *CONSTANTS]])
        return self.random.choice(pool), self.random.choice(pool)

    def arithmetic(self, scope):
        name, cell = self.random.choice(list(OPERATIONS)), self.random.choice(scope.writable)
        sources = [self.source() for _ in range(OPERATIONS[name][0])]
        self.stuck = self.stuck | {cell} if self.is_stuck(sources) else self.stuck - {cell}
        return "compute", name, cell, sources

    def derivative(self, scope):
        offset = self.random.choice([None, *scope.counters])
        return "derive", self.random.choice(["sample", *DERIVATIVES]), self.source(True), offset

    def jump(self, scope):
        kind = self.random.choice(scope.jumps)
        self.has_returned |= kind == "ret"
        return "jump", kind, self.condition() if self.random.random() < 0.5 else None

    def branch(self, scope):
        condition, before = self.condition(), self.stuck
        is_stuck = self.is_stuck(condition)
        inner = scope.inner(writable=self.some_cells(scope, 3))
        first, after_first = self.block(inner), self.stuck
        self.stuck = before
        second = self.block(inner) if self.random.random() < 0.5 else []
        # After a return in uniform flow, the place before the if lacks what the if wrote.
        self.stuck = self.stuck | after_first
        if is_stuck or self.has_returned or len(scope.jumps) > 1:
            self.stuck |= set(inner.writable)
        return "if", condition, first, second

    def loop(self, scope):
        self.loops += 1
        counter = f"r{4 + self.loops % 20}.x"
        writable = self.some_cells(scope, 2)
        # One more cell may move by a constant in each round, which keeps its derivatives.
        others = [cell for cell in scope.writable if cell not in writable + sorted(self.stuck)]
        stepped = self.random.sample(others, min(1, len(others)))
        self.stuck = self.stuck | {*writable, *stepped}
        limit = self.random.choice([*POSITION, "cb0[0].z"])
        jumps = ("ret", "break", "break", "continue", "continue")
        body = self.block(scope.inner(writable=writable, jumps=jumps, counters=(counter,)))
        self.stuck = self.stuck | {*writable, *stepped}
        # Pixels that continue by different paths may disagree on anything that the loop writes.
        if continues(body):
            return "loop", counter, limit, without_offsets(body)
        for cell in stepped:
            body[:0] = [("compute", "add", cell, [cell, "cb0[0].w"]),
                        ("derive", "sample", cell, None)]
        return "loop", counter, limit, body

    def switch(self, scope):
        writable = self.some_cells(scope, 2)
        inner = scope.inner(writable=writable, jumps=(*scope.jumps, "break"))
        selector, before, arms = self.random.choice([*POSITION, "cb0[0].y"]), self.stuck, []
        for _ in range(2):
            self.stuck = before
            arms.append(self.block(inner))
        self.stuck = before | set(writable)
        return "switch", selector, arms

    def call(self, scope):
        inner = scope.inner(writable=self.some_cells(scope, 1), jumps=("ret",))
        condition = self.condition() if self.random.random() < 0.5 else None
        times, before = self.random.choice([1, 1, 2]), self.stuck
        if times > 1:
            self.stuck, inner.counters = set(CELLS), ()
        self.routines.append(self.block(inner))
        self.stuck = before | set(inner.writable)
        return "call", len(self.routines) - 1, self.routines[-1], condition, times

    def block(self, scope):
        kinds = [self.arithmetic] * 5 + [self.derivative] * 3 + [self.jump] * (scope.depth > 0)
        if scope.depth < 3:
            kinds += [self.branch] * 3 + [self.loop, self.switch, self.call]
        statements = []
        for _ in range(self.random.randint(2, 5) if scope.depth else 8):
            if not scope.depth and not self.has_returned:
                self.stuck = set()
            statements.append(self.random.choice(kinds)(scope))
            if statements[-1][0] == "jump" and not statements[-1][2]:
                break
        return statements


def blocks_of(statement):
    kind = statement[0]
    if kind == "if":
        return statement[2:]
    return {"loop": statement[3:], "switch": statement[-1], "call": statement[2:3]}.get(kind, [])


def continues(block):
    return any(statement[:2] == ("jump", "continue") or any(map(continues, blocks_of(statement)))
               for statement in block)


def without_offsets(block):
    for i, statement in enumerate(block):
        if statement[0] == "derive":
            block[i] = (*statement[:3], None)
        for inner in blocks_of(statement):
            without_offsets(inner)
    return block


def write_test(condition):
    return [f"lt r3.x, {condition[0]}, {condition[1]}"]


def write_derivative(name, source, offset):
    lines = [f"mad r3.y, {offset}, cb0[0].w, {source}" if offset else f"mov r3.y, {source}"]
    if name == "sample":
        lines += [f"sample_b r3.y, r3.y, t0.xxxx, s0, l({1 - LEVELS}.0)"]
    else:
        lines += [f"{name} r3.y, r3.y"]
    return lines + ["add r3.w, r3.w, r3.y", "mov o0.x, r3.w"]


def write_statement(kind, *parts):
    if kind == "compute":
        return [f"{parts[0]} {parts[1]}, {', '.join(parts[2])}"]
    if kind == "derive":
        return write_derivative(*parts)
    if kind == "jump":
        return [*write_test(parts[1]), f"{parts[0]}c_nz r3.x"] if parts[1] else [parts[0]]
    if kind == "if":
        second = ["else", *write_block(parts[2])] if parts[2] else []
        return [*write_test(parts[0]), "if_nz r3.x", *write_block(parts[1]), *second, "endif"]
    if kind == "loop":
        return [f"mov {parts[0]}, l(-1.0)", "loop", f"  add {parts[0]}, {parts[0]}, l(1.0)",
                f"  ge r3.x, {parts[0]}, {parts[1]}", "  breakc_nz r3.x", *write_block(parts[2]),
                "endloop"]
    if kind == "switch":
        return [f"ftou r3.x, {parts[0]}", "switch r3.x", "case l(0)", *write_block(parts[1][0]),
                "  break", "default", *write_block(parts[1][1]), "  break", "endswitch"]
    label, _, condition, times = parts
    return times * ([*write_test(condition), f"callc_nz r3.x, l{label}"] if condition
                    else [f"call l{label}"])


def write_block(block):
    return ["  " + line for statement in block for line in write_statement(*statement)]


def select(pixels, yes, no):
    return {name: [(yes if p in pixels else no)[name][p] for p in PIXELS] for name in yes}


class Quad:
    """Runs every path for all four pixels, as if no branch were taken, and picks values where the
    paths join. Only the pixels that are `running` add a derivative to their result."""

    def __init__(self):
        counters = {f"r{number}.x": [0] * 4 for number in range(4, 24)}
        self.values = {**counters, **{cell: [0] * 4 for cell in CELLS}}
        self.results = [0] * 4
        self.exits = {"ret": [], "break": [], "continue": []}

    def read(self, source):
        name = source.lstrip("-")
        values = self.values.get(name) or POSITION.get(name) or [CONSTANTS[name]] * 4
        return [-value for value in values] if source != name else values

    def holds(self, condition):
        if not condition:
            return set(PIXELS)
        a, b = map(self.read, condition)
        return {p for p in PIXELS if a[p] < b[p]}

    def run(self, block, running):
        """Returns the pixels that reach the block's end."""
        for kind, *parts in block:
            running = getattr(self, "run_" + kind)(running, *parts)
        return running

    def run_until(self, jump, block, running):
        """The same, with those that leave the block by a kind of jump."""
        outer, self.exits[jump] = self.exits[jump], []
        running = self.run(block, running)
        for pixels, values in self.exits[jump]:
            self.values = select(pixels, values, self.values)
            running = running | pixels
        self.exits[jump] = outer
        return running

    def run_compute(self, running, name, cell, sources):
        result = list(map(OPERATIONS[name][1], *map(self.read, sources)))
        if any(abs(value) > 4096 or value * 64 % 1 for value in result):
            raise Inexact
        self.values = {**self.values, cell: result}
        return running

    def run_derive(self, running, name, source, _):
        values = self.read(source)
        slopes = {step: [values[p | step] - values[p & ~step] for p in PIXELS] for step in (1, 2)}
        levels = [math.log2(max(abs(x), abs(y), 1)) for x in slopes[1] for y in slopes[2]]
        # A device may take the level from any row and column of the quad.
        if name == "sample" and any(abs(level - round(levels[0])) > 0.35 for level in levels):
            raise Inexact
        for p in running:
            self.results[p] += (min(round(levels[0]), LEVELS - 1) if name == "sample"
                                else slopes[DERIVATIVES[name]][p])
        return running

    def run_jump(self, running, kind, condition):
        leaving = running & self.holds(condition)
        self.exits[kind].append((leaving, self.values))
        return running - leaving

    def run_arms(self, running, pixels, first, second):
        before = self.values
        from_first = first(running & pixels)
        after_first, self.values = self.values, before
        from_second = second(running - pixels)
        self.values = select(pixels, after_first, self.values)
        return from_first | from_second

    def run_if(self, running, condition, first, second):
        return self.run_arms(running, self.holds(condition), lambda some: self.run(first, some),
                             lambda some: self.run(second, some))

    def run_switch(self, running, selector, arms):
        return self.run_arms(running, self.holds((selector, "cb0[0].y")),
                             lambda some: self.run_until("break", arms[0], some),
                             lambda some: self.run_until("break", arms[1], some))

    def run_loop(self, running, counter, limit, body):
        return self.run_until("break", [("rounds", counter, limit, body)], running)

    def run_rounds(self, running, counter, limit, body):
        count = 0
        while running:
            self.values = {**self.values, counter: [count] * 4}
            staying = running & self.holds((counter, limit))
            self.exits["break"].append((running - staying, self.values))
            running = self.run_until("continue", body, staying)
            count += 1
        return running

    def run_call(self, running, _, body, condition, times):
        for _ in range(times):
            self.run_arms(running, self.holds(condition),
                          lambda some: self.run_until("ret", body, some), lambda some: some)
        return running


def write_case(seed):
    for attempt in range(1000):
        generator, quad = Generator(1000 * seed + attempt), Quad()
        program = generator.block(Scope())
        try:
            quad.run(program, set(PIXELS))
        except Inexact:
            continue
        if any(quad.results) and generator.loops <= 20:
            break
    lines = ["$declarations", "mov o0.x, l(0)", *write_block(program), "ret"]
    for label, routine in enumerate(generator.routines):
        lines += [f"label l{label}", *write_block(routine), "ret"]
    shader = "".join(f"    {line}\n" for line in lines)
    results = " ".join(str(float(result)) for result in quad.results)
    return f"\n[seed {seed}]\nshader\n{shader}draw\nprobe rt0 tolerance=0.001 = {results}\n"


def main(seed, count, *runner):
    # With this switch, a sample that stays in varying flow gives a wrong result on any device.
    text = HEADER + "switch varying-level-zero\n"
    text += "".join(map(write_case, range(int(seed), int(seed) + int(count))))
    if not runner:
        print(text, end="")
        return 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "quads.shader_test"
        path.write_text(text, encoding="utf-8")
        return subprocess.run([*runner, path], check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
