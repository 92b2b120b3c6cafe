#!/usr/bin/env python3
"""Writes the header behind dxlift_cache_version(): a hash of the library's source.

Usage: source_hash.py HEADER DEPFILE FOLDER...
"""
import hashlib
import sys
from pathlib import Path


def main(header: Path, depfile: Path, folders: list[Path]) -> None:
    digest = hashlib.sha256()
    inputs: list[Path] = []
    for folder in folders:
        sources = [path for path in folder.rglob("*") if path.suffix in (".c", ".h", ".def")]
        for path in sorted(sources, key=Path.as_posix):
            # A checkout on Windows may have other line endings, and must give the same value.
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
            inputs.append(path)
    header.write_text(f"#define SOURCE_HASH UINT64_C(0x{digest.hexdigest()[:16]})\n")
    names = [path.as_posix().replace(" ", "\\ ") for path in [header, *inputs]]
    depfile.write_text(f"{names[0]}: {' '.join(names[1:])}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), [Path(name) for name in sys.argv[3:]])
