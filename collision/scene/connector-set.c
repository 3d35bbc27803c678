#include "collision/scene/connector-set.h"

#include "collision/base/grow.h"

#include <glib/gi18n-lib.h>

CsConnectorSet *
cs_connector_set_new (const char *file)
{
  CsConnectorSet *set = g_atomic_rc_box_new0 (CsConnectorSet);

  set->base = (CsAttachment){ .kind = CS_ATTACHMENT_CONNECTORS, .file = g_strdup (file) };
  return set;
}

CsConnectorSet *
cs_connector_set_new_filled (const GArray *connectors)
{
  CsConnectorSet *set = cs_connector_set_new (NULL);

  set->base.origin = CS_ORIGIN_GENERATED;
  for (guint i = 0; i < connectors->len; i++)
    cs_connector_set_add (set, g_array_index (connectors, CsConnector, i));
  return set;
}

CsConnectorSet *
cs_connector_set_copy (const CsConnectorSet *set)
{
  CsConnectorSet *copy = cs_connector_set_new (NULL);

  copy->base = cs_attachment_copy_base (&set->base);
  for (guint i = 0; i < set->len; i++)
    cs_connector_set_add (copy, set->items[i]);
  return copy;
}

CsConnectorSet *
cs_connector_set_ref (CsConnectorSet *set)
{
  return g_atomic_rc_box_acquire (set);
}

static void
clear_set (gpointer data)
{
  CsConnectorSet *set = data;

  cs_attachment_clear_base (&set->base);
  g_free (set->items);
}

void
cs_connector_set_unref (CsConnectorSet *set)
{
  g_atomic_rc_box_release_full (set, clear_set);
}

void
cs_connector_set_add (CsConnectorSet *set, CsConnector connector)
{
  set->items = CS_GROW (set->items, set->len);
  set->items[set->len++] = connector;
}

const char *
cs_connector_kind_label (CsConnectorKind kind)
{
  static const char *const labels[CS_N_CONNECTOR_KINDS] = {
    NC_ ("connector", "Stud"),      NC_ ("connector", "Socket"),   NC_ ("connector", "Post"),
    NC_ ("connector", "Pin"),       NC_ ("connector", "Pin hole"), NC_ ("connector", "Axle"),
    NC_ ("connector", "Axle hole"), NC_ ("connector", "Bar"),      NC_ ("connector", "Clip"),
    NC_ ("connector", "Bar hole"),  NC_ ("connector", "Rod"),      NC_ ("connector", "Rod hole"),
    NC_ ("connector", "Hinge"),     NC_ ("connector", "Ball"),     NC_ ("connector", "Fixed joint"),
    NC_ ("connector", "Slider"),
  };

  return g_dpgettext2 (GETTEXT_PACKAGE, "connector", labels[kind]);
}

const char *
cs_connector_label (const CsConnector *connector)
{
  if (connector->kind == CS_CONNECTOR_STUD && connector->flags & CS_CONNECTOR_HOLLOW)
    return C_ ("connector", "Open stud");
  if (connector->kind == CS_CONNECTOR_BALL && cs_connector_is_female (connector))
    return C_ ("connector", "Ball socket");
  return cs_connector_kind_label (connector->kind);
}

const char *
cs_connector_source_label (CsConnectorSource source)
{
  static const char *const labels[] = {
    N_ ("From the part's .conn file"),
    N_ ("From the LDCad shadow library"),
    N_ ("Found in the part's geometry"),

  };

  return _ (labels[source]);
}

char *
cs_connector_set_summarize (const CsConnectorSet *set)
{
  GString *text = g_string_new (NULL);
  guint counts[CS_N_CONNECTOR_KINDS] = { 0 };

  for (guint i = 0; set != NULL && i < set->len; i++)
    counts[set->items[i].kind]++;
  for (CsConnectorKind kind = 0; kind < CS_N_CONNECTOR_KINDS; kind++) {
    if (counts[kind] > 0)
      g_string_append_printf (text, "%s%s × %u", text->len > 0 ? ", " : "", cs_connector_kind_label (kind),
                              counts[kind]);
  }
  if (text->len == 0)
    g_string_append (text, _ ("No connectors"));
  return g_string_free (text, FALSE);
}
