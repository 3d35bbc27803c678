#!/usr/bin/env python3
"""hash-sources.py OUTPUT DEPFILE FOLDER...

Writes a C file that defines cs_source_hash from the sources in the folders, at any depth.
"""
import hashlib
import sys
from pathlib import Path

SUFFIXES = {'.c', '.h', '.glsl'}


def escape(path: str) -> str:
    return path.replace(' ', '\\ ').replace('#', '\\#').replace('$', '$$')


def main(output: str, depfile: str, *folders: str) -> None:
    paths = [path for folder in folders for path in sorted(Path(folder).rglob('*')) if path.suffix in SUFFIXES]
    digest = hashlib.sha256(b''.join(path.read_bytes() for path in paths)).hexdigest()
    Path(output).write_text(f'#include <stdint.h>\n\nconst uint64_t cs_source_hash = 0x{digest[:16]}u;\n')
    needs = ' '.join(escape(path.as_posix()) for path in paths)
    Path(depfile).write_text(f'{escape(output)}: {needs}\n', encoding='utf-8')


if __name__ == '__main__':
    main(*sys.argv[1:])
