#include "src/document/load.h"

#include "importers/library/layout.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsImport import;
  char *password;
  CsLoaded *loaded;
  GError *error;
} Load;

void
cs_target_set (CsTarget *target, CsTarget source)
{
  source.name = g_strdup (source.name);
  g_free (target->name);
  *target = source;
}

void
cs_loaded_free (CsLoaded *loaded)
{
  g_free (loaded->target.name);
  g_clear_pointer (&loaded->scene, cs_scene_unref);
  cs_drawable_clear (&loaded->shown);
  g_object_unref (loaded->monitor);
  g_free (loaded);
}

static CsScene *
read_target (Load *load)
{
  const CsTarget *target = &load->loaded->target;

  return target->kind == CS_TARGET_FILE ? cs_import_file (load->import, target->name, &load->error)
                                        : cs_import_part (load->import, target->name, &load->error);
}

/* The target's scene, or its probe. Returns NULL on failure. */
static CsScene *
read_shown (Load *load)
{
  CsLoaded *loaded = load->loaded;
  CsTarget *target = &loaded->target;
  g_autoptr (CsScene) first = NULL;

  if (target->kind == CS_TARGET_EITHER)
    target->kind = cs_target_is_file (target->name) ? CS_TARGET_FILE : CS_TARGET_PART;
  loaded->scene = read_target (load);
  if (loaded->scene == NULL)
    return NULL;
  if (!cs_scene_has (loaded->scene, CS_TRAIT_SINGLE_PART))
    target->probe = (CsProbeSpec){ .kind = CS_PROBE_NONE };
  if (target->probe.kind == CS_PROBE_NONE)
    return cs_scene_ref (loaded->scene);

  /* There is nothing to probe without colliders, and nothing to snap without connectors. The part's own scene
   * stays as its files have it. */
  load->import.fill_part = load->import.fill_connectors = TRUE;
  first = cs_collider_desc_is_blank (cs_scene_get_actor (loaded->scene, 0)->collider) ||
              cs_scene_get_actor (loaded->scene, 0)->connectors == NULL
            ? read_target (load)
            : cs_scene_ref (loaded->scene);
  return first != NULL ? cs_probe_scene_new (load->import, first, target->probe, &load->error) : NULL;
}

/* A file gets its absolute path, and a part the spelling of its own file. A game's file that was opened from
 * a project's list keeps the name that it has there. */
static void
complete_name (CsTarget *target, const CsScene *scene)
{
  g_autofree char *before = target->name;

  if (target->kind == CS_TARGET_FILE)
    target->name = cs_file_resolve_folder_of (before);
  else
    target->name = g_strdup (cs_scene_has (scene, CS_TRAIT_BUILDING_PARTS) ? scene->name : before);
}

static void
run_load (gpointer data, CsWork work)
{
  Load *load = data;
  g_autoptr (CsScene) shown = NULL;
  GHashTableIter iter;
  gpointer source;

  load->import.work = work;
  shown = read_shown (load);
  if (shown == NULL)
    return;

  complete_name (&load->loaded->target, shown);
  for (g_hash_table_iter_init (&iter, shown->sources); g_hash_table_iter_next (&iter, &source, NULL);)
    cs_folder_monitor_add (load->loaded->monitor, source);
  cs_drawable_init (&load->loaded->shown, shown, work);
}

static void
finish_load (gpointer task, CsJob *job, gpointer data)
{
  Load *load = data;

  if (cs_job_return_if_cancelled (job, task))
    return;
  if (load->error != NULL)
    g_task_return_error (task, g_steal_pointer (&load->error));
  else
    g_task_return_pointer (task, g_steal_pointer (&load->loaded), (GDestroyNotify) cs_loaded_free);
}

static void
free_load (gpointer data)
{
  Load *load = data;

  cs_library_index_unref (load->import.index);
  g_clear_pointer (&load->import.contents, g_bytes_unref);
  g_free (load->password);
  g_clear_pointer (&load->loaded, cs_loaded_free);
  g_clear_error (&load->error);
  g_free (load);
}

void
cs_load_async (GListStore *jobs, CsTarget target, CsImport import, GCancellable *cancellable,
               GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobFuncs funcs = { run_load, finish_load, free_load };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  g_autofree char *name = g_filename_display_basename (target.name);
  g_autofree char *title = g_strdup_printf (_ ("Opening %s"), name);
  Load *load = g_new0 (Load, 1);

  load->import = import;
  load->import.index = cs_library_index_ref (import.index);
  load->import.contents = import.contents != NULL ? g_bytes_ref (import.contents) : NULL;
  load->import.password = load->password = g_strdup (import.password);
  load->import.options = cs_format_options_union (import.options, target.options);

  load->loaded = g_new0 (CsLoaded, 1);
  load->loaded->monitor = cs_folder_monitor_new ();
  cs_target_set (&load->loaded->target, target);
  cs_job_start_task (jobs, title, &funcs, task, load);
}

CsLoaded *
cs_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static gboolean
lies_within (gpointer source, gpointer value, gpointer path)
{
  return cs_file_is_within (source, path);
}

gboolean
cs_analysis_depends_on (const CsAnalysis *analysis, const char *path)
{
  const CsScene *scene = analysis->scene;
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *part = cs_name_with_suffix (name, ".dat");

  if (g_hash_table_find (scene->sources, lies_within, (gpointer) path) != NULL)
    return TRUE;
  for (guint i = 0; i < scene->actors.len && cs_name_is_attachment (name); i++) {
    if (g_ascii_strcasecmp (part, cs_scene_get_actor (scene, i)->name) == 0)
      return TRUE;
  }
  return cs_library_wants_file (name) &&
         cs_diagnostics_find (analysis->health->diagnostics, CS_CODE_UNRESOLVED_REFERENCE) != NULL;
}
