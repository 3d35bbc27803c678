#include "src/document/install.h"

#include "importers/library/custom-parts.h"
#include "src/library/part-preview.h"

#include <glib/gi18n-lib.h>

CsWrite *
cs_write_new (const char *root, GArray *changes)
{
  CsWrite write = { g_strdup (root), g_array_ref (changes) };

  return g_atomic_rc_box_dup (sizeof write, &write);
}

CsWrite *
cs_write_ref (CsWrite *write)
{
  return g_atomic_rc_box_acquire (write);
}

static void
clear_write (gpointer data)
{
  CsWrite *write = data;

  g_free (write->root);
  g_array_unref (write->changes);
}

void
cs_write_unref (CsWrite *write)
{
  g_atomic_rc_box_release_full (write, clear_write);
}

static gpointer
undo_write (gpointer data, CsProgress *progress, GError **error)
{
  const CsWrite *write = data;
  g_autoptr (GArray) inverse = cs_file_changes_invert (write->changes);

  return cs_file_changes_apply (inverse, write->root, progress, error) ? cs_write_new (write->root, inverse)
                                                                       : NULL;
}

void
cs_write_undo_async (CsWrite *write, GListStore *jobs, GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobCall call = { undo_write, (GDestroyNotify) cs_write_unref,
                                  (GDestroyNotify) cs_write_unref };

  cs_job_call_async (jobs, _ ("Undoing"), &call, cs_write_ref (write), callback, user_data);
}

/* It has either a part and a folder, or names. */
typedef struct {
  CsLibraryIndex *index;
  CsScene *part;
  char *folder;
  GStrv names;
  CsUninstallFlags flags;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  cs_library_index_unref (request->index);
  g_clear_pointer (&request->part, cs_scene_unref);
  g_free (request->folder);
  g_strfreev (request->names);
  g_free (request);
}

static gpointer
plan_install (gpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  g_autofree char *root = cs_file_resolve (request->folder);

  return cs_install_new (request->index, cs_scene_get_actor (request->part, 0), root, progress, error);
}

void
cs_install_plan_async (GListStore *jobs, CsLibraryIndex *index, const CsActor *part, const char *folder,
                       GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobCall call = { plan_install, free_request, (GDestroyNotify) cs_install_unref };
  Request request = { .index = cs_library_index_ref (index),
                      .part = cs_part_scene_new (part, part->collider),
                      .folder = g_strdup (folder) };

  cs_job_call_async (jobs, _ ("Installing"), &call, g_memdup2 (&request, sizeof request), callback,
                     user_data);
}

static gpointer
run_install (gpointer data, CsProgress *progress, GError **error)
{
  const CsInstall *install = data;
  g_autoptr (GArray) changes = cs_install_run (install, progress, error);

  return changes != NULL ? cs_write_new (install->root, changes) : NULL;
}

void
cs_install_run_async (CsInstall *install, GListStore *jobs, GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobCall call = { run_install, (GDestroyNotify) cs_install_unref,
                                  (GDestroyNotify) cs_write_unref };

  cs_job_call_async (jobs, _ ("Installing"), &call, cs_install_ref (install), callback, user_data);
}

static gpointer
uninstall (gpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  const char *const *names = (const char *const *) request->names;
  g_auto (CsCustomParts) folder = cs_custom_parts_find (request->index);
  g_autoptr (CsUninstall) first = cs_uninstall (folder.root, names, request->flags, progress, error);

  for (guint i = 0;
       first != NULL && first->n_unknown == g_strv_length (request->names) && i < request->index->n_libraries;
       i++) {
    const char *root = request->index->libraries[i]->root;
    g_autoptr (CsUninstall) other = NULL;

    if (!cs_ledger_is_kept_in (root))
      continue;
    other = cs_uninstall (root, names, request->flags, progress, error);
    if (other == NULL || other->n_unknown < first->n_unknown)
      return g_steal_pointer (&other);
  }
  return g_steal_pointer (&first);
}

void
cs_uninstall_async (GListStore *jobs, CsLibraryIndex *index, const char *const *parts, CsUninstallFlags flags,
                    GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobCall call = { uninstall, free_request, (GDestroyNotify) cs_uninstall_free };
  Request request = { .index = cs_library_index_ref (index),
                      .names = g_strdupv ((GStrv) parts),
                      .flags = flags };

  cs_job_call_async (jobs, _ ("Reverting"), &call, g_memdup2 (&request, sizeof request), callback, user_data);
}
