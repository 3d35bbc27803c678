
#include "src/document/probe.h"
#include "tests/importers/support.h"
#include "tests/wait.h"

typedef struct {
  GListStore *jobs;
  CsDocument *document;
  CsProbe *probe;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data)
{
  f->jobs = g_list_store_new (CS_TYPE_JOB);
  f->document = cs_document_new (f->jobs);
  f->probe = cs_probe_new (f->jobs, f->document);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  cs_job_drain (f->jobs);
  g_object_unref (f->probe);
  g_object_unref (f->document);
  g_object_unref (f->jobs);
}

static const CsProbeReading *
settle (Fixture *f)
{
  wait_until (g_list_model_get_n_items (G_LIST_MODEL (f->jobs)) == 0);
  g_assert_true (cs_probe_get_reading (f->probe)->current);
  return cs_probe_get_reading (f->probe);
}

/* Takes over @index. */
static void
start (Fixture *f, CsLibraryIndex *index, const char *part, CsProbeSpec spec)
{
  cs_loader_set_index (cs_document_get_loader (f->document), index);
  cs_document_open_async (f->document, CS_TARGET_EITHER, part, NULL, NULL, NULL);
  cs_document_set_probe (f->document, spec);
  cs_library_index_unref (index);
  settle (f);
}

static void
assert_analysis (Fixture *f, CsVec3 position, CsProximityKind parts, gboolean collides)
{
  cs_probe_set_position (f->probe, position);
  g_assert_cmpint (cs_probe_get_analysis (f->probe)->clashes->diagnostics.len, ==, collides);
  g_assert_cmpint (settle (f)->parts, ==, parts);
}

static void
assert_four_steps (Fixture *f)
{
  assert_analysis (f, cs_vec3 (25, 0, 0), CS_PARTS_APART, FALSE);
  g_assert_cmpfloat_with_epsilon (settle (f)->part_gap, 5, 1e-4);
  g_assert_cmpfloat_with_epsilon (settle (f)->collider_gap, 8, 1e-4);
  assert_analysis (f, cs_vec3 (20, 0, 0), CS_PARTS_TOUCH, FALSE);
  assert_analysis (f, cs_vec3 (19.8f, 0, 0), CS_PARTS_TOUCH, FALSE);
  assert_analysis (f, cs_vec3 (19.6f, 0, 0), CS_PARTS_INTERSECT, FALSE);
  assert_analysis (f, cs_vec3 (18, 0, 0), CS_PARTS_INTERSECT, FALSE);
  assert_analysis (f, cs_vec3 (17.1f, 0, 0), CS_PARTS_INTERSECT, FALSE);
  for (int x = 17; x >= 0; x--)
    assert_analysis (f, cs_vec3 ((float) x, 0, 0), CS_PARTS_INTERSECT, TRUE);

  /* Stacked, with the stud in its socket. */
  assert_analysis (f, cs_vec3 (0, -23.6f, 0), CS_PARTS_TOUCH, FALSE);
  assert_analysis (f, cs_vec3 (0, -24, 0), CS_PARTS_TOUCH, FALSE);
}

static void
test_sample (Fixture *f, gconstpointer data)
{
  start (f, open_sample (), "3005", (CsProbeSpec){ CS_PROBE_PART, NULL, 0 });
  assert_four_steps (f);
}

static void
test_real (Fixture *f, gconstpointer data)
{
  if (real_data ("") == NULL)
    return;
  start (f, open_index (real_data ("custom-parts"), real_data ("ldraw"), NULL), "3005p06",
         (CsProbeSpec){ CS_PROBE_PART, NULL, 0 });
  assert_four_steps (f);
}

/* It is inside out, and does not certify its winding. */
static void
test_uncertified (Fixture *f, gconstpointer data)
{
  start (f, open_sample (), put_file ("3005.dat", "0 BFC INVERTNEXT\n1 16" IN_PLACE "3005.dat"),
         (CsProbeSpec){ CS_PROBE_PART, NULL, 0 });
  assert_four_steps (f);
}

