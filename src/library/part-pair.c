#include "src/library/part-pair.h"

#include "importers/catalog/generate.h"
#include "importers/formats.h"
#include "src/library/part-preview.h"

#include <glib/gi18n-lib.h>

typedef struct {
  char *part;
  CsScene *given;
  CsLibraryIndex *index;
  gboolean generates;
} Side;

typedef struct {
  Side sides[2];
  CsPartPair *pair;
} Load;

void
cs_part_pair_free (CsPartPair *pair)
{
  for (int i = 0; i < 2; i++) {
    cs_drawable_clear (&pair->sides[i]);
    g_free (pair->problems[i]);
  }
  g_clear_pointer (&pair->difference, cs_difference_unref);
  g_free (pair);
}

/* Returns FALSE if it is cancelled, or sets @problem. */
static gboolean
load_side (const Side *side, CsDrawable *preview, char **problem, CsWork work)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsScene) scene =
    side->given != NULL
      ? cs_scene_ref (side->given)
      : cs_import_part ((CsImport){ .index = side->index, .work = work }, side->part, &error);
  g_autoptr (CsColliderDesc) generated = NULL;
  const CsActor *actor;

  if (scene == NULL || !cs_scene_has (scene, CS_TRAIT_SINGLE_PART)) {
    *problem = error != NULL ? g_strdup (error->message)
                             : g_strdup_printf (_ ("“%s” is not a single part."), side->part);
    return FALSE;
  }
  actor = cs_scene_get_actor (scene, 0);
  if (side->generates && actor->mesh->n_faces > 0)
    generated = (CsColliderDesc *) cs_generate_attachment (
      side->index, actor, (CsRecipe){ CS_ATTACHMENT_COLLIDER, CS_FIT_DEFAULTS }, work.progress);
  return cs_part_preview_init (preview, actor, side->generates ? generated : actor->collider, work);
}

static void
run_load (gpointer data, CsWork work)
{
  Load *load = data;
  CsPartPair *pair = load->pair;
  gboolean has_both = TRUE;

  for (int i = 0; i < 2; i++)
    has_both &= load_side (&load->sides[i], &pair->sides[i], &pair->problems[i], work);
  if (has_both)
    pair->difference = cs_difference_new (pair->sides[0].analysis, pair->sides[1].analysis, work.progress);
}

static void
finish_load (gpointer task, CsJob *job, gpointer data)
{
  Load *load = data;

  if (!cs_job_return_if_cancelled (job, task))
    g_task_return_pointer (task, g_steal_pointer (&load->pair), (GDestroyNotify) cs_part_pair_free);
}

static void
free_load (gpointer data)
{
  Load *load = data;

  for (int i = 0; i < 2; i++) {
    g_free (load->sides[i].part);
    g_clear_pointer (&load->sides[i].given, cs_scene_unref);
    cs_library_index_unref (load->sides[i].index);
  }
  g_clear_pointer (&load->pair, cs_part_pair_free);
  g_free (load);
}

void
cs_part_pair_load_async (GListStore *jobs, CsLibraryIndex *index, const CsPairSource sources[2],
                         GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobFuncs funcs = { run_load, finish_load, free_load };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Load *load = g_new (Load, 1);

  load->pair = g_new0 (CsPartPair, 1);
  for (int i = 0; i < 2; i++)
    load->sides[i] =
      (Side){ g_strdup (sources[i].part), sources[i].given != NULL ? cs_scene_ref (sources[i].given) : NULL,
              sources[i].library != NULL ? cs_library_index_new_with_first (index, sources[i].library)
                                         : cs_library_index_ref (index),
              sources[i].generates };
  cs_job_start_task (jobs, _ ("Comparing"), &funcs, task, load);
}

CsPartPair *
cs_part_pair_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
