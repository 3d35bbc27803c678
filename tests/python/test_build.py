import math
import os
import signal
import threading
import time
import unittest

import numpy

import colliderscope as cs

TURN = ((0, 0, 1), (0, 1, 0), (-1, 0, 0))


class BuildTest(unittest.TestCase):
    def setUp(self):
        self.parts = cs.Parts()
        self.build = cs.Build(self.parts)
        self.base = self.build.add("3001", (0, 0, 0), color=4)

    def test_a_test_tells_collisions_from_joints_and_changes_nothing(self):
        fits = [self.build.test("3003", (20, y, 0)) for y in (-24, -16, -100)]
        self.assertEqual([(fit.collides, fit.joins) for fit in fits], [([], [0]), ([0], []), ([], [])])
        self.assertEqual(self.build.test_many("3003", ((20, y, 0) for y in (-24, -16, -100))), fits)
        self.assertEqual(self.build.test_many("3003", []), [])
        self.assertEqual(list(self.build), [self.base])

    def test_a_rotation_is_the_rows_of_a_type_1_line(self):
        part = self.build.add("3039", (0.5, -24, 0), rotation=TURN, color=1)
        self.assertIn("1 1 0.5 -24 0 0 0 1 0 1 0 -1 0 0 3039.dat\n", self.build.dumps())
        self.build.move(part, (0.707, 0, 0))
        self.assertEqual(self.build[part], ("3039.dat", (0.707, 0, 0), TURN, 1))

    def test_numpy_arrays_serve_as_sequences(self):
        rows = [(x, -24, z) for x in range(-100, 101, 20) for z in range(-100, 101, 2)]
        wanted = self.build.test_many("3001", rows, TURN)
        self.assertTrue(any(fit.joins for fit in wanted) and any(fit.collides for fit in wanted))
        for kind in (numpy.int16, numpy.float32, numpy.float64):
            positions = numpy.asfortranarray(rows, kind)
            self.assertEqual(self.build.test_many("3001", positions, numpy.array(TURN, kind)), wanted)
            self.assertEqual(self.build.test("3001", positions[600], numpy.array(TURN, kind)), wanted[600])
        self.build.remove(numpy.int64(self.base))
        self.assertEqual(len(self.build), 0)

    def test_each_placement_is_joined_by_the_verdict(self):
        places = [place for place in self.build.placements("3003", on=self.base) if place.position[1] < 0]
        wanted = [(x, -24, z) for x in (-40, -20, 0, 20, 40) for z in (-20, 0, 20)]
        self.assertEqual(sorted(position for position, _ in places), wanted)
        for position, rotation in places:
            part = self.build.add("3003", position, rotation)
            self.assertEqual(self.build.verify()["joints"], [{"a": 0, "b": 1, "kind": "stud"}])
            self.build.remove(part)

    def test_a_load_rests_on_an_id(self):
        self.build.remove(self.build.add("3005", (0, 100, 0)))
        arm = self.build.add("3020", (60, -8, 0))
        self.assertEqual(self.build.verify()["verdict"], "buildable")
        self.assertIn("topples", [finding["code"] for finding in self.build.verify({arm: 50})["findings"]])

    def test_fix_seats_a_sunk_brick(self):
        sunk = self.build.add("3003", (0, -16, 0))
        self.assertEqual([(repair.code, repair.line) for repair in self.build.fix()], [("parts-intersect", 3)])
        self.assertEqual(self.build[sunk].position, (0, -24, 0))

    def test_misuse_raises_what_a_caller_would_guess(self):
        build = self.build
        cases = [
            (KeyError, "no part “9.dat”", lambda: build.add("9", (0, 0, 0))),
            (KeyError, "the id 7", lambda: build.remove(7)),
            (KeyError, "the id", lambda: build.remove(2**64)),
            (KeyError, "the id", lambda: build.placements("3001", on=-1)),
            (ValueError, "finite", lambda: build.test("3001", (0, math.nan, 0))),
            (ValueError, "finite", lambda: build.test_many("3001", [(0, 0, 0)] * 2000 + [(math.inf, 0, 0)])),
            (ValueError, "three numbers", lambda: build.test("3001", (0, 0))),
            (ValueError, "three numbers", lambda: build.test("3001", "000")),
            (ValueError, "three numbers", lambda: build.test_many("3001", [(0, 0), (0, 0, 0, 0)])),
            (ValueError, "three rows", lambda: build.test("3001", (0, 0, 0), TURN[:2])),
            (ValueError, "flattens", lambda: build.add("3001", (0, 0, 0), numpy.zeros((3, 3)))),
            (ValueError, "colour", lambda: build.add("3001", (0, 0, 0), color=2**32 + 4)),
            (ValueError, "zero byte", lambda: build.add("3001\0x", (0, 0, 0))),
            (FileNotFoundError, "none.ldr", lambda: cs.Build.load(self.parts, "/none.ldr")),
            (FileNotFoundError, "none", lambda: cs.Parts("/none")),
        ]
        for kind, words, misuse in cases:
            with self.subTest(words), self.assertRaisesRegex(kind, words) as raised:
                misuse()
            self.assertIsInstance(raised.exception, cs.Error)
        self.assertRaises(TypeError, cs.Build, "ldraw")
        self.assertRaises(TypeError, build.add, 3001, (0, 0, 0))
        self.assertEqual(list(build), [self.base])

    def test_other_threads_run_during_a_long_call_and_ctrl_c_ends_it(self):
        """No two of these positions have one contact, so all of them would take minutes."""
        positions = numpy.random.default_rng(1).uniform(-20, 20, (300000, 3))
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))

        def interrupt():
            while threading.active_count() < 3:
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        with self.assertRaises(KeyboardInterrupt):
            threading.Thread(target=interrupt).start()
            self.build.test_many("3867", positions, ((0.8, 0.6, 0), (-0.6, 0.8, 0), (0, 0, 1)))
        self.assertEqual(self.build.test("3003", (0, -24, 0)).joins, [self.base])
