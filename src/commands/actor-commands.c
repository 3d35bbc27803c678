#include "src/commands/actor-commands.h"

#include "collision/analysis/drop.h"
#include "collision/scene/level.h"
#include "src/commands/shape-commands.h"

#include <glib/gi18n-lib.h>

static CsScene *
level_of (CsDocument *document)
{
  return cs_document_get_analysis (document)->scene;
}

static gboolean *
mark_selected (CsDocument *document)
{
  const GArray *selected = cs_selection_get_elements (cs_document_get_selection (document));
  gboolean *marked = g_new0 (gboolean, level_of (document)->actors.len + 1);

  for (guint i = 0; i < selected->len; i++)
    marked[g_array_index (selected, CsElement, i).actor] = TRUE;
  cs_level_mark_descendants (level_of (document), marked);
  return marked;
}

GArray *
cs_edit_list_top_actors (CsDocument *document)
{
  const CsScene *level = level_of (document);
  g_autofree gboolean *marked = mark_selected (document);

  GArray *actors = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < level->actors.len; i++) {
    guint parent = cs_scene_get_actor (level, i)->parent_index;

    if (marked[i] && (parent == CS_NO_INDEX || !marked[parent]))
      g_array_append_val (actors, i);
  }
  return actors;
}

/* Takes over @level, and selects its actors from @first_selected on. */
static void
commit (CsDocument *document, const char *label, CsScene *level, guint first_selected)
{
  g_autoptr (GArray) selected = g_array_new (FALSE, FALSE, sizeof (CsElement));

  for (guint i = first_selected; i < level->actors.len; i++)
    g_array_append_vals (selected, (CsElement[]){ cs_element_for_actor (i) }, 1);
  cs_editor_begin (cs_document_get_editor (document), label);
  cs_edit_set_level (document, level, label);
  cs_selection_set_many (cs_document_get_selection (document), (const CsElement *) selected->data,
                         selected->len);
  cs_editor_end (cs_document_get_editor (document));
}

/* Engines find entities by name, so no two get the same one. */
static void
name_anew (CsScene *level, guint first)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < level->actors.len; i++) {
    const char *stem = cs_scene_get_actor (level, i)->name, *name = stem;

    for (guint number = 2; i >= first && g_hash_table_contains (taken, name); number++) {
      g_autofree char *numbered = g_strdup_printf ("%s %u", stem, number);

      name = cs_scene_intern (level, numbered);
    }
    if (name != stem)
      cs_scene_edit_actor (level, i)->name = name;
    g_hash_table_add (taken, (gpointer) name);
  }
}

void
cs_edit_add_actor (CsDocument *document, CsVec3 position)
{
  CsScene *level = cs_scene_copy (level_of (document));
  g_autoptr (CsColliderDesc) desc = cs_collider_desc_new (level->file);
  gboolean can_collide = (level->caps.stores & CS_STORES_BOX) != 0;
  guint index;

  cs_collider_desc_add (desc, cs_shape_box (cs_vec3_splat (0), cs_vec3_splat (level->caps.units.shape_size)));
  index = cs_level_add (level, &(CsActor){ .name = _ ("Actor"),
                                           .paint = CS_PAINT_DEFAULT,
                                           .file = level->file,
                                           .collider = can_collide ? desc : NULL,
                                           .body.type = can_collide ? CS_BODY_STATIC : CS_BODY_NONE,
                                           .pose = { cs_transform_translation (position), { 1, 1, 1 } } });
  name_anew (level, index);
  commit (document, _ ("Add Actor"), level, index);
}

void
cs_edit_duplicate_actors (CsDocument *document)
{
  g_autofree gboolean *marked = mark_selected (document);
  CsScene *level = cs_scene_copy (level_of (document));
  guint n_before = level->actors.len;

  cs_level_duplicate (level, marked);
  name_anew (level, n_before);
  commit (document, _ ("Duplicate"), level, n_before);
}

void
cs_edit_delete_actors (CsDocument *document)
{
  g_autofree gboolean *marked = mark_selected (document);
  CsScene *level = cs_scene_copy (level_of (document));

  cs_level_remove (level, marked);
  commit (document, _ ("Delete"), level, level->actors.len);
}

void
cs_edit_rename_actor (CsDocument *document, const char *name)
{
  CsScene *level = cs_scene_copy (level_of (document));

  cs_scene_edit_actor (level, cs_selection_get_subject (cs_document_get_selection (document)))->name =
    cs_scene_intern (level, name);
  cs_edit_set_level (document, level, _ ("Rename"));
}

char *
cs_edit_explain_drop (CsDocument *document)
{
  const CsAnalysis *analysis = cs_document_get_analysis (document);
  const GArray *selected = cs_selection_get_elements (cs_document_get_selection (document));
  char *reason = cs_format_caps_explain (analysis->scene->caps, CS_STORES_POSE);

  if (reason == NULL && selected->len == 0)
    return g_strdup (_ ("Select the actors to drop."));
  for (guint i = 0; reason == NULL && i < selected->len; i++)
    reason = cs_drop_explain (analysis, g_array_index (selected, CsElement, i).actor);
  return reason;
}

guint
cs_edit_drop (CsDocument *document)
{
  const CsAnalysis *analysis = cs_document_get_analysis (document);
  g_autoptr (GArray) actors = cs_edit_list_top_actors (document);
  const guint *indices = &g_array_index (actors, guint, 0);
  g_autofree float *distances = cs_drop_measure (analysis, indices, actors->len);
  g_autofree CsPose *poses = g_new (CsPose, actors->len);
  guint n_stranded = 0;

  for (guint i = 0; i < actors->len; i++) {
    CsTransform fall = cs_transform_translation (
      cs_vec3_scale (analysis->scene->caps.units.up, isfinite (distances[i]) ? -distances[i] : 0));

    n_stranded += !isfinite (distances[i]);
    poses[i] = cs_level_move_pose (analysis->scene, indices[i], &fall);
  }
  cs_editor_begin (cs_document_get_editor (document), _ ("Drop"));
  cs_edit_set_poses (document, indices, poses, actors->len);
  cs_editor_end (cs_document_get_editor (document));
  return n_stranded;
}
