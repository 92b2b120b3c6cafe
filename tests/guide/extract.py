#!/usr/bin/env python3
"""Writes the code blocks of a Markdown page as a C header.

usage: extract.py PAGE HEADER

C blocks are copied as they are. The page's one assembly block becomes the string `guide_shader`.
A block that names a file after its language is a quotation, and must stand in that file as it is.
"""
import json
import re
import sys
from pathlib import Path


def main():
    page, header = sys.argv[1:]
    text = Path(page).read_text(encoding="utf-8")
    parts = []
    for block in re.finditer(r"^```(\w*) ?(\S*)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
        language, source, code = block.groups()
        line = text.count("\n", 0, block.start(3)) + 1
        if source:
            if code not in (Path(page).parents[1] / source).read_text(encoding="utf-8"):
                sys.exit(f"{page}:{line}: {source} no longer holds this code")
            continue
        if language == "asm":
            code = f"static const char guide_shader[] = {json.dumps(code)};\n"
        elif language != "c":
            sys.exit(f"{page}:{line}: nothing would test a block in the language '{language}'")
        parts.append(f"#line {line} {json.dumps(page)}\n{code}")
    Path(header).write_text("".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
