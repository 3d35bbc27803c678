/* What generating a part's connectors anew would lose. */
#include "importers/conn/conn.h"

#include <glib/gi18n-lib.h>

#define NEAR 1.0f

/* A rod may be described from either end, and with a little more or less of its length. */
static gboolean
stands_for (const CsConnector *found, const CsConnector *old)
{
  CsVec3 middle = cs_connector_point (old, old->length / 2);
  float along = cs_vec3_dot (cs_vec3_sub (middle, found->frame.origin), cs_connector_direction (found));

  return found->kind == old->kind && found->key == old->key && cs_conn_can_hold (found) &&
         cs_vec3_distance (middle, cs_connector_point (found, CLAMP (along, 0, found->length))) < NEAR;
}

char *
cs_conn_describe_loss (const CsConnectorSet *old, const CsConnectorSet *found)
{
  g_autoptr (CsConnectorSet) lost = cs_connector_set_new (NULL);
  g_autoptr (CsConnectorSet) keyless = cs_connector_set_new (NULL);
  g_autofree char *lost_kinds = NULL, *keyless_kinds = NULL;
  GString *text = g_string_new (NULL);

  for (guint i = 0; old != NULL && i < old->len; i++) {
    gboolean is_kept = FALSE;

    for (guint k = 0; k < found->len && !is_kept; k++)
      is_kept = stands_for (&found->items[k], &old->items[i]);
    if (!is_kept)
      cs_connector_set_add (lost, old->items[i]);
  }
  for (guint i = 0; i < found->len; i++) {
    if (!cs_conn_can_hold (&found->items[i]))
      cs_connector_set_add (keyless, found->items[i]);
  }
  lost_kinds = cs_connector_set_summarize (lost);
  keyless_kinds = cs_connector_set_summarize (keyless);
  if (lost->len > 0)
    g_string_printf (text, _ ("The part has these now, and they were not found in its shape: %s."),
                     lost_kinds);
  if (keyless->len > 0)
    g_string_append_printf (g_string_append (text, text->len > 0 ? " " : ""),
                            _ ("Left out, for want of a key from the part that it should fit: %s."),
                            keyless_kinds);
  return g_string_free (text, text->len == 0);
}
