#include "collision/scene/model-edit.h"

#include <glib/gi18n-lib.h>

/* What becomes of an actor or a group. */
typedef struct {
  gboolean is_removed;
  gboolean is_moved;
  CsTransform motion; /* In the world */
} Fate;

CsModelEdits *
cs_model_edits_ref (CsModelEdits *edits)
{
  return g_atomic_rc_box_acquire (edits);
}

static void
clear_edits (gpointer data)
{
  CsModelEdits *edits = data;

  g_array_unref (edits->lines);
  g_free (edits->groups);
  g_free (edits->scenery);
}

void
cs_model_edits_unref (CsModelEdits *edits)
{
  g_atomic_rc_box_release_full (edits, clear_edits);
}

CsTransform
cs_model_get_space (const CsScene *model, guint index)
{
  return index > 0 ? model->groups[index - 1].transform : CS_TRANSFORM_IDENTITY;
}

CsModelLine
cs_model_line_of_actors (const CsScene *model, const GArray *actors, guint position)
{
  guint actor = g_array_index (actors, guint, position);
  CsModelLine line = cs_model_line_of_actor (cs_scene_get_actor (model, actor));

  for (guint i = line.parent; i > 0; i = model->groups[i - 1].parent) {
    const CsGroup *group = &model->groups[i - 1];

    if (group->first_actor != actor || position + group->n_actors > actors->len ||
        g_array_index (actors, guint, position + group->n_actors - 1) != actor + group->n_actors - 1)
      break;
    if (!group->is_flexible)
      line = cs_model_line_of_group (group);
  }
  return line;
}

char *
cs_model_explain_line (const CsScene *model, CsModelLine line)
{
  char *reason = cs_format_caps_explain (model->caps, CS_STORES_PLACEMENTS);
  g_autofree char *file =
    reason == NULL && line.file != model->file ? g_filename_display_basename (line.file) : NULL;

  if (file != NULL)
    return g_strdup_printf (_ ("It is placed by “%s”. Open that file to change it."), file);
  if (reason == NULL && line.parent > 0 && model->groups[line.parent - 1].is_flexible)
    return g_strdup (_ ("A flexible part is changed in the program that made it."));
  return reason;
}

GArray *
cs_line_edits_new_one (CsLineEdit edit)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (CsLineEdit)), &edit, 1);
}

/* A submodel's own axes are rounded, so a move that went through their inverse would turn it a little. */
static CsTransform
to_world (const CsTransform *space, const CsTransform *motion)
{
  CsTransform inverse, moved = cs_transform_compose (space, motion),
                       shift = cs_transform_translation (motion->origin);

  if (cs_transform_is_near (motion, &shift) || !cs_transform_invert (space, &inverse))
    return cs_transform_translation (cs_transform_vector (space, motion->origin));
  return cs_transform_compose (&moved, &inverse);
}

/* The fate of what @edit's line places in the group @parent. @fates has that of each group after one for the
 * main model. @edit may be NULL. */
static Fate
decide (const CsScene *model, const Fate *fates, guint parent, const CsLineEdit *edit)
{
  Fate fate = fates[parent];
  CsTransform space, motion;

  if (edit == NULL)
    return fate;
  space = cs_model_get_space (model, parent);
  motion = to_world (&space, &edit->motion);
  return (Fate){ fate.is_removed || edit->is_removed, TRUE, cs_transform_compose (&fate.motion, &motion) };
}

static const CsLineEdit *
find_edit (GHashTable *by_line, const CsScene *model, const char *file, guint line)
{
  return file == model->file ? g_hash_table_lookup (by_line, GUINT_TO_POINTER (line)) : NULL;
}

static CsTransform
follow (const Fate *fate, const CsTransform *transform)
{
  return fate->is_moved ? cs_transform_compose (&fate->motion, transform) : *transform;
}

/* Sets the actors of @copy. Returns a new array with how many are left before each of @model's, and in all.
 */
static guint *
edit_actors (CsScene *copy, const CsScene *model, GHashTable *by_line, const Fate *fates,
             const guint *group_numbers)
{
  guint *n_before = g_new0 (guint, model->actors.len + 1);
  CsPagedArray kept = { .type = model->actors.type };

  for (guint i = 0; i < model->actors.len; i++) {
    CsActor actor = *cs_scene_get_actor (model, i);
    Fate fate = decide (model, fates, actor.group, find_edit (by_line, model, actor.file, actor.line));

    n_before[i + 1] = n_before[i] + !fate.is_removed;
    actor.transform = follow (&fate, &actor.transform);
    actor.group = group_numbers[actor.group];
    actor.filter.group = group_numbers[actor.filter.group];
    if (fate.is_moved)
      cs_scene_edit_actor (copy, i)->transform = actor.transform;
    if (!fate.is_removed)
      cs_paged_array_append (&kept, &actor);
  }

  /* After a mere move the copy shares its other actors, which makes analysing it cheap. */
  if (kept.len == model->actors.len && group_numbers[model->n_groups] == model->n_groups) {
    cs_paged_array_clear (&kept);
  } else {
    cs_paged_array_clear (&copy->actors);
    copy->actors = kept;
  }
  return n_before;
}

