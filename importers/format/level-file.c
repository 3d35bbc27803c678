#include "importers/format/level-file.h"

#include "collision/shapes/convex.h"
#include "importers/format/convert.h"
#include "importers/io/problem.h"

#include <glib/gi18n-lib.h>
#include <string.h>

CsScene *
cs_level_open (CsImport import, const char *path, const CsFormatCaps *caps, GBytes **text, GError **error)
{
  GBytes *raw =
    import.contents != NULL ? g_bytes_ref (import.contents) : cs_file_read (path, CS_READ_ALL, error);
  CsScene *level = raw != NULL ? cs_level_new (path, caps) : NULL;

  if (level != NULL) {
    level->source = raw;
    *text = cs_text_decode (g_bytes_ref (raw));
  }
  return level;
}

CsDiagnostic *
cs_level_set_unreadable (CsScene *level, guint line, const GError *error)
{
  CsDiagnostic *problem;

  cs_paged_array_clear (&level->actors);
  cs_diagnostics_clear (&level->problems);
  g_clear_pointer (&level->bsp_model, cs_bsp_model_free);
  level->unreadable = TRUE;
  level->caps.stores = 0;
  level->caps.traits &= CS_LEVEL_TRAITS;
  problem = cs_problem_add_error (&level->problems, level->file, error);
  problem->line = line;
  return problem;
}

CsScene *
cs_level_close (CsImport import, CsScene *level, GError **error)
{
  guint cycle;

  if (cs_progress_set_error_if_cancelled (import.work.progress, error)) {
    cs_scene_unref (level);
    return NULL;
  }
  cycle = cs_level_update (level);
  if (cycle != CS_NO_INDEX) {
    g_autoptr (GError) cause = g_error_new (G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                                            _ ("The parents form a cycle: “%s” is its own ancestor"),
                                            cs_scene_get_actor (level, cycle)->name);

    cs_level_set_unreadable (level, cs_scene_get_actor (level, cycle)->line, cause)->code =
      CS_CODE_REFERENCE_LOOP;
  }
  return level;
}

CsScene *
cs_level_prepare_write (const CsScene *scene, const CsFormatCaps *caps, const char *skeleton,
                        CsOutput *output, GBytes **text)
{
  if (scene->source != NULL && g_str_equal (scene->caps.suffix, caps->suffix)) {
    *text = cs_text_decode (g_bytes_ref (scene->source));
    return NULL;
  }
  *text = g_bytes_new_static (skeleton, strlen (skeleton));
  return cs_scene_convert (scene, caps, output);
}

char *
cs_path_relative (const char *path, const char *folder)
{
  g_auto (GStrv) to = g_strsplit_set (path, "/" G_DIR_SEPARATOR_S, -1);
  g_auto (GStrv) from = g_strsplit_set (folder, "/" G_DIR_SEPARATOR_S, -1);
  GString *way = g_string_new (NULL);
  guint shared = 0;

  while (to[shared] != NULL && to[shared + 1] != NULL && g_strcmp0 (to[shared], from[shared]) == 0)
    shared++;

  /* No way leads from one of Windows' drives to another. */
  for (guint i = shared; shared > 0 && from[i] != NULL; i++)
    g_string_append (way, *from[i] != '\0' ? "../" : "");
  for (guint i = shared; to[i] != NULL; i++)
    g_string_append (g_string_append (way, to[i]), to[i + 1] != NULL ? "/" : "");
  return g_string_free (way, FALSE);
}

gboolean
cs_check_plane_count (guint count, GError **error)
{
  if (count <= CS_MAX_PLANES)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
               _ ("The volume has more than %d planes, which is the limit"), CS_MAX_PLANES);
  return FALSE;
}
