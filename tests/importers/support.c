#include "tests/importers/support.h"

#include "importers/catalog/check.h"

CsLibraryIndex *
open_index (const char *first, ...)
{
  CsLibraryIndex *index = cs_library_index_new ();
  va_list args;

  va_start (args, first);
  for (const char *name = first; name != NULL; name = va_arg (args, const char *)) {
    g_autoptr (GError) error = NULL;
    g_autoptr (CsLibrary) library =
      cs_import_library (g_path_is_absolute (name) ? name : scratch (name), &error);

    g_assert_no_error (error);
    cs_library_index_add (index, library);
  }
  va_end (args);
  return index;
}

CsScene *
load (CsLibraryIndex *index, const char *target)
{
  g_autoptr (GError) error = NULL;
  CsScene *scene = cs_import_target ((CsImport){ .index = index, .detail = CS_DETAIL_FULL }, target, &error);

  g_assert_no_error (error);
  return scene;
}

const char *
diagnose (const CsScene *scene)
{
  g_autoptr (CsHealthReport) report = cs_check_scene (scene);

  return summarize (report->diagnostics);
}

CsLibraryIndex *
open_sample (void)
{
  g_autoptr (CsLibrary) sample = cs_library_open_root (CS_SAMPLE_PATH, NULL);
  CsLibraryIndex *index = cs_library_index_new ();

  cs_library_index_add (index, sample);
  return index;
}

const char *
put_library (const char *name, guint n_parts)
{
  for (guint i = 1; i <= n_parts; i++) {
    g_autofree char *part = g_strdup_printf ("%s/parts/%u.dat", name, i);
    g_autofree char *collider = g_strdup_printf ("%s/collider/%u.col", name, i);
    g_autofree char *text = g_strdup_printf ("0 Wedge no%u.\n1 16" IN_PLACE "wedge.dat\n", i);

    put_file (part, text);
    put_file (collider, UPRIGHT "0 0 0 5 5 5\n");
    if (i == 1) {
      g_autofree char *primitive = g_strdup_printf ("%s/p/wedge.dat", name);

      put_file (primitive, SMALL_SOLID);
    }
  }
  return scratch (name);
}

const char *
put_audit_library (const char *name)
{
  static const char *const files[][2] = {
    { "p/stud.dat", TRIANGLE },
    { "p/box.dat", "4 16 1 1 1 1 1 -1 -1 1 -1 -1 1 1\n4 16 1 -1 1 1 -1 -1 -1 -1 -1 -1 -1 1\n"
                   "4 16 1 1 1 1 1 -1 1 -1 -1 1 -1 1\n4 16 -1 1 1 -1 1 -1 -1 -1 -1 -1 -1 1\n"
                   "4 16 1 1 1 1 -1 1 -1 -1 1 -1 1 1\n4 16 1 1 -1 1 -1 -1 -1 -1 -1 -1 1 -1\n" },
    { "parts/1.dat", "0 Snug Cube\n" AUDIT_CUBE },
    { "collider/1.col", UPRIGHT "0 0 0 18.5 18.5 18.5\n" },
    { "parts/2.dat", "0 Hollow Cube\n" AUDIT_CUBE },
    { "collider/2.col", UPRIGHT "0 0 0 2 2 2\n" },
    { "parts/3.dat", "0 Lopsided Cube\n" AUDIT_CUBE },
    { "collider/3.col", UPRIGHT "-14.25 0 0 4.25 18.5 18.5\n" },
    { "parts/4.dat",
      "0 Two Posts\n1 16 -30 0 0 10 0 0 0 10 0 0 0 10 box.dat\n1 16 30 0 0 10 0 0 0 10 0 0 0 10 box.dat\n" },
    { "collider/4.col",
      UPRIGHT "-30 0 0 8.5 8.5 8.5\n" UPRIGHT "30 0 0 8.5 8.5 8.5\n" UPRIGHT "0 0 0 4 4 4\n" },
    { "parts/5.dat", "0 Bare Cube\n" AUDIT_CUBE },
    { "parts/6.dat", "0 ~Moved to 5\n1 16" IN_PLACE "5.dat\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autofree char *path = g_build_filename (name, files[i][0], NULL);

    put_file (path, files[i][1]);
  }
  return scratch (name);
}
