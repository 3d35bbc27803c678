#include "collision/verify/real-parts.h"

#include "collision/build/symmetry.h"
#include "collision/verify/judge.h"

/* A program bends and stretches a hose or a band by its matrix. */
static gboolean
keeps_its_shape (const CsActor *actor)
{
  return actor->is_part && actor->material <= CS_MATERIAL_SPRINGY && !cs_actor_is_unknown (actor);
}

static gboolean
is_distorted (const CsActor *actor, const CsRules *rules)
{
  float strain = cs_measure_strain (&actor->transform);

  return !(strain <= rules->sloppiness) && keeps_its_shape (actor) &&
         (!(strain <= rules->distortion) ||
          2 * strain * cs_vec3_largest (cs_aabb_half (actor->mesh->bounds)) > rules->nearly);
}

/* The outermost submodel around @actor whose own line distorts it, as its index plus one, or 0. */
static guint
find_distorted_submodel (const CsScene *scene, const CsActor *actor)
{
  float strain = cs_measure_strain (&actor->transform);
  guint found = 0;

  for (guint i = actor->group; i > 0; i = scene->groups[i - 1].parent)
    found = cs_measure_strain (&scene->groups[i - 1].transform) > fminf (strain, 1) / 2 ? i : found;
  return found;
}

gboolean *
cs_find_distorted (const CsModelBuild *build, GPtrArray *findings)
{
  gboolean *found = g_new0 (gboolean, build->scene->actors.len);

  for (guint i = 0; i < build->scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (build->scene, i);
    CsFinding *finding;
    guint submodel;

    if (found[i] || !is_distorted (actor, build->rules))
      continue;
    finding = cs_finding_new (CS_CODE_DISTORTED, i, CS_NO_INDEX);
    submodel = find_distorted_submodel (build->scene, actor);
    if (submodel > 0)
      cs_finding_blame_submodel (finding, build->scene, submodel - 1);
    for (guint k = 0; k < finding->movers->len; k++) {
      found[g_array_index (finding->movers, guint, k)] = TRUE;
      cs_finding_involve (finding, g_array_index (finding->movers, guint, k));
    }
    g_ptr_array_add (findings, finding);
  }
  return found;
}

void
cs_find_mirrored (const CsModelBuild *build, const gboolean *is_left_out, GPtrArray *findings)
{
  for (guint i = 0; i < build->scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (build->scene, i);

    if (cs_transform_determinant (&actor->transform) < 0 && !is_left_out[i] && keeps_its_shape (actor) &&
        cs_model_build_has_shape (build, i) &&
        (actor->opposite != NULL ||
         cs_part_type_has_hand (build->cache, cs_model_build_get_part (build, i)->type, actor->mesh)))
      g_ptr_array_add (findings, cs_finding_new (CS_CODE_MIRRORED, i, CS_NO_INDEX));
  }
}

/* Adds @actor to the finding that @by_name has for @name, which is made if there is none. */
static void
count_unknown (GHashTable *by_name, const char *name, CsCode code, guint actor, gboolean is_new_place,
               GPtrArray *findings)
{
  CsFinding *finding = g_hash_table_lookup (by_name, name);

  if (finding != NULL) {
    finding->n_places += is_new_place != FALSE;
    cs_finding_involve (finding, actor);
  } else {
    finding = cs_finding_new (code, actor, CS_NO_INDEX);
    g_ptr_array_add (findings, finding);
    g_hash_table_insert (by_name, (gpointer) name, finding);
  }
}

void
cs_find_unknown (const CsScene *scene, GPtrArray *findings)
{
  g_autoptr (GHashTable) parts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) colors = g_hash_table_new (g_str_hash, g_str_equal);
  const CsGroup *last = NULL; /* The flexible part of the last unknown actor */
  const char *name = NULL;    /* That of its first unknown segment */

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);
    const CsGroup *flexible = cs_scene_get_flexible (scene, actor);
    gboolean is_new = flexible == NULL || flexible != last;

    if (actor->has_unknown_color)
      count_unknown (colors, actor->color_name, CS_CODE_UNKNOWN_COLOR, i,
                     flexible == NULL || flexible->first_actor == i, findings);
    if (!cs_actor_is_unknown (actor) || cs_actor_is_bent (actor))
      continue;
    name = is_new ? actor->name : name;
    last = flexible;
    count_unknown (parts, name, CS_CODE_PART_UNKNOWN, i, is_new, findings);
  }
}
