#include "importers/ldraw/preview.h"

#include "collision/math/decimal.h"
#include "importers/format/convert.h"
#include "importers/io/limits.h"
#include "importers/io/text.h"
#include "importers/ldraw/mesh.h"
#include "importers/ldraw/model-text.h"

#include <glib/gi18n-lib.h>

#define RED 4
#define TRANS_CLEAR 47
#define DECIMALS 6

char *
cs_ldraw_preview_name (const char *name, CsExportFlags flags)
{
  return cs_name_with_suffix (name, flags & CS_EXPORT_OVERLAY ? "COL-overlay.ldr" : "COL.ldr");
}

/* A line break in a name would start a line of its own. */
static void
append_line (GString *out, const char *start, const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  g_string_append_printf (out, "%s%s\n", start, g_strdelimit (valid, "\r\n", ' '));
}

static void
append_placement (GString *out, int color, const CsTransform *t, const char *name)
{
  g_string_append_printf (out, "1 %d", color);
  cs_ldraw_append_numbers (out, t, DECIMALS);
  append_line (out, " ", name);
}

/* box.dat spans -1 to 1, so a box's frame is its matrix. */
static void
append_boxes (GString *out, const CsScene *scene, const CsActor *actor, CsOutput *output)
{
  g_autoptr (GArray) frames = cs_actor_list_boxes (scene, actor, CS_LDRAW_UNITS, output);

  for (guint i = 0; i < frames->len; i++)
    append_placement (out, RED, &g_array_index (frames, CsTransform, i), "box.dat");
}

static gboolean
is_drawn (const CsActor *actor)
{
  return actor->mesh != NULL && actor->mesh->source->base.file != NULL;
}

static void
append_points (GString *out, const char *start, const CsVec3 *points, int n_points)
{
  g_string_append (out, start);
  for (int i = 0; i < n_points; i++)
    g_string_append_printf (out, " %s", cs_decimal_triple (points[i], DECIMALS, " ").text);
  g_string_append_c (out, '\n');
}

/* No library has the parts that a model carries, so the overlay carries them too, which makes it an MPD. */
static void
append_embedded (GString *out, const CsScene *scene, const char *file_name)
{
  g_autoptr (GHashTable) written = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) opening = g_string_new (NULL);

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);

    if (!is_drawn (actor) || !actor->mesh->source->embedded ||
        !g_hash_table_add (written, (gpointer) actor->name))
      continue;
    append_line (out, "\n0 FILE ", actor->name);
    g_string_append (out, "0 !LDRAW_ORG Unofficial_Part\n");
    for (guint k = 0; k < actor->mesh->n_faces; k++)
      append_points (out, "3 16", actor->mesh->faces[k].points, 3);
    for (guint k = 0; k < actor->mesh->n_edges; k++)
      append_points (out, "2 24", actor->mesh->edges[k].points, 2);
  }
  if (g_hash_table_size (written) > 0) {
    append_line (opening, "0 FILE ", file_name);
    g_string_prepend (out, opening->str);
  }
}

/* LDraw cannot refer to a game's meshes, so their triangles are written out. */
static void
append_level (GString *out, const CsScene *scene)
{
  CsTransform conversion = cs_units_convert (scene->caps.units, CS_LDRAW_UNITS);

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsMesh *mesh = cs_scene_get_actor (scene, i)->mesh;
    CsTransform placement = cs_transform_compose (&conversion, &cs_scene_get_actor (scene, i)->transform);

    for (guint k = 0; mesh != NULL && k < mesh->n_faces && out->len < CS_MAX_FILE_BYTES; k++) {
      const CsVec3 *p = mesh->faces[k].points;

      append_points (out, "3 " G_STRINGIFY (TRANS_CLEAR),
                     (CsVec3[]){ cs_transform_point (&placement, p[0]), cs_transform_point (&placement, p[1]),
                                 cs_transform_point (&placement, p[2]) },
                     3);
    }
  }
}

GBytes *
cs_ldraw_preview_write (const CsScene *scene, CsOutput *output, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *file_name = g_path_get_basename (output->path);
  gboolean has_collider = FALSE;

  if (cs_scene_count_shapes (scene) > CS_MAX_PLACED_BOXES) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("“%s” has more than %u boxes, which is the limit for a preview"), scene->name,
                 CS_MAX_PLACED_BOXES);
    return NULL;
  }
  append_line (out, "0 Collider boxes of ", scene->name);
  append_line (out, "0 Name: ", file_name);
  g_string_append (out, "0 Author: Colliderscope\n\n");

  for (guint i = 0; i < scene->actors.len; i++) {
    if (cs_scene_get_actor (scene, i)->collider != NULL) {
      append_boxes (out, scene, cs_scene_get_actor (scene, i), output);
      has_collider = TRUE;
    }
  }
  if (!has_collider) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” has no collider to export"), scene->name);
    return NULL;
  }

  /* The transparent parts come last, for viewers that draw in the file's order. */
  if (output->flags & CS_EXPORT_OVERLAY && cs_scene_has (scene, CS_TRAIT_ENTITIES)) {
    append_level (out, scene);
  } else if (output->flags & CS_EXPORT_OVERLAY) {
    for (guint i = 0; i < scene->actors.len; i++) {
      if (is_drawn (cs_scene_get_actor (scene, i)))
        append_placement (out, TRANS_CLEAR, &cs_scene_get_actor (scene, i)->transform,
                          cs_scene_get_actor (scene, i)->name);
    }
    append_embedded (out, scene, file_name);
  }
  return g_string_free_to_bytes (g_steal_pointer (&out));
}
