#include "collision/math/decimal.h"
#include "collision/statics/mass.h"
#include "collision/statics/study.h"

#include <glib/gi18n-lib.h>

/* Rubber is this much heavier than ABS. */
#define RUBBER 1.1f

gboolean
cs_loading_equal (const CsLoading *a, const CsLoading *b)
{
  gboolean is_equal = cs_vec3_equal (a->down, b->down) && a->n_loads == b->n_loads;

  for (guint i = 0; i < a->n_loads && is_equal; i++)
    is_equal = a->loads[i].actor == b->loads[i].actor && a->loads[i].grams == b->loads[i].grams;
  return is_equal;
}

static void
weigh_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const CsStudy *study = user_data;

  for (guint i = begin; i < end; i++) {
    const CsPlacedPart *part = cs_model_build_get_part (study->build, i);
    CsMass mass = part->type != NULL ? cs_part_type_weigh (part->type, study->build->cache) : (CsMass){ 0 };

    if (part->type != NULL)
      study->masses[i] =
        (CsMass){ mass.grams * fabsf (cs_transform_determinant (&part->transform)) *
                    (cs_model_build_get_material (study->build, i) == CS_MATERIAL_RUBBER ? RUBBER : 1),
                  cs_transform_point (&part->transform, mass.centre) };
  }
}

static void
free_statics (gpointer data)
{
  g_autofree CsStatics *statics = data;

  g_free (statics->pieces);
  g_free (statics->utilisations);
  g_array_unref (statics->footprint);
}

CsVerdict *
cs_verify_loaded (CsScene *scene, CsBuildCache *cache, const CsVerdict *earlier, const CsLoading *loading,
                  CsWork work)
{
  g_autoptr (CsVerdict) verdict = cs_verify (scene, cache, earlier, work);
  g_autofree CsMass *masses = g_new0 (CsMass, scene->actors.len + 1);
  CsStudy study = { verdict, NULL, NULL, cs_loading_get_down (loading), masses, work };
  guint n_findings;

  if (verdict == NULL)
    return NULL;
  n_findings = verdict->findings->len;
  study.build = verdict->build;
  study.statics = verdict->statics = g_new (CsStatics, 1);
  verdict->free_statics = free_statics;
  *study.statics = (CsStatics){ .loading = *loading,
                                .pieces = g_new0 (CsMass, verdict->assemblies->len),
                                .utilisations = g_new0 (float, scene->actors.len),
                                .weakest = cs_vec3_splat (NAN),
                                .footprint = g_array_new (FALSE, FALSE, sizeof (CsVec3)) };
  if (!cs_parallel_for (work, scene->actors.len, 64, weigh_range, &study))
    return NULL;
  for (guint i = 0; i < scene->actors.len; i++) {
    study.statics->total = cs_mass_add (study.statics->total, masses[i]);
    study.statics->pieces[verdict->assembly_indices[i]] =
      cs_mass_add (study.statics->pieces[verdict->assembly_indices[i]], masses[i]);
  }
  for (guint i = 0; i < loading->n_loads; i++) {
    if (loading->loads[i].actor < scene->actors.len &&
        cs_model_build_has_shape (verdict->build, loading->loads[i].actor))
      masses[loading->loads[i].actor].grams += loading->loads[i].grams;
  }
  if (cs_build_is_pile (verdict->build->parts)) {
    study.statics->utilisation = NAN;
  } else {
    cs_find_toppling (&study);
    cs_find_weak_joints (&study);
  }
  verdict->is_load_unknown = isnan (study.statics->utilisation);
  cs_verdict_take_in_findings (verdict, n_findings);
  return cs_progress_is_cancelled (work.progress) ? NULL : g_steal_pointer (&verdict);
}

CsVerdict *
cs_verify_standing (CsScene *scene, CsBuildCache *cache, const CsVerdict *earlier, CsWork work)
{
  return cs_verify_loaded (scene, cache, earlier, &(CsLoading){ 0 }, work);
}

char *
cs_statics_describe (const CsStatics *statics)
{
  GString *text = g_string_new (NULL);
  float step = statics->utilisation < 1 ? 0.05f : statics->utilisation < 5 ? 0.1f : 1;

  g_string_printf (text, _ ("Weight: about %s g."),
                   cs_decimal (statics->total.grams, statics->total.grams < 10).text);
  g_string_append_c (text, ' ');
  if (isnan (statics->utilisation))
    g_string_append (text, _ ("The load on the studs is not known for all of it."));
  else
    g_string_append_printf (text,
                            statics->is_bound
                              ? _ ("The most loaded studs bear at least %.0f%% of what they hold. The model "
                                   "is too large to work that out in full.")
                              : _ ("The most loaded studs bear about %.0f%% of what they hold."),
                            100 * step * (statics->is_bound ? floorf : roundf) (statics->utilisation / step));
  if (!cs_loading_equal (&statics->loading, &(CsLoading){ 0 }))
    g_string_append (g_string_append_c (text, ' '),
                     _ ("That is with the weights or the side down that you chose."));
  return g_string_free (text, FALSE);
}
