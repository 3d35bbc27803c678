#include "collision/verify/duplicates.h"

/* For each actor the earlier one that it copies, or CS_NO_INDEX. Segments and primitives are drawn over each
 * other on purpose. */
static guint *
find_originals (const CsModelBuild *build)
{
  const CsScene *scene = build->scene;
  guint *originals = g_new (guint, scene->actors.len);

  for (guint i = 0; i < scene->actors.len; i++)
    originals[i] = CS_NO_INDEX;
  for (guint i = build->pairs->len; i-- > 0;) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);
    const CsActor *later = cs_scene_get_actor (scene, pair->actors[1]);

    if (pair->contact->is_duplicate && later->is_part && cs_scene_get_flexible (scene, later) == NULL)
      originals[pair->actors[1]] = pair->actors[0];
  }
  return originals;
}

static gboolean
is_copy_of_earlier (const CsModelBuild *build, const CsGroup *group, const guint *originals)
{
  for (guint i = group->first_actor; i < group->first_actor + group->n_actors; i++) {
    const CsActor *actor = cs_scene_get_actor (build->scene, i);

    if (originals[i] >= group->first_actor && cs_model_build_has_shape (build, i) && actor->is_part &&
        cs_scene_get_flexible (build->scene, actor) == NULL)
      return FALSE;
  }
  return TRUE;
}

/* The outermost submodel that has @actor and is all a copy, as its index plus one, or 0. */
static guint
find_copied_submodel (const CsModelBuild *build, guint actor, const guint *originals)
{
  const CsGroup *groups = build->scene->groups;
  guint found = 0;

  for (guint i = cs_scene_get_actor (build->scene, actor)->group;
       i > 0 && is_copy_of_earlier (build, &groups[i - 1], originals); i = groups[i - 1].parent)
    found = i;
  return found;
}

gboolean *
cs_find_duplicates (const CsModelBuild *build, GPtrArray *findings)
{
  g_autofree guint *originals = find_originals (build);
  gboolean *is_copy = g_new0 (gboolean, build->scene->actors.len);

  for (guint i = 0; i < build->scene->actors.len; i++) {
    CsFinding *finding;
    guint submodel;

    if (originals[i] == CS_NO_INDEX || is_copy[i])
      continue;
    finding = cs_finding_new (CS_CODE_DUPLICATE_PART, i, originals[i]);
    finding->thickness = CS_STUD_HEIGHT;
    finding->repair = CS_REPAIR_REMOVE_COPY;
    submodel = find_copied_submodel (build, i, originals);
    if (submodel > 0)
      cs_finding_blame_submodel (finding, build->scene, submodel - 1);
    for (guint k = 0; k < finding->movers->len; k++) {
      is_copy[g_array_index (finding->movers, guint, k)] = TRUE;
      cs_finding_involve (finding, g_array_index (finding->movers, guint, k));
    }
    g_ptr_array_add (findings, finding);
  }
  return is_copy;
}
