#include "collision/scene/model-compare.h"

/* A saved position has three decimals, and a matrix five. Each level of submodels adds its own rounding. */
#define POSITION_PLAY 0.02f
#define MATRIX_PLAY 2e-4f

/* What one line places, in one placement of its submodel. */
typedef struct {
  const char *name;
  guint line;
  const CsTransform *transform;
  const CsActor *actor;      /* NULL for a submodel */
  gboolean is_in_other_file; /* It is a submodel that another file holds */
} Placement;

static gboolean
is_in_other_file (const CsScene *model, guint index)
{
  const CsGroup *group = &model->groups[index];

  if (index + 1 < model->n_groups && model->groups[index + 1].parent == index + 1)
    return model->groups[index + 1].file != model->file;
  return group->n_actors > 0 && cs_scene_get_actor (model, group->first_actor)->file != model->file;
}

/* In the order of their lines, depth first. */
static GArray *
list_placements (const CsScene *model)
{
  GArray *placements = g_array_new (FALSE, FALSE, sizeof (Placement));
  guint n_groups = 0;

  for (guint i = 0; i <= model->actors.len; i++) {
    const CsActor *actor = i < model->actors.len ? cs_scene_get_actor (model, i) : NULL;

    for (; n_groups < model->n_groups && model->groups[n_groups].first_actor <= i; n_groups++) {
      const CsGroup *group = &model->groups[n_groups];

      if (!group->is_flexible && group->file == model->file)
        g_array_append_vals (placements,
                             &(Placement){ group->name, group->line, &group->transform, NULL,
                                           is_in_other_file (model, n_groups) },
                             1);
    }
    if (actor != NULL && actor->file == model->file)
      g_array_append_vals (placements,
                           &(Placement){ actor->name, actor->line, &actor->transform, actor, FALSE }, 1);
  }
  return placements;
}

/* @reach is the length of the longest lever by which a rounded matrix can move a part. */
static gboolean
is_in_same_place (const CsTransform *a, const CsTransform *b, float reach)
{
  float scale = fmaxf (1, cs_vec3_largest (cs_transform_lengths (a)));

  for (int i = 0; i < 3; i++) {
    if (!(cs_vec3_distance (a->axes[i], b->axes[i]) <= MATRIX_PLAY * scale))
      return FALSE;
  }
  return cs_vec3_distance (a->origin, b->origin) <= POSITION_PLAY * scale + MATRIX_PLAY / 4 * reach;
}

/* The other file of a submodel may have gone since, and its line then places an unknown part. */
static gboolean
is_same (const Placement *shown, const Placement *read, float reach)
{
  if (cs_transform_is_finite (shown->transform) &&
      !is_in_same_place (shown->transform, read->transform, reach))
    return FALSE;
  if (shown->actor == NULL || read->actor == NULL)
    return shown->actor == read->actor || shown->is_in_other_file || read->is_in_other_file;
  return g_ascii_strcasecmp (shown->name, read->name) == 0 && shown->actor->step == read->actor->step &&
         (shown->actor->color_name == NULL || read->actor->color_name == NULL ||
          g_str_equal (shown->actor->color_name, read->actor->color_name));
}

gboolean
cs_model_is_read_back (const CsScene *shown, const CsScene *read, const char **name, guint *line)
{
  g_autoptr (GArray) ours = list_placements (shown);
  g_autoptr (GArray) theirs = list_placements (read);
  const Placement *odd;
  float reach = 0;
  guint n_same = 0;

  for (guint i = 0; i < ours->len; i++)
    reach = fmaxf (reach, cs_vec3_length (g_array_index (ours, Placement, i).transform->origin));
  while (n_same < MIN (ours->len, theirs->len) && is_same (&g_array_index (ours, Placement, n_same),
                                                           &g_array_index (theirs, Placement, n_same), reach))
    n_same++;
  if (n_same == ours->len && n_same == theirs->len)
    return TRUE;
  odd = &g_array_index (n_same < ours->len ? ours : theirs, Placement, n_same);
  *name = odd->name;
  *line = odd->line;
  return FALSE;
}
