#include "src/commands/borrow-commands.h"

#include "importers/catalog/lookalikes.h"
#include "src/commands/connector-commands.h"

#include <glib/gi18n-lib.h>

G_DEFINE_BOXED_TYPE (CsClipping, cs_clipping, cs_clipping_ref, cs_clipping_unref)

CsClipping *
cs_clipping_ref (CsClipping *clipping)
{
  return g_rc_box_acquire (clipping);
}

static void
clear_clipping (gpointer data)
{
  g_array_unref (((CsClipping *) data)->boxes);
  g_array_unref (((CsClipping *) data)->connectors);
}

void
cs_clipping_unref (CsClipping *clipping)
{
  g_rc_box_release_full (clipping, clear_clipping);
}

static CsClipping *
clipping_new (void)
{
  CsClipping *clipping = g_rc_box_new (CsClipping);

  *clipping = (CsClipping){ g_array_new (FALSE, FALSE, sizeof (CsBox)),
                            g_array_new (FALSE, FALSE, sizeof (CsConnector)) };
  return clipping;
}

static void
take (CsClipping *clipping, const CsActor *part, CsAttachmentKind kind, guint index, CsVec3 shift)
{
  if (kind == CS_ATTACHMENT_CONNECTORS) {
    CsConnector connector = part->connectors->items[index];

    connector.frame.origin = cs_vec3_add (connector.frame.origin, shift);
    g_array_append_val (clipping->connectors, connector);
  } else if (kind == CS_ATTACHMENT_COLLIDER && part->collider->shapes[index].type == CS_SHAPE_BOX) {
    CsBox box = part->collider->shapes[index].box;

    box.center = cs_vec3_add (box.center, shift);
    g_array_append_val (clipping->boxes, box);
  }
}

static void
take_all (CsClipping *clipping, const CsActor *part, CsVec3 shift)
{
  for (CsAttachmentKind kind = CS_ATTACHMENT_COLLIDER; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    for (guint i = 0; i < cs_actor_count_elements (part, kind); i++)
      take (clipping, part, kind, i, shift);
  }
}

static guint
subject_of (CsDocument *document)
{
  return cs_selection_get_subject (cs_document_get_selection (document));
}

CsClipping *
cs_edit_copy (CsDocument *document)
{
  const GArray *selected = cs_selection_get_elements (cs_document_get_selection (document));
  const CsActor *part = cs_analysis_get_actor (cs_document_get_analysis (document), subject_of (document));
  CsClipping *clipping = clipping_new ();

  for (guint i = 0; i < selected->len; i++) {
    CsElement element = g_array_index (selected, CsElement, i);

    if (element.actor == subject_of (document) && element.index != CS_NO_INDEX)
      take (clipping, part, element.kind, element.index, cs_vec3_splat (0));
  }
  if (clipping->boxes->len + clipping->connectors->len == 0)
    take_all (clipping, part, cs_vec3_splat (0));
  return clipping;
}

static void
put_in (CsDocument *document, const CsClipping *clipping, gboolean replaces, const char *label)
{
  g_autoptr (CsColliderDesc) desc = cs_edit_copy_collider (document, subject_of (document));
  CsConnectors connectors = { (const CsConnector *) clipping->connectors->data, clipping->connectors->len };

  /* The boxes of a part own nothing. */
  if (replaces)
    desc->n_shapes = 0;
  for (guint i = 0; i < clipping->boxes->len; i++)
    cs_collider_desc_add (
      desc, (CsShape){ .type = CS_SHAPE_BOX, .box = g_array_index (clipping->boxes, CsBox, i) });
  cs_editor_begin (cs_document_get_editor (document), label);
  if (clipping->boxes->len > 0)
    cs_edit_set_collider (document, subject_of (document), desc);
  if (connectors.len > 0)
    (replaces ? cs_edit_replace_connectors : cs_edit_add_connectors) (document, connectors, label);
  cs_editor_end (cs_document_get_editor (document));
}

void
cs_edit_paste (CsDocument *document, const CsClipping *clipping)
{
  put_in (document, clipping, FALSE, _ ("Paste"));
}

void
cs_edit_borrow (CsDocument *document, const CsActor *lender)
{
  CsAabb own =
    cs_analysis_get_actor (cs_document_get_analysis (document), subject_of (document))->mesh->bounds;
  g_autoptr (CsClipping) clipping = clipping_new ();
  CsVec3 shift = cs_vec3_round (cs_vec3_sub (cs_aabb_center (own), cs_aabb_center (lender->mesh->bounds)), 1);

  take_all (clipping, lender, cs_bounds_are_alike (own, lender->mesh->bounds) ? shift : cs_vec3_splat (0));
  cs_selection_set (cs_document_get_selection (document), cs_element_for_actor (subject_of (document)));
  put_in (document, clipping, TRUE, _ ("Borrow"));
}
