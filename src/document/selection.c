#include "src/document/document-private.h"
#include "src/document/volume-commands.h"

void
cs_document_clamp_selection (CsDocument *self)
{
  guint n_kept = 0;

  for (guint i = 0; i < self->selected->len; i++) {
    CsElement selection = g_array_index (self->selected, CsElement, i);
    const CsColliderDesc *desc;

    if (self->analysis == NULL || selection.actor >= self->analysis->scene->actors.len)
      continue;
    desc = cs_analysis_get_actor (self->analysis, selection.actor)->collider;
    if (cs_element_get_shape (selection) != CS_NO_INDEX &&
        (desc == NULL || cs_element_get_shape (selection) >= desc->n_shapes)) {
      if (self->selected->len > 1)
        continue;
      selection.index = CS_NO_INDEX;
    }
    g_array_index (self->selected, CsElement, n_kept++) = selection;
  }
  g_array_set_size (self->selected, n_kept);
}

CsElement
cs_document_get_selection (CsDocument *self)
{
  return self->selected->len > 0 ? g_array_index (self->selected, CsElement, self->selected->len - 1)
                                 : CS_ELEMENT_NONE;
}

const GArray *
cs_document_get_selected (CsDocument *self)
{
  return self->selected;
}

void
cs_document_select_many (CsDocument *self, const CsElement *selections, guint count)
{
  self->plane = CS_NO_INDEX;
  g_array_append_vals (g_array_set_size (self->selected, 0), selections, count);
  cs_document_clamp_selection (self);
  g_signal_emit_by_name (self, "selection-changed");
}

void
cs_document_select (CsDocument *self, CsElement selection)
{
  cs_document_select_many (self, &selection, 1);
}

void
cs_document_toggle_selected (CsDocument *self, CsElement selection)
{
  g_autoptr (GArray) wanted = g_array_copy (self->selected);
  CsElement main = cs_document_get_selection (self);
  guint position = 0;

  if (selection.actor == CS_NO_INDEX)
    return;
  if (cs_scene_has (self->analysis->scene, CS_TRAIT_ENTITIES) &&
      (selection.actor != main.actor || cs_element_get_shape (main) == CS_NO_INDEX)) {
    selection.index = CS_NO_INDEX;
    if (cs_element_get_shape (main) != CS_NO_INDEX)
      g_array_append_vals (g_array_set_size (wanted, 0), (CsElement[]){ cs_element_for_actor (main.actor) },
                           1);
  } else if (selection.actor != main.actor || cs_element_get_shape (selection) == CS_NO_INDEX ||
             cs_element_get_shape (main) == CS_NO_INDEX) {
    g_array_set_size (wanted, 0);
  }

  while (position < wanted->len && (g_array_index (wanted, CsElement, position).actor != selection.actor ||
                                    cs_element_get_shape (g_array_index (wanted, CsElement, position)) !=
                                      cs_element_get_shape (selection)))
    position++;
  if (position < wanted->len)
    g_array_remove_index (wanted, position);
  else
    g_array_append_val (wanted, selection);
  cs_document_select_many (self, &g_array_index (wanted, CsElement, 0), wanted->len);
}

guint
cs_document_get_subject (CsDocument *self)
{
  return self->analysis != NULL && cs_scene_has (self->analysis->scene, CS_TRAIT_ONE_SUBJECT)
           ? 0
           : cs_document_get_selection (self).actor;
}

guint
cs_document_get_plane (CsDocument *self)
{
  const CsShape *volume = cs_document_get_volume (self);

  return volume != NULL && self->plane < volume->convex.n_planes ? self->plane : CS_NO_INDEX;
}

void
cs_document_select_plane (CsDocument *self, guint plane)
{
  self->plane = plane;
  g_signal_emit_by_name (self, "selection-changed");
}
