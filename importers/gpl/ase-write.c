#include "collision/math/decimal.h"
#include "importers/gpl/ase-syntax.h"
#include "importers/gpl/ase.h"

#include <glib/gi18n-lib.h>

static void
write_volumes (GString *out, const CsColliderDesc *desc, const char *line_end)
{
  guint n_volumes = desc != NULL ? desc->n_shapes : 0;

  if (out->len > 0 && out->str[out->len - 1] != '\n' && out->str[out->len - 1] != '\r')
    g_string_append (out, line_end);
  g_string_append_printf (out, "*COLLISION_VOLUMES %u%s", n_volumes, line_end);
  for (guint i = 0; i < n_volumes; i++) {
    const CsConvex *volume = &desc->shapes[i].convex;

    g_string_append_printf (out, "*COLLISION_PLANES %u%s", volume->n_planes, line_end);
    for (guint k = 0; k < volume->n_planes; k++)
      g_string_append_printf (
        out, "*COLLISION_PLANE %d %s %s%s", volume->surfaces[k],
        cs_decimal_triple (volume->planes[k].normal, 6, " ").text,
        cs_decimal (volume->negated ? -volume->planes[k].d : volume->planes[k].d, 6).text, line_end);
  }
}

/* Where the numbers of @item end. */
static const char *
skip_numbers (CsAseScanner *scanner, CsAseItem *item)
{
  cs_ase_take_integer (scanner, item);
  cs_ase_take_floats (scanner, item, (float[4]){ 0 }, cs_ase_item_is (item, "COLLISION_PLANE") ? 4 : 0);
  item->arguments = cs_text_trim (item->arguments);
  return item->arguments.len > 0 ? item->arguments.data : scanner->at;
}

/* Comments among the volumes are kept, and so end up before the rewritten volumes. Returns whether what is
 * left is still an export, which a file of volumes alone is not. */
static gboolean
copy_all_but_volumes (GString *out, CsText text)
{
  g_auto (CsAseScanner) scanner = cs_ase_scanner_begin (text);
  const char *copied = text.data;
  gboolean is_export = FALSE;
  CsAseItem item;

  while (cs_ase_scanner_next (&scanner, &item)) {
    is_export |= cs_ase_item_is (&item, "3DSMAX_ASCIIEXPORT") || cs_ase_item_is (&item, "GEOMOBJECT");
    cs_ase_scanner_skip (&scanner, &item);
    if (cs_ase_item_is (&item, "COLLISION_VOLUMES") || cs_ase_item_is (&item, "COLLISION_PLANES") ||
        cs_ase_item_is (&item, "COLLISION_PLANE")) {
      g_string_append_len (out, copied, item.keyword.data - 1 - copied);
      copied = skip_numbers (&scanner, &item);

      /* What stood on either side must not join into one word. */
      if (out->len > 0 && !g_ascii_isspace (out->str[out->len - 1]))
        g_string_append_c (out, ' ');
    }
  }
  g_string_append_len (out, copied, text.data + text.len - copied);
  return is_export;
}

GBytes *
cs_ase_write (const CsScene *scene, CsOutput *output, GError **error)
{
  g_autoptr (GBytes) text = NULL;
  GString *out;

  if (scene->caps.stores != CS_STORES_VOLUMES) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("Cannot export “%s” as an .ase: only the volumes of an existing one are written"),
                 scene->name);
    return NULL;
  }
  if (scene->original == NULL || cs_collider_desc_equal (cs_scene_get_actor (scene, 0)->collider,
                                                         cs_scene_get_actor (scene->original, 0)->collider))
    return g_bytes_ref (scene->source);
  text = cs_text_decode (g_bytes_ref (scene->source));
  out = g_string_new (NULL);
  if (!copy_all_but_volumes (out, cs_text_from_bytes (text)) ||
      cs_scene_get_actor (scene, 0)->collider != NULL)
    write_volumes (out, cs_scene_get_actor (scene, 0)->collider,
                   cs_text_line_end (cs_text_from_bytes (text)));
  return cs_text_encode_like (out, scene->source);
}
