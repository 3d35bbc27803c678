#include "src/document/model-commands.h"

#include "collision/scene/model-edit.h"

#include <glib/gi18n-lib.h>

/* A line that places an actor or a submodel. */
typedef struct {
  const char *file;
  guint line;
  guint parent; /* The group that it is in, as in CsActor */
  guint n_actors;
} Line;

static Line
line_of_actor (const CsActor *actor)
{
  return (Line){ actor->file, actor->line, actor->group, 1 };
}

static char *
explain_line (const CsScene *model, Line line)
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

char *
cs_edit_explain_placement (const CsScene *model, guint actor)
{
  return explain_line (model, line_of_actor (cs_scene_get_actor (model, actor)));
}

guint
cs_edit_get_movable_part (CsDocument *document)
{
  CsElement selected = cs_selection_get_main (cs_document_get_selection (document));
  g_autofree char *reason = NULL;

  if (selected.actor == CS_NO_INDEX || selected.index != CS_NO_INDEX)
    return CS_NO_INDEX;
  reason = cs_edit_explain_placement (cs_document_get_analysis (document)->scene, selected.actor);
  return reason == NULL ? selected.actor : CS_NO_INDEX;
}

CsTransform
cs_edit_get_placement (const CsScene *model, guint actor)
{
  const CsActor *part = cs_scene_get_actor (model, actor);
  CsTransform space = cs_model_get_space (model, part->group), inverse;

  return cs_transform_invert (&space, &inverse) ? cs_transform_compose (&inverse, &part->transform)
                                                : part->transform;
}

static void
commit (CsDocument *document, CsScene *model, const GArray *lines, const char *label)
{
  CsEditor *editor = cs_document_get_editor (document);
  g_autoptr (CsScene) edited = cs_model_edit (model, lines);

  cs_editor_begin (editor, label);
  if (edited->actors.len != model->actors.len)
    cs_selection_set_many (cs_document_get_selection (document), NULL, 0);
  cs_editor_set_scene (editor, edited);
  cs_editor_end (editor);
}

void
cs_edit_move_part (CsDocument *document, CsScene *model, guint actor, const CsTransform *motion,
                   const char *label)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (CsLineEdit));

  commit (
    document, model,
    g_array_append_vals (lines, &(CsLineEdit){ cs_scene_get_actor (model, actor)->line, FALSE, *motion }, 1),
    label);
}

void
cs_edit_remove_part (CsDocument *document, guint actor)
{
  CsScene *model = cs_editor_get_scene (cs_document_get_editor (document));
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (CsLineEdit));

  commit (document, model,
          g_array_append_vals (
            lines, &(CsLineEdit){ cs_scene_get_actor (model, actor)->line, TRUE, CS_TRANSFORM_IDENTITY }, 1),
          _ ("Delete"));
}

/* A move that was rounded in the world misses the round numbers of a tilted submodel by a little. */
static CsVec3
to_submodel (const CsScene *model, guint group, CsVec3 move)
{
  CsTransform space = cs_model_get_space (model, group), inverse;
  CsVec3 round;

  if (cs_transform_invert (&space, &inverse))
    move = cs_transform_vector (&inverse, move);
  round = cs_vec3_round (move, 2);
  return cs_vec3_distance (move, round) < 0.03f ? round : move;
}

/* The line of the mover at @position, or of the outermost submodel that starts with it and has only movers.
 */
static Line
line_of_mover (const CsScene *model, const GArray *movers, guint position)
{
  guint actor = g_array_index (movers, guint, position);
  Line line = line_of_actor (cs_scene_get_actor (model, actor));

  for (guint i = line.parent; i > 0; i = model->groups[i - 1].parent) {
    const CsGroup *group = &model->groups[i - 1];

    if (group->first_actor != actor || position + group->n_actors > movers->len ||
        g_array_index (movers, guint, position + group->n_actors - 1) != actor + group->n_actors - 1)
      break;
    if (!group->is_flexible)
      line = (Line){ group->file, group->line, group->parent, group->n_actors };
  }
  return line;
}

char *
cs_edit_explain_repair (const CsScene *model, const CsFinding *finding)
{
  char *reason = NULL;

  for (guint i = 0; i < finding->movers->len && reason == NULL;
       i += line_of_mover (model, finding->movers, i).n_actors)
    reason = explain_line (model, line_of_mover (model, finding->movers, i));
  return reason;
}

void
cs_edit_repair_finding (CsDocument *document, const CsFinding *finding)
{
  CsScene *model = cs_editor_get_scene (cs_document_get_editor (document));
  gboolean removes = finding->code == CS_CODE_DUPLICATE_PART;
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (CsLineEdit));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < finding->movers->len;) {
    Line line = line_of_mover (model, finding->movers, i);
    CsLineEdit edit = { line.line, removes,
                        cs_transform_translation (
                          to_submodel (model, line.parent, cs_finding_get_move (finding))) };

    if (g_hash_table_add (seen, GUINT_TO_POINTER (edit.line)))
      g_array_append_val (lines, edit);
    i += line.n_actors;
  }
  commit (document, model, lines, cs_repair_label (removes ? CS_REPAIR_REMOVE_COPY : CS_REPAIR_MOVE));
}
