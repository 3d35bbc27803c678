#include "src/commands/model-commands.h"

char *
cs_edit_explain_placement (const CsScene *model, guint actor)
{
  return cs_model_explain_line (model, cs_model_line_of_actor (cs_scene_get_actor (model, actor)));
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

void
cs_edit_use_model (CsDocument *document, CsScene *edited, const char *label)
{
  CsEditor *editor = cs_document_get_editor (document);

  cs_editor_begin (editor, label);
  if (edited->actors.len != cs_editor_get_scene (editor)->actors.len)
    cs_selection_set_many (cs_document_get_selection (document), NULL, 0);
  cs_editor_set_scene (editor, edited);
  cs_editor_end (editor);
}

void
cs_edit_change_lines (CsDocument *document, CsScene *model, const GArray *lines, const char *label)
{
  g_autoptr (CsScene) edited = cs_model_edit (model, lines);

  cs_edit_use_model (document, edited, label);
}

void
cs_edit_move_part (CsDocument *document, CsScene *model, guint actor, const CsTransform *motion,
                   const char *label)
{
  g_autoptr (GArray) lines =
    cs_line_edits_new_one ((CsLineEdit){ cs_scene_get_actor (model, actor)->line, FALSE, *motion });

  cs_edit_change_lines (document, model, lines, label);
}
