import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import colliderscope as cs

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "data/sample"


def run_cli(*arguments):
    command = [os.environ["COLLIDERSCOPE_CLI"], *map(str, arguments), "--json", "--library", str(SAMPLE)]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def without_time(verdict):
    return {**verdict, "seconds": 0}


class FilesTest(unittest.TestCase):
    def setUp(self):
        self.parts = cs.Parts(SAMPLE)
        self.folder = Path(tempfile.mkdtemp())

    def test_a_verdict_is_that_of_the_command_line(self):
        path = SAMPLE / "gatehouse.mpd"
        with self.assertWarnsRegex(cs.ReadWarning, "drawbridge.dat"):
            build = cs.Build.load(self.parts, path)
        self.assertEqual(without_time(build.verify()), without_time(run_cli("verify", path)))
        self.assertEqual(build.dumps(), path.read_bytes().decode())

    def test_a_changed_model_is_saved_as_it_was_verified(self):
        with self.assertWarns(cs.ReadWarning):
            build = cs.Build.loads(self.parts, (SAMPLE / "gatehouse.mpd").read_bytes())
        for part in list(build)[::5]:
            build.remove(part)
        build.save(self.folder / "less.mpd")
        ours, theirs = build.verify(), run_cli("verify", self.folder / "less.mpd")
        self.assertEqual(theirs["actors"], len(build))
        for key in ("verdict", "joints", "assemblies", "grams"):
            self.assertEqual(ours[key], theirs[key])

    def test_what_cannot_be_read_is_a_warning(self):
        with self.assertWarnsRegex(cs.ReadWarning, "line 2") as warned:
            build = cs.Build.loads(self.parts, "1 4 0 0 0 1 0 0 0 1 0 0 0 1 3001.dat\n1 4 oops\n")
        self.assertEqual(warned.filename, __file__)
        self.assertEqual(build.verify()["verdict"], "incomplete")

    def test_a_collider_is_the_files_or_the_generators(self):
        def read_boxes(path):
            rows = [line.split() for line in path.read_text().splitlines() if line.startswith("9 0 ")]
            return [[float(word) for word in row[2:17]] for row in rows]

        def spell(boxes):
            return [[*sum(box.axes, ()), *box.center, *box.half_extents] for box in boxes]

        run_cli("generate", "3039", "-o", self.folder)
        self.assertEqual(spell(self.parts.collider("3039")), read_boxes(SAMPLE / "collider/3039.col"))
        self.assertEqual(spell(self.parts.generate_collider("3039")), read_boxes(self.folder / "3039.col"))
        self.assertEqual(self.parts.collider("flaw-bare"), [])

    def test_a_brick_has_its_studs(self):
        for list_them, origin in ((self.parts.connectors, "studio"), (self.parts.generate_connectors, "geometry")):
            studs = sorted(connector for connector in list_them("3004") if connector.kind == "stud")
            self.assertEqual(studs, [("stud", (x, 0, 0), (0, -1, 0), 4, 6, origin) for x in (-10, 10)])

    def test_the_example_grows_a_model_that_stands(self):
        grown = self.folder / "grown.ldr"
        grown.write_bytes(subprocess.check_output([sys.executable, ROOT / "examples/grow.py", "7"]))
        verdict = run_cli("verify", grown)
        self.assertEqual((verdict["verdict"], verdict["parts"], len(verdict["assemblies"])), ("buildable", 40, 1))
