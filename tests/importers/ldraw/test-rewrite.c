/* Saving an edited model: which bytes change, and that reading them gives the model that was edited. */
#include "collision/scene/model-edit.h"
#include "tests/importers/support.h"

#include <string.h>

#define AT(place, name) "1 4 " place " 1 0 0 0 1 0 0 0 1 " name
#define FIRST AT ("0 0 0", "1.dat") "\n"
#define EDITED(x) AT (x " -24 0", "2.dat") "\n"
#define LAST AT ("0 0 80", "3.dat") "\n"
#define TEXTURE "0 !TEXMAP START PLANAR 0 0 0 1 0 0 0 1 0 a.png\n"

static CsScene *
read_model (CsLibraryIndex *index, const char *path, GBytes *contents)
{
  g_autoptr (GError) error = NULL;
  CsScene *model = cs_import_file (
    (CsImport){ .index = index, .detail = CS_DETAIL_MEASURE, .contents = contents }, path, &error);

  g_assert_no_error (error);
  return model;
}

static GBytes *
save (CsLibraryIndex *index, const CsScene *model)
{
  g_autoptr (GError) error = NULL;
  GBytes *bytes = cs_save_bytes (model, &(CsOutput){ .path = model->file }, NULL);

  cs_save_check_bytes (model, bytes, index, &error);
  g_assert_no_error (error);
  return bytes;
}

/* Moves 2.dat by 10 along X, or removes it. */
static void
assert_edit (const char *before, gboolean removes, const char *after)
{
  g_autoptr (CsLibraryIndex) index = open_index (put_library ("lib", 3), NULL);
  g_autoptr (CsScene) model = read_model (index, put_file ("a.ldr", before), NULL);
  g_autoptr (GArray) lines = NULL;
  g_autoptr (CsScene) edited = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *text = NULL;
  guint actor = 0;

  while (!g_str_equal (cs_scene_get_actor (model, actor)->name, "2.dat"))
    actor++;
  lines = cs_line_edits_new_one ((CsLineEdit){ cs_scene_get_actor (model, actor)->line, removes,
                                               cs_transform_translation (cs_vec3 (10, 0, 0)) });
  edited = cs_model_edit (model, lines);
  bytes = save (index, edited);
  text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_assert_cmpstr (text, ==, after);
}

static void
test_prefixes (void)
{
  assert_edit (FIRST "0 GHOST " EDITED ("5"), FALSE, FIRST "0 GHOST " EDITED ("15"));
  assert_edit (FIRST "0 GHOST " EDITED ("5") LAST, TRUE, FIRST LAST);
  assert_edit (TEXTURE "0\t!:  " EDITED ("5") "0 !TEXMAP END\n", FALSE,
               TEXTURE "0\t!:  " EDITED ("15") "0 !TEXMAP END\n");
  assert_edit (FIRST "\xef\xbb\xbf" EDITED ("5,0"), FALSE, FIRST "\xef\xbb\xbf" EDITED ("15"));
}

static void
test_twins (void)
{
#define TWINS(x) \
  FIRST TEXTURE "0 !: " AT (x " -24 0", "3.dat") "\n0 !TEXMAP FALLBACK\n" EDITED (x) "0 !TEXMAP END\n"
  assert_edit (TWINS ("5"), FALSE, TWINS ("15"));
  assert_edit (TWINS ("5"), TRUE, FIRST TEXTURE "0 !TEXMAP FALLBACK\n0 !TEXMAP END\n");
}

static void
test_metas (void)
{
  static const char *const about_next[] = {
    "0 !LDCAD GROUP_NXT [ids=0] [nrs=-1]\n",
    "0 MLCAD BTG wall\n",
    "0 !LEOCAD PIECE STEP_HIDE 9\n",
    "0 BFC INVERTNEXT\n",
    "0 !LPUB NAME roof\n",
    "  0 mlcad btg wall\r\n0 BFC INVERTNEXT\r",
    "0 !TEXMAP NEXT PLANAR 0 0 0 1 0 0 0 1 0 a.png\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (about_next); i++) {
    g_autofree char *before = g_strconcat (about_next[i], FIRST, about_next[i], "0 // Mine\n" EDITED ("0"),
                                           about_next[i], LAST, NULL);
    g_autofree char *after = g_strconcat (about_next[i], FIRST "0 // Mine\n", about_next[i], LAST, NULL);

    assert_edit (before, TRUE, after);
  }
}

static void
test_metas_of_others (void)
{
  static const char *const others[] = { "0 MLCAD HIDE " LAST, "2 24 0 0 0 1 1 1\n",
                                        "0 !LDCAD MARKER [name=a]\n", "1 broken\n" };

  for (guint i = 0; i < G_N_ELEMENTS (others); i++) {
    g_autofree char *after = g_strconcat (FIRST "0 MLCAD BTG wall\n", others[i], NULL);
    g_autofree char *before = g_strconcat (after, EDITED ("0"), NULL);

    assert_edit (before, TRUE, after);
  }
}

