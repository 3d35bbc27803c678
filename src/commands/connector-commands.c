#include "src/commands/connector-commands.h"

#include "importers/conn/conn.h"
#include "importers/io/limits.h"

#include <glib/gi18n-lib.h>

static guint
subject_of (CsDocument *document)
{
  return cs_selection_get_subject (cs_document_get_selection (document));
}

static const CsActor *
part_of (CsDocument *document)
{
  return cs_analysis_get_actor (cs_document_get_analysis (document), subject_of (document));
}

/* A record that was put in front of a file in Studio's versioned form would ruin it. */
gboolean
cs_edit_can_change_connectors (CsDocument *document)
{
  const CsActor *part = subject_of (document) != CS_NO_INDEX ? part_of (document) : NULL;

  return part != NULL && part->is_part && cs_document_get_analysis (document)->scene->caps.stores != 0 &&
         (part->connectors == NULL ||
          cs_diagnostics_find (&part->connectors->base.problems, CS_CODE_CONNECTORS_VERSIONED) == NULL);
}

const CsConnector *
cs_edit_get_connector (CsDocument *document)
{
  guint index = cs_element_get_connector (cs_selection_get_main (cs_document_get_selection (document)));

  return index != CS_NO_INDEX ? &part_of (document)->connectors->items[index] : NULL;
}

const char *
cs_edit_describe_connector_source (CsDocument *document)
{
  return cs_editor_is_part_modified (cs_document_get_editor (document), part_of (document)->name,
                                     CS_ATTACHMENT_CONNECTORS)
           ? _ ("In the part's .conn, with edits that are not saved yet")
           : cs_connector_source_label (cs_edit_get_connector (document)->source);
}

gboolean
cs_edit_can_change_selected_connector (CsDocument *document)
{
  return cs_edit_get_connector (document) != NULL && cs_edit_can_change_connectors (document) &&
         cs_conn_can_hold (cs_edit_get_connector (document));
}

void
cs_edit_select_connector (CsDocument *document, const CsConnector *like)
{
  CsConnectors all = cs_connector_set_get_all (part_of (document)->connectors);

  for (guint i = all.len; i-- > 0;) {
    if (cs_connector_coincides (&all.items[i], like)) {
      cs_selection_set (cs_document_get_selection (document),
                        cs_element_for_connector (subject_of (document), i));
      return;
    }
  }
}

static CsConnectorSet *
copy_connectors (CsDocument *document)
{
  const CsConnectorSet *own = part_of (document)->connectors;
  CsConnectorSet *copy = own != NULL ? cs_connector_set_copy (own) : cs_connector_set_new (NULL);

  copy->base.origin = CS_ORIGIN_AUTHORED;
  return copy;
}

/* @changed may be NULL. Within a longer step nothing is put in order yet, so the selection stays. */
static void
commit (CsDocument *document, const char *label, CsConnectorSet *set, const CsConnector *changed)
{
  CsEditor *editor = cs_document_get_editor (document);

  cs_editor_begin (editor, label);
  cs_editor_set_part_attachment (editor, part_of (document), &set->base);
  if (changed == NULL)
    cs_selection_set (cs_document_get_selection (document), cs_element_for_actor (subject_of (document)));
  cs_editor_end (editor);
  if (changed != NULL && !cs_editor_is_editing (editor))
    cs_edit_select_connector (document, changed);
}

static gboolean
is_there (CsConnectors all, const CsConnector *connector)
{
  for (guint i = 0; i < all.len; i++) {
    if (cs_connector_coincides (&all.items[i], connector))
      return TRUE;
  }
  return FALSE;
}

static void
put_in (CsConnectorSet *set, CsConnector connector)
{
  connector.record = connector.node = 0;
  if (set->len < CS_MAX_CONNECTORS &&
      cs_vec3_largest (cs_vec3_abs (connector.frame.origin)) + connector.length < CS_MAX_CONNECTOR_REACH)
    cs_connector_set_add (set, connector);
}

static void
add (CsDocument *document, const char *label, CsConnector connector)
{
  g_autoptr (CsConnectorSet) set = copy_connectors (document);

  put_in (set, connector);
  commit (document, label, set, &connector);
}

void
cs_edit_add_connectors (CsDocument *document, CsConnectors added, const char *label)
{
  g_autoptr (CsConnectorSet) set = copy_connectors (document);
  guint n_before = set->len;

  for (guint i = 0; i < added.len; i++) {
    if (!is_there ((CsConnectors){ set->items, n_before }, &added.items[i]))
      put_in (set, added.items[i]);
  }
  commit (document, label, set, added.len > 0 ? &added.items[added.len - 1] : NULL);
}