static void
test_slide (Fixture *f, gconstpointer data)
{
  start (f, open_sample (), "3005", (CsProbeSpec){ CS_PROBE_PART, "3004", 0 });
  assert_vec3 (cs_probe_get_place (f->probe).origin, 50, 0, 0, 1e-6);
  cs_probe_set_mover (f->probe, 0);
  cs_probe_slide (f->probe);
  g_assert_true (settle (f)->slid);
  g_assert_cmpfloat_with_epsilon (settle (f)->slide_to_parts, 20, 1e-3);
  g_assert_cmpfloat_with_epsilon (settle (f)->slide_to_colliders, 23, 1e-3);
  assert_vec3 (cs_probe_get_place (f->probe).origin, 23, 0, 0, 1e-6);
  g_assert_cmpuint (cs_probe_get_analysis (f->probe)->clashes->diagnostics.len, ==, 1);

  cs_probe_set_position (f->probe, cs_vec3 (0, 0, 30));
  cs_probe_slide (f->probe);
  g_assert_true (isinf (settle (f)->slide_to_colliders));
  assert_vec3 (cs_probe_get_place (f->probe).origin, 0, 0, 30, 1e-6);
}

static void
test_point_and_sphere (Fixture *f, gconstpointer data)
{
  start (f, open_sample (), "3005", (CsProbeSpec){ CS_PROBE_POINT, NULL, 0 });
  assert_analysis (f, cs_vec3 (10, 12, 1), CS_PARTS_TOUCH, FALSE);
  assert_analysis (f, cs_vec3 (9, 12, 1), CS_PARTS_INTERSECT, FALSE);
  assert_analysis (f, cs_vec3 (8.5f, 12, 1), CS_PARTS_INTERSECT, TRUE);
  assert_analysis (f, cs_vec3 (0, 12, 1), CS_PARTS_APART, FALSE);

  cs_document_set_probe (f->document, (CsProbeSpec){ CS_PROBE_SPHERE, NULL, 5 });
  settle (f);
  assert_analysis (f, cs_vec3 (15, 12, 0), CS_PARTS_TOUCH, FALSE);
  cs_document_set_probe (f->document, (CsProbeSpec){ CS_PROBE_SPHERE, NULL, 7 });
  g_assert_cmpint (settle (f)->parts, ==, CS_PARTS_INTERSECT);
  g_assert_cmpfloat_with_epsilon (
    cs_clash_report_get_actor_depth (cs_probe_get_analysis (f->probe)->clashes, 0), 0.5, 1e-5);
}

static void
test_steps (Fixture *f, gconstpointer data)
{
  start (f, open_sample (), "3005", (CsProbeSpec){ CS_PROBE_PART, NULL, 0 });
  for (int i = 0; i < 90; i++) {
    CsTransform place = cs_probe_get_place (f->probe);

    cs_probe_turn (f->probe, &place, cs_vec3_unit (1), 1);
    cs_probe_set_position (f->probe, cs_vec3_add (place.origin, cs_vec3 (-0.1f, 0, 0)));
  }
  g_assert_true (cs_vec3_equal (cs_probe_get_place (f->probe).origin, cs_vec3 (31, 0, 0)));
  g_assert_true (cs_vec3_equal (cs_probe_get_place (f->probe).axes[0], cs_vec3 (0, 0, -1)));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_fixture ("/probe/two-bricks-show-four-stages", Fixture, NULL, set_up, test_sample, tear_down);
  test_add_fixture ("/probe/so-do-two-real-ones", Fixture, NULL, set_up, test_real, tear_down);
  test_add_fixture ("/probe/so-do-two-with-no-reliable-winding", Fixture, NULL, set_up, test_uncertified,
                    tear_down);
  test_add_fixture ("/probe/a-slide-reports-both-distances", Fixture, NULL, set_up, test_slide, tear_down);
  test_add_fixture ("/probe/points-and-spheres-feel-the-plastic", Fixture, NULL, set_up,
                    test_point_and_sphere, tear_down);
  test_add_fixture ("/probe/small-steps-add-up-exactly", Fixture, NULL, set_up, test_steps, tear_down);
  return g_test_run ();
}