static void
test_line_ends (void)
{
  assert_edit (AT ("0 0 0", "1.dat") "\r" AT ("0 -24 0", "2.dat") "\r" LAST, TRUE,
               AT ("0 0 0", "1.dat") "\r" LAST);
  assert_edit (FIRST " " AT ("0 -24 0", "2.dat") " \r\r\n" LAST, TRUE, FIRST LAST);
}

static CsLineEdit
random_edit (const CsScene *model, GRand *rand)
{
  const CsActor *actor = cs_scene_get_actor (model, g_rand_int_range (rand, 0, model->actors.len));
  CsModelLine line = cs_model_line_of_actor (actor);
  g_autofree char *refusal = NULL;
  int kind = g_rand_int_range (rand, 0, 4);

  if (actor->group > 0 && !model->groups[actor->group - 1].is_flexible &&
      g_rand_int_range (rand, 0, 5) == 0) {
    const CsGroup *group = &model->groups[actor->group - 1];

    line = (CsModelLine){ group->file, group->line, group->parent, group->n_actors };
  }
  refusal = cs_model_explain_line (model, line);
  return (CsLineEdit){ refusal == NULL ? line.line : 0, kind == 0,
                       kind == 1 ? random_motion (rand, 50)
                                 : cs_transform_translation (random_point (rand, 50)) };
}

/* The product's own comparison is under test too, so this one goes by the actors alone. */
static void
assert_same_actors (const CsScene *edited, const CsScene *read)
{
  g_assert_cmpuint (read->actors.len, ==, edited->actors.len);
  for (guint i = 0; i < read->actors.len; i++) {
    const CsActor *a = cs_scene_get_actor (edited, i), *b = cs_scene_get_actor (read, i);

    g_assert_cmpstr (a->name, ==, b->name);
    g_assert_cmpstr (a->color_name, ==, b->color_name);
    g_assert_cmpuint (a->step, ==, b->step);
    g_assert_cmpfloat (cs_vec3_distance (a->transform.origin, b->transform.origin), <, 0.1);
    for (int k = 0; k < 3; k++)
      g_assert_cmpfloat (cs_vec3_distance (a->transform.axes[k], b->transform.axes[k]), <,
                         2e-4 * (1 + cs_vec3_length (a->transform.axes[k])));
  }
}

static void
edit_save_and_read (CsLibraryIndex *index, const char *path, GRand *rand, int n_edits)
{
  g_autoptr (CsScene) model = read_model (index, path, NULL);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (CsScene) read = NULL;

  for (int i = 0; i < n_edits && model->actors.len > 0; i++) {
    g_autoptr (GArray) lines = cs_line_edits_new_one (random_edit (model, rand));
    g_autoptr (CsScene) edited = cs_model_edit (model, lines);

    cs_scene_set (&model, edited);
  }
  bytes = save (index, model);
  read = read_model (index, path, bytes);
  assert_same_actors (model, read);
}

/* Each # is a part. Some of these hide the next one, so a meta line that is left behind shows. */
static const char *const passages[] = {
  "#",
  "#",
  "0 GHOST #",
  "0 MLCAD HIDE #",
  "0 STEP|#",
  "0 ROTSTEP 0 90 0|#",
  "0 BFC INVERTNEXT|#",
  "0 // A remark||#",
  "0 MLCAD BTG wall|#",
  "0 MLCAD BTG gone|#|0 !LPUB REMOVE GROUP \"gone\"",
  "0 !LPUB NAME n|#|#",
  "0 !LPUB NAME m|#|0 !LPUB REMOVE NAME \"m\"",
  "0 !LDCAD GROUP_DEF [LID=0] [name=g]|0 !LDCAD GROUP_NXT [ids=0]|#|#",
  "0 !LEOCAD PIECE HIDDEN|#|#",
  "0 !LEOCAD PIECE STEP_HIDE 999|#",
  "0 !LEOCAD GROUP BEGIN a|#|#|0 !LEOCAD GROUP END",
  "0 !LEOCAD SYNTH BEGIN|0 !LEOCAD SYNTH CONTROL_POINT 9 0 0 1 0 0 0 1 0 0 0 1 9|#|0 !LEOCAD SYNTH END",
  "0 BUFEXCHG A STORE|0 GHOST #|#|0 BUFEXCHG A RETRIEVE|#",
  "0 !LPUB BUILD_MOD BEGIN \"m\"|#|0 !LPUB BUILD_MOD END_MOD|#|0 !LPUB BUILD_MOD END",
  "0 !TEXMAP START PLANAR 0 0 0 1 0 0 0 1 0 a.png|0 !: 0 BFC INVERTNEXT|0 !: #|#|0 !TEXMAP END",
  ("0 !TEXMAP START PLANAR 0 0 0 1 0 0 0 1 0 a.png|0 !: 1 4 1 2 3 1 0 0 0 1 0 0 0 1 1.dat|0 !TEXMAP "
   "FALLBACK|1 4 1 2 3 1 0 0 0 1 0 0 0 1 2.dat|0 !TEXMAP END"),
  "0 !TEXMAP NEXT PLANAR 0 0 0 1 0 0 0 1 0 a.png|#",
  "0 SYNTH BEGIN hose 4|0 SYNTH SYNTHESIZED BEGIN|#|#|0 SYNTH SYNTHESIZED END|0 SYNTH END",
  "0 !COLOUR Own CODE 777 VALUE #102030 EDGE #000000",
  "1 no number",
  "2 24 0 0 0 1 1 1|#",
};