void
cs_edit_replace_connectors (CsDocument *document, CsConnectors connectors, const char *label)
{
  g_autoptr (CsConnectorSet) set = cs_connector_set_new (NULL);

  set->base.origin = CS_ORIGIN_AUTHORED;
  for (guint i = 0; i < connectors.len; i++)
    put_in (set, connectors.items[i]);
  commit (document, label, set, NULL);
}

void
cs_edit_repeat_connectors (CsDocument *document, const guint counts[3], CsVec3 steps)
{
  const GArray *selected = cs_selection_get_elements (cs_document_get_selection (document));
  g_autoptr (GArray) copies = g_array_new (FALSE, FALSE, sizeof (CsConnector));

  for (guint i = 0; i < selected->len; i++) {
    for (guint k = 1; k < counts[0] * counts[1] * counts[2] && copies->len < CS_MAX_CONNECTORS; k++) {
      CsConnector copy = part_of (document)->connectors->items[g_array_index (selected, CsElement, i).index];
      guint column = k % counts[0], level = k / counts[0] % counts[1], row = k / counts[0] / counts[1];

      copy.frame.origin = cs_vec3_add (
        copy.frame.origin, cs_vec3_mul (steps, cs_vec3 ((float) column, (float) level, (float) row)));
      g_array_append_val (copies, copy);
    }
  }
  if (copies->len > 0)
    cs_edit_add_connectors (document, (CsConnectors){ (const CsConnector *) copies->data, copies->len },
                            _ ("Repeat Connectors"));
}

static CsConnector
connector_of_kind (CsConnectorKind kind, int key)
{
  CsConnector connector = cs_connector_new (kind, CS_SOURCE_STUDIO, cs_vec3_splat (0), cs_vec3 (0, -1, 0));

  connector.key = cs_connector_is_keyed (&connector) ? key : 0;
  if (kind == CS_CONNECTOR_BALL && (key & ~1) == CS_KEY_TECHNIC_BALL)
    connector.radius = CS_TECHNIC_BALL_RADIUS;
  return connector;
}

void
cs_edit_set_connector_kind (CsDocument *document, CsConnectorKind kind, int key)
{
  const CsConnector *old = cs_edit_get_connector (document);
  CsConnector connector = connector_of_kind (kind, key);

  connector.frame = old->frame;
  if (cs_connector_is_span (old) && cs_connector_is_span (&connector)) {
    connector.length = old->length;
    connector.flags = old->flags & CS_CONNECTOR_BOTH_CLOSED;
  }
  cs_edit_set_connector (document, connector, _ ("Change Connector"));
}

void
cs_edit_add_connector (CsDocument *document, CsConnectorKind kind, int key)
{
  CsAabb bounds = part_of (document)->mesh->bounds;
  CsConnector connector = connector_of_kind (kind, key);

  if ((kind == CS_CONNECTOR_SOCKET || kind == CS_CONNECTOR_POST) && cs_aabb_is_finite (bounds))
    connector.frame.origin.y = roundf (bounds.max.y);
  add (document, _ ("Add Connector"), connector);
}

void
cs_edit_duplicate_connector (CsDocument *document)
{
  CsConnector copy = *cs_edit_get_connector (document);

  copy.frame.origin.x += 2 * CS_HALF_STUD;
  add (document, _ ("Duplicate Connector"), copy);
}

void
cs_edit_delete_connectors (CsDocument *document)
{
  const GArray *selected = cs_selection_get_elements (cs_document_get_selection (document));
  g_autoptr (CsConnectorSet) set = copy_connectors (document);
  g_autofree gboolean *is_deleted = g_new0 (gboolean, set->len);
  guint n_kept = 0;

  for (guint i = 0; i < selected->len; i++)
    is_deleted[g_array_index (selected, CsElement, i).index] = TRUE;
  for (guint i = 0; i < set->len; i++) {
    if (!is_deleted[i])
      set->items[n_kept++] = set->items[i];
  }
  set->len = n_kept;
  commit (document, _ ("Delete Connectors"), set, NULL);
}

void
cs_edit_set_connector (CsDocument *document, CsConnector connector, const char *label)
{
  g_autoptr (CsConnectorSet) set = copy_connectors (document);

  if (!(cs_vec3_largest (cs_vec3_abs (connector.frame.origin)) + connector.length < CS_MAX_CONNECTOR_REACH))
    return;
  set->items[cs_selection_get_main (cs_document_get_selection (document)).index] = connector;
  commit (document, label, set, &connector);
}
