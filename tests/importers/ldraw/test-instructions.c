/* What is left of a model that is made for building instructions. Each part is named for its fate, and none
 * needs to exist. */
#include "tests/importers/support.h"

/* A line of the fixture that starts with a letter places a part of that name. */
static const char *
put_model (const char *name, const char *script)
{
  g_auto (GStrv) lines = g_strsplit (script, ";", -1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (char **line = lines; *line != NULL; line++)
    g_string_append_printf (text, "%s%s\n", g_ascii_isalpha (*g_strstrip (*line)) ? "1 4" IN_PLACE : "",
                            *line);
  return put_file (name, text->str);
}

static CsScene *
load_model (const char *script)
{
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();

  return load (index, put_model ("a.mpd", script));
}

static const char *
finished (const char *script)
{
  g_autoptr (CsScene) scene = load_model (script);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < scene->actors.len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? " " : "", cs_scene_get_actor (scene, i)->name);
  return g_intern_string (names->str);
}

#define assert_finished(script, parts) g_assert_cmpstr (finished (script), ==, parts)

#define MOD \
  "base; 0 !LPUB BUILD_MOD BEGIN \"m\"; lifted; 0 !LPUB BUILD_MOD END_MOD; seated; 0 !LPUB BUILD_MOD END;"

static void
test_buffers (void)
{
  g_autoptr (CsScene) drawn =
    load_model ("a; 0 BUFEXCHG A STORE; 3 4 0 0 0 1 0 0 0 1 0; gone.ldr; 0 BUFEXCHG A RETRIEVE");

  assert_finished ("a; 0 BUFEXCHG A STORE; b; 0 STEP; 0 BUFEXCHG A RETRIEVE; c", "a c");
  assert_finished (
    "0 BUFEXCHG A STORE; a; 0 BUFEXCHG B STORE; b; 0 BUFEXCHG A RETRIEVE; c; 0 BUFEXCHG B RETRIEVE; d",
    "a d");
  assert_finished ("a; 0 BUFEXCHG A STORE; b; 0 BUFEXCHG A RETRIEVE; c; 0 bufexchg a retrieve; d", "a d");
  assert_finished ("a; 0 BUFEXCHG Z RETRIEVE; b", "a b");
  assert_finished ("0 FILE m; 0 BUFEXCHG A STORE; s; 0 FILE s; a; 0 BUFEXCHG A RETRIEVE; b", "a b");
  g_assert_cmpuint (drawn->n_scenery, ==, 0);
  g_assert_cmpuint (drawn->actors.len, ==, 1);
}

static void
test_ghosts (void)
{
  assert_finished ("a; 0 GHOST 1 4" IN_PLACE "b; 0 Ghost 1 4 was here; 0 GHOST ship", "a b");
  assert_finished ("0 FILE m; s; 0 FILE s; a; 0 GHOST 1 4" IN_PLACE "b", "a");
  put_model ("side.ldr", "a; 0 GHOST 1 4" IN_PLACE "b");
  assert_finished ("side.ldr", "a");
}

static void
test_hidden (void)
{
  assert_finished ("0 !LEOCAD PIECE STEP_HIDE 2; a; b; 0 STEP; c", "b c");
  assert_finished ("0 !LEOCAD PIECE STEP_HIDE 3; a; 0 STEP; b", "a b");
  assert_finished ("0 !LEOCAD PIECE HIDDEN; a; b; 0 MLCAD HIDE 1 4" IN_PLACE "c", "b");
}

