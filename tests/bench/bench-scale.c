/* A library the size of Studio's and one ten times that, made of the real data. */
#include "importers/catalog/check.h"
#include "importers/io/text.h"
#include "tests/bench/support.h"

#include "importers/formats.h"
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define N_PARTS 24400
#define N_COLLIDERS 10400
#define N_BOXES 1900000

typedef struct {
  CsCatalog *catalog;
  CsPartReport *reports;
  guint lender; /* The part whose collider was last given to one that had none */
} Source;

/* Hard links make a quarter of a million files in seconds. */
static void
put (const char *from, const char *root, const char *folder, const char *prefix, const char *name)
{
  g_autofree char *path = g_strconcat (root, "/", folder, "/", prefix, name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autoptr (GBytes) contents = NULL;

  g_mkdir_with_parents (parent, 0700);
  if (link (from, path) == 0 || g_file_test (path, G_FILE_TEST_EXISTS))
    return;
  contents = cs_file_read (from, CS_READ_ALL, NULL);
  if (contents == NULL || !g_file_set_contents_full (path, g_bytes_get_data (contents, NULL),
                                                     (gssize) g_bytes_get_size (contents), 0, 0600, NULL))
    g_error ("Cannot copy %s to %s", from, path);
}

static void
put_primitives (const CsLibraryIndex *index, const char *root)
{
  for (guint i = 0; i < index->n_libraries; i++) {
    for (guint k = 0; k < index->libraries[i]->n_assets; k++) {
      const CsAsset *asset = &index->libraries[i]->assets[k];

      if (asset->role == CS_ROLE_PRIMITIVE)
        put (asset->path, root, g_str_has_prefix (asset->key, "s/") ? "parts" : "p", "", asset->name);
    }
  }
}

/* The next collider that is on the side of the mean that brings the total nearer its goal. */
static guint
lend (Source *source, gboolean large)
{
  do
    source->lender = (source->lender + 1) % source->catalog->n_parts;
  while (source->catalog->parts[source->lender].files[CS_ATTACHMENT_COLLIDER] == NULL ||
         (source->reports[source->lender].n_boxes > N_BOXES / N_COLLIDERS) != large);
  return source->lender;
}

/* The real parts come round again under new names. The real colliders are too few, so some parts borrow one.
 */
static void
put_parts (Source *source, const char *root, guint copy)
{
  const CsPart *parts = source->catalog->parts;
  guint n_real = source->catalog->n_parts, n_colliders = 0, n_boxes = 0;
  g_autofree guint *owners = g_new (guint, N_PARTS);

  for (guint i = 0; i < N_PARTS; i++) {
    owners[i] = parts[i % n_real].files[CS_ATTACHMENT_COLLIDER] != NULL ? i % n_real : G_MAXUINT;
    n_colliders += owners[i] != G_MAXUINT;
    n_boxes += source->reports[i % n_real].n_boxes;
  }
  for (guint i = 0; i < N_PARTS; i++) {
    const CsPart *part = &parts[i % n_real];
    g_autofree char *prefix =
      copy + i / n_real > 0 ? g_strdup_printf ("c%ur%u-", copy, i / n_real) : g_strdup ("");
    g_autofree char *name = cs_name_with_suffix (part->name, ".col");

    if (owners[i] == G_MAXUINT && n_colliders < N_COLLIDERS) {
      owners[i] = lend (source, n_boxes < n_colliders * (N_BOXES / N_COLLIDERS));
      n_colliders++;
      n_boxes += source->reports[owners[i]].n_boxes;
    }
    if (part->files[CS_ATTACHMENT_GEOMETRY] != NULL)
      put (part->files[CS_ATTACHMENT_GEOMETRY]->path, root, "parts", prefix, part->name);
    if (owners[i] != G_MAXUINT)
      put (parts[owners[i]].files[CS_ATTACHMENT_COLLIDER]->path, root, "collider", prefix, name);
  }
  if (copy == 0)
    printf ("\n%s: in each copy, %u parts, %u colliders, %u boxes\n", strrchr (root, '/') + 1, N_PARTS,
            n_colliders, n_boxes);
}

static void
put_libraries (const char *small, const char *large)
{
  static const char *const names[] = { "custom-parts", "ldraw-colliders", "ldraw" };
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();
  Source source = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (CsLibrary) library = cs_import_library (data_path (names[i]), NULL);

    if (library == NULL)
      g_error ("%s is not a library", data_path (names[i]));
    cs_library_index_add (index, library);
  }
  source.catalog = cs_catalog_new (index);
  source.reports = cs_check_catalog (source.catalog, NULL, CS_CHECK_HEALTH, (CsWork){ 0 });
  put_primitives (index, small);
  put_primitives (index, large);
  put_parts (&source, small, 0);
  for (guint copy = 0; copy < 10; copy++)
    put_parts (&source, large, copy);
  cs_part_reports_free (source.reports, source.catalog->n_parts);
  cs_catalog_unref (source.catalog);
}

/* @word may be NULL. */
static void
compare (const char *small, const char *large, const char *command, const char *word)
{
  const char *cli = g_getenv ("COLLIDERSCOPE_CLI");
  g_autoptr (GPtrArray) once = command_new (cli, command, "--library", small, word, NULL);
  g_autoptr (GPtrArray) tenfold = command_new (cli, command, "--library", large, word, NULL);
  Cost costs[2];

  race (once, tenfold, 2, costs);
  printf ("\n%s %s\n", command, word != NULL ? word : "");
  for (int i = 0; i < 2; i++)
    printf ("  %-44s%9.1f ms%7.0f MB\n", i == 0 ? "Studio's size" : "ten times that", 1000 * costs[i].seconds,
            costs[i].megabytes);
  print_at_most ("times as long", costs[1].seconds / costs[0].seconds, 12, "x");
}

static void
show_in_window (const char *program, const char *library)
{
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *window = g_build_filename (folder, "bench-window", NULL);
  g_autofree char *start = g_strdup_printf ("%" G_GINT64_FORMAT, g_get_monotonic_time ());
  int status;

  if (!g_spawn_sync (NULL, (char *[]){ window, (char *) library, start, NULL }, NULL, 0, NULL, NULL, NULL,
                     NULL, &status, NULL) ||
      status != 0)
    g_error ("%s failed", window);
}

int
main (int argc, char **argv)
{
  const char *small = output_path ("studio"), *large = output_path ("tenfold");

  put_libraries (small, large);
  compare (small, large, "list", NULL);
  compare (small, large, "list", "brick 2 x 4");
  compare (small, large, "check", NULL);
  show_in_window (argv[0], small);
  show_in_window (argv[0], large);
  return 0;
}