static void
edit_groups (CsScene *copy, const CsScene *model, const Fate *fates, const guint *group_numbers,
             const guint *n_before)
{
  copy->n_groups = copy->n_scenery = 0;
  for (guint i = 0; i < model->n_groups; i++) {
    CsGroup group = model->groups[i];

    group.transform = follow (&fates[i + 1], &group.transform);
    group.parent = group_numbers[group.parent];
    group.n_actors = n_before[group.first_actor + group.n_actors] - n_before[group.first_actor];
    group.first_actor = n_before[group.first_actor];
    if (!fates[i + 1].is_removed)
      copy->groups[copy->n_groups++] = group;
  }
  for (guint i = 0; i < model->n_scenery; i++) {
    CsScenery scenery = model->scenery[i];

    if (!fates[scenery.group].is_removed)
      copy->scenery[copy->n_scenery++] =
        (CsScenery){ scenery.mesh, follow (&fates[scenery.group], &scenery.transform), scenery.paint,
                     group_numbers[scenery.group] };
  }
}

static GHashTable *
index_lines (const GArray *lines)
{
  GHashTable *by_line = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < lines->len; i++)
    g_hash_table_insert (by_line, GUINT_TO_POINTER (g_array_index (lines, CsLineEdit, i).line),
                         &g_array_index (lines, CsLineEdit, i));
  return by_line;
}

/* A new array with the fate of the main model, and then that of each group. */
static Fate *
decide_groups (const CsScene *model, GHashTable *by_line)
{
  Fate *fates = g_new (Fate, model->n_groups + 1);

  fates[0] = (Fate){ .motion = CS_TRANSFORM_IDENTITY };
  for (guint i = 0; i < model->n_groups; i++) {
    const CsGroup *group = &model->groups[i];

    /* The line of a flexible part may be that of its first segment. */
    fates[i + 1] = decide (model, fates, group->parent,
                           group->is_flexible ? NULL : find_edit (by_line, model, group->file, group->line));
  }
  return fates;
}

char *
cs_model_describe_reach (const CsScene *model, const GArray *lines)
{
  g_autoptr (GHashTable) by_line = index_lines (lines);
  g_autofree guint *counts = g_new0 (guint, lines->len);
  guint most = 1, submodel = 0, shared = 0;

  for (guint i = 0; i < model->actors.len + model->n_groups; i++) {
    gboolean is_group = i >= model->actors.len;
    CsGroup group = is_group ? model->groups[i - model->actors.len] : (CsGroup){ 0 };
    CsModelLine line =
      is_group ? cs_model_line_of_group (&group) : cs_model_line_of_actor (cs_scene_get_actor (model, i));
    const CsLineEdit *edit = !group.is_flexible ? find_edit (by_line, model, line.file, line.line) : NULL;

    if (edit != NULL && ++counts[edit - &g_array_index (lines, CsLineEdit, 0)] > most && line.parent > 0) {
      most++;
      submodel = line.parent;
    }
    if (edit != NULL && line.parent > 0 && model->groups[line.parent - 1].is_shared)
      shared = line.parent;
  }
  if (submodel == 0 && shared > 0)
    return g_strdup_printf (
      _ ("Another model in this file places the submodel “%s” too, and a change to it shows there."),
      model->groups[shared - 1].name);
  return submodel > 0
           ? g_strdup_printf (_ ("The submodel “%s” is placed %u times, and a change to it shows in each."),
                              model->groups[submodel - 1].name, most)
           : NULL;
}

gboolean *
cs_model_find_removed (const CsScene *model, const GArray *lines)
{
  g_autoptr (GHashTable) by_line = index_lines (lines);
  g_autofree Fate *fates = decide_groups (model, by_line);
  gboolean *is_removed = g_new (gboolean, model->actors.len);

  for (guint i = 0; i < model->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (model, i);

    is_removed[i] =
      decide (model, fates, actor->group, find_edit (by_line, model, actor->file, actor->line)).is_removed;
  }
  return is_removed;
}

CsScene *
cs_model_edit (CsScene *model, const GArray *lines)
{
  CsScene *copy = cs_scene_copy (model);
  CsModelEdits *edits = g_atomic_rc_box_new (CsModelEdits);
  g_autoptr (GHashTable) by_line = index_lines (lines);
  g_autofree Fate *fates = decide_groups (model, by_line);
  g_autofree guint *group_numbers = g_new0 (guint, model->n_groups + 1);
  g_autofree guint *n_before = NULL;

  edits->lines = model->edits != NULL ? g_array_copy (model->edits->lines)
                                      : g_array_new (FALSE, FALSE, sizeof (CsLineEdit));
  g_array_append_vals (edits->lines, lines->data, lines->len);
  copy->groups = edits->groups = g_new (CsGroup, model->n_groups);
  copy->scenery = edits->scenery = g_new (CsScenery, model->n_scenery);
  g_clear_pointer (&copy->edits, cs_model_edits_unref);
  copy->edits = edits;

  for (guint i = 0; i < model->n_groups; i++)
    group_numbers[i + 1] = group_numbers[i] + !fates[i + 1].is_removed;
  n_before = edit_actors (copy, model, by_line, fates, group_numbers);
  edit_groups (copy, model, fates, group_numbers, n_before);
  return copy;
}
