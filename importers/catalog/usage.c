#include "importers/catalog/usage.h"

#include "importers/io/file.h"
#include "importers/io/problem.h"
#include "importers/io/text.h"

#include <glib/gi18n-lib.h>

static gboolean
is_model_name (const char *name)
{
  return cs_path_has_format (name, CS_FORMAT_SCENE) && !cs_path_has_format (name, CS_FORMAT_LEVEL) &&
         g_ascii_strncasecmp (name, "LDConfig", 8) != 0;
}

/* @seen has the folders so far, with their links resolved. */
static void
list_models (const char *folder, GHashTable *seen, GPtrArray *paths, const CsProgress *progress)
{
  g_autoptr (GPtrArray) names =
    g_hash_table_add (seen, cs_file_resolve (folder)) ? cs_file_list_folder (folder) : NULL;

  for (guint i = 0; names != NULL && i < names->len && !cs_progress_is_cancelled (progress); i++) {
    const char *name = g_ptr_array_index (names, i);
    g_autofree char *path = cs_path_build (folder, name, NULL);

    if (name[0] != '.' && cs_file_test (path, G_FILE_TEST_IS_DIR))
      list_models (path, seen, paths, progress);
    else if (name[0] != '.' && is_model_name (name))
      g_ptr_array_add (paths, g_steal_pointer (&path));
  }
}

static gboolean
add_model (CsUsage *usage, CsImport import, const char *path, GError **error)
{
  g_autoptr (CsScene) scene = cs_import_file (import, path, error);
  GHashTable *parts;

  if (scene == NULL)
    return FALSE;
  if (!cs_scene_has (scene, CS_TRAIT_MANY_PARTS) || scene->actors.len == 0) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("“%s” is not a model that places parts"),
                 scene->name);
    return FALSE;
  }
  parts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < scene->actors.len; i++) {
    char *name = cs_text_fold_string (cs_scene_get_actor (scene, i)->name);

    g_hash_table_add (parts, g_strdup (name));
    g_hash_table_replace (
      usage->counts, name,
      GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (usage->counts, name)) + 1));
  }
  g_ptr_array_add (usage->models, g_strdup (path));
  g_ptr_array_add (usage->parts, parts);
  return TRUE;
}

static gboolean
add_folder (CsUsage *usage, CsImport import, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  list_models (usage->path, seen, paths, import.work.progress);
  for (guint i = 0; i < paths->len && !cs_progress_is_cancelled (import.work.progress); i++) {
    g_autoptr (GError) failure = NULL;

    if (!add_model (usage, import, g_ptr_array_index (paths, i), &failure))
      cs_problem_add_error (&usage->problems, g_ptr_array_index (paths, i), failure);
  }
  if (cs_progress_set_error_if_cancelled (import.work.progress, error))
    return FALSE;
  if (usage->models->len == 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” holds no model that can be read"),
                 usage->path);
  return usage->models->len > 0;
}

CsUsage *
cs_usage_new (CsImport import, const char *path, GError **error)
{
  g_autoptr (CsUsage) usage = g_atomic_rc_box_new (CsUsage);

  *usage = (CsUsage){ .path = g_strdup (path),
                      .models = g_ptr_array_new_with_free_func (g_free),
                      .parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref),
                      .counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  import.detail = CS_DETAIL_MEASURE;
  return (cs_file_test (path, G_FILE_TEST_IS_DIR) ? add_folder (usage, import, error)
                                                  : add_model (usage, import, path, error))
           ? g_steal_pointer (&usage)
           : NULL;
}

CsUsage *
cs_usage_ref (CsUsage *usage)
{
  return g_atomic_rc_box_acquire (usage);
}

static void
clear_usage (gpointer data)
{
  CsUsage *usage = data;

  g_free (usage->path);
  g_ptr_array_unref (usage->models);
  g_ptr_array_unref (usage->parts);
  g_hash_table_unref (usage->counts);
  cs_diagnostics_clear (&usage->problems);
}

void
cs_usage_unref (CsUsage *usage)
{
  g_atomic_rc_box_release_full (usage, clear_usage);
}

guint *
cs_usage_count_parts (const CsUsage *usage, const CsCatalog *catalog)
{
  guint *counts = g_new0 (guint, catalog->n_parts + 1);
  GHashTableIter iter;
  gpointer name, count;

  for (g_hash_table_iter_init (&iter, usage->counts); g_hash_table_iter_next (&iter, &name, &count);) {
    guint part = cs_catalog_find (catalog, name);

    if (part != G_MAXUINT)
      counts[part] += GPOINTER_TO_UINT (count);
  }
  return counts;
}

static int
compare_uses (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const guint *counts = user_data;

  return cs_compare_indices (&counts[*(const guint *) b], &counts[*(const guint *) a]);
}

void
cs_usage_select (const CsUsage *usage, const CsCatalog *catalog, GArray *parts)
{
  g_autofree guint *counts = cs_usage_count_parts (usage, catalog);

  g_array_sort_with_data (parts, compare_uses, counts);
  while (parts->len > 0 && counts[g_array_index (parts, guint, parts->len - 1)] == 0)
    g_array_set_size (parts, parts->len - 1);
}