static void
test_removal (void)
{
  assert_finished ("0 MLCAD BTG Left arm; a; b; 0 !LPUB REMOVE GROUP \"left arm\"; 0 MLCAD BTG Left arm; c",
                   "b c");
  assert_finished ("0 MLCAD BTG g; 0 MLCAD HIDE 1 4" IN_PLACE "a; b; 0 LPUB REMOVE GROUP g", "b");
  assert_finished ("0 !LEOCAD GROUP BEGIN g; a; 0 !LEOCAD GROUP BEGIN h; b; 0 !LEOCAD GROUP END; 0 !LEOCAD "
                   "GROUP END; c; 0 !LPUB REMOVE GROUP \"g\"",
                   "c");
  assert_finished ("0 !LDCAD GROUP_DEF [LID=3] [name=Arm 1]; 0 !LDCAD GROUP_NXT [ids=3] [nrs=-1]; a; b; 0 "
                   "!LPUB REMOVE GROUP \"Arm 1\"",
                   "b");
  assert_finished ("a.dat; b.dat; A.DAT; 0 !LPUB REMOVE PART \"a.dat\"; a.dat", "b.dat a.dat");
  assert_finished ("0 !LPUB NAME \"prop\"; a; b; 0 !LPUB REMOVE NAME \"prop\"", "b");
  assert_finished ("a; 0 BUFEXCHG A STORE; 0 !LPUB REMOVE PART a; 0 BUFEXCHG A RETRIEVE", "a");
}

static void
test_build_mods (void)
{
  assert_finished (MOD "top", "base lifted top");
  assert_finished (MOD "0 !LPUB BUILD_MOD REMOVE \"m\"; top", "base seated top");
  assert_finished (MOD "0 !LPUB BUILD_MOD REMOVE \"m\"; 0 !LPUB BUILD_MOD APPLY \"m\"", "base lifted");
  assert_finished ("0 FILE m; s; 0 !LPUB BUILD_MOD REMOVE \"m\"; 0 FILE s;" MOD, "base seated");
  assert_finished ("0 !LPUB BUILD_MOD BEGIN \"o\";" MOD
                   "0 !LPUB BUILD_MOD END_MOD; plain; 0 !LPUB BUILD_MOD END; 0 !LPUB BUILD_MOD REMOVE \"o\"",
                   "plain");
  assert_finished ("0 !LPUB BUILD_MOD BEGIN \"m\"; a; 0 !LPUB BUILD_MOD END_MOD; b", "a b");
}

static void
test_helpers (void)
{
  g_autoptr (CsScene) lit = load_model ("Light.dat");

  assert_finished ("0 FILE m; a; arrow.dat; pin.ldr; 0 FILE arrow.dat; 0 !LDRAW_ORG Unofficial_Helper; 0 "
                   "FILE pin.ldr; 0 !CATEGORY Helper; b",
                   "a");
  assert_finished ("0 SYNTH BEGIN HOSE 4; LS01.dat; pulley; 0 SYNTH SYNTHESIZED BEGIN; LS10.dat; 0 SYNTH END",
                   "pulley LS10.dat");
  g_assert_cmpstr (diagnose (lit), ==, "nothing-checked:0");
}

static void
test_textures (void)
{
  assert_finished ("0 !TEXMAP START PLANAR; 0 !: 1 4" IN_PLACE "a; 0 !TEXMAP END; b", "a b");
  assert_finished (
    "0 !TEXMAP START PLANAR; 0 !: 1 4" IN_PLACE "a; both; 0 !TEXMAP FALLBACK; b; 0 !TEXMAP END", "both b");
  assert_finished ("0 !TEXMAP START PLANAR; 0 !: 1 4" IN_PLACE "a; 0 !TEXMAP FALLBACK; 0 !TEXMAP END", "a");
  assert_finished ("0 FILE m; 0 !TEXMAP START PLANAR; 0 !: 1 4" IN_PLACE "a; 0 FILE other; b", "a");
  assert_finished ("0 !TEXMAP NEXT PLANAR; 0 !: 1 4" IN_PLACE "a", "a");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/instructions/retrieving-a-buffer-goes-back", test_buffers);
  test_add ("/instructions/a-ghost-is-placed-only-by-the-main-model", test_ghosts);
  test_add ("/instructions/hidden-parts-are-gone", test_hidden);
  test_add ("/instructions/earlier-parts-are-removed", test_removal);
  test_add ("/instructions/a-build-modification-stands-until-it-is-removed", test_build_mods);
  test_add ("/instructions/helpers-and-lights-are-left-out", test_helpers);
  test_add ("/instructions/textured-faces-count-without-a-fallback", test_textures);
  return g_test_run ();
}