static void
append_block (GString *text, GRand *rand, int number)
{
  static const char *const ends[] = { "\n", "\r\n", "\r", " \n" };

  g_string_append_printf (text, "0 FILE block%d\n", number);
  for (int n = g_rand_int_range (rand, 2, 12); n > 0; n--) {
    const char *passage = passages[g_rand_int_range (rand, 0, G_N_ELEMENTS (passages))];

    for (const char *p = passage; p == passage || p[-1] != '\0'; p++) {
      if (*p == '|' || *p == '\0')
        g_string_append (text, ends[g_rand_int_range (rand, 0, G_N_ELEMENTS (ends))]);
      else if (*p != '#' || g_ascii_isdigit (p[1]))
        g_string_append_c (text, *p);
      else if (number < 2 && strstr (passage, "SYNTH") == NULL && g_rand_int_range (rand, 0, 5) == 0)
        g_string_append_printf (text, "1 16 0 %d 0 0.707 0 0.707 0 1 0 -0.707 0 0.707 block%d",
                                g_rand_int_range (rand, 0, 99), number + 1);
      else
        g_string_append_printf (text, "1\t4  %d 0 1e1 1 0 0 0 1 0 0 0 1.0 %d.dat",
                                g_rand_int_range (rand, -99, 99), g_rand_int_range (rand, 1, 4));
    }
  }
}

static void
test_random_files (void)
{
  g_autoptr (CsLibraryIndex) index = open_index (put_library ("lib", 3), NULL);

  for (guint32 seed = 0; seed < 400; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (GString) text = g_string_new (NULL);

    for (int i = 0; i < 3; i++)
      append_block (text, rand, i);
    edit_save_and_read (index, put_file ("a.mpd", text->str), rand, 8);
  }
}

static void
test_real_models (void)
{
  const char *folder = real_data ("models");
  g_autoptr (CsLibraryIndex) index = folder != NULL ? open_index (real_data ("ldraw"), NULL) : NULL;
  g_autoptr (GPtrArray) names = folder != NULL ? cs_file_list_folder (folder) : NULL;

  for (guint i = 0; names != NULL && i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, g_ptr_array_index (names, i), NULL);
    g_autoptr (GRand) rand = g_rand_new_with_seed (g_str_hash (g_ptr_array_index (names, i)));

    g_test_message ("%s", path);
    if (cs_name_has_suffix (path, ".mpd") || cs_name_has_suffix (path, ".ldr"))
      edit_save_and_read (index, path, rand, 25);
  }
}

static void
test_differences (void)
{
  static const char *const others[] = { FIRST,
                                        FIRST EDITED ("0.1"),
                                        FIRST EDITED ("0") LAST,
                                        FIRST AT ("0 -24 0", "3.dat"),
                                        FIRST "0 STEP\n" EDITED ("0"),
                                        FIRST "1 1 0 -24 0 1 0 0 0 1 0 0 0 1 2.dat",
                                        FIRST "1 4 0 -24 0 1 0 0.01 0 1 0 -0.01 0 1 2.dat" };
  g_autoptr (CsLibraryIndex) index = open_index (put_library ("lib", 3), NULL);
  g_autoptr (CsScene) model = read_model (index, put_file ("a.ldr", FIRST EDITED ("0")), NULL);

  for (guint i = 0; i < G_N_ELEMENTS (others); i++) {
    g_autoptr (GBytes) bytes = g_bytes_new_static (others[i], strlen (others[i]));
    g_autoptr (GError) error = NULL;

    g_assert_false (cs_save_check_bytes (model, bytes, index, &error));
    assert_contains (error->message, "“a.ldr” was not saved");
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/rewrite/a-line-may-stand-behind-a-meta-word", test_prefixes);
  test_add ("/rewrite/a-fallback-takes-its-textured-twin-along", test_twins);
  test_add ("/rewrite/a-removed-line-takes-its-meta-lines", test_metas);
  test_add ("/rewrite/and-leaves-those-of-other-lines", test_metas_of_others);
  test_add ("/rewrite/line-ends-may-be-mixed", test_line_ends);
  test_add ("/rewrite/any-other-model-fails-the-reading-back", test_differences);
  test_add ("/rewrite/random-edits-among-every-meta-line-are-read-back", test_random_files);
  test_add ("/rewrite/random-edits-to-real-models-are-read-back", test_real_models);
  return g_test_run ();
}
