/* The lines of a part, and its file. */
#include "collision/math/decimal.h"
#include "collision/scene/mesh-source.h"
#include "importers/conversion/mesh-part.h"
#include "importers/conversion/steps.h"
#include "importers/io/text.h"

#define DECIMALS 3

/* The cosines of the bends above which there is an edge line, 35 degrees, and a conditional line, half a
 * degree. */
#define SHARP 0.82f
#define CURVED 0.99996f

static void
add_line (CsMesh *mesh, GArray *contours, const CsWeldedMesh *welded, guint side, guint partner)
{
  CsContour contour = { { cs_welded_mesh_get_point (welded, side),
                          cs_welded_mesh_get_point (welded, cs_side_next (side, 1)) },
                        { cs_welded_mesh_get_point (welded, cs_side_next (side, 2)),
                          cs_welded_mesh_get_point (welded, cs_side_next (partner, 2)) },
                        CS_COLOR_INHERIT_EDGE };
  float cosine = cs_vec3_dot (cs_vec3_normalize (cs_welded_mesh_cross (welded, side / 3)),
                              cs_vec3_normalize (cs_welded_mesh_cross (welded, partner / 3)));

  if (cosine < SHARP)
    cs_mesh_add_edge (mesh, contour.points[0], contour.points[1], CS_COLOR_INHERIT_EDGE);
  else if (cosine < CURVED)
    g_array_append_val (contours, contour);
}

CsMesh *
cs_welded_mesh_outline (const CsWeldedMesh *welded)
{
  g_autofree guint *partners = cs_welded_mesh_pair_sides (welded);
  GArray *contours = g_array_new (FALSE, FALSE, sizeof (CsContour));
  CsMesh *mesh = cs_mesh_new_for_file (NULL);

  for (guint side = 0; side < 3 * welded->n_triangles; side += 3)
    cs_mesh_add_face (
      mesh, &(CsFace){ { cs_welded_mesh_get_point (welded, side), cs_welded_mesh_get_point (welded, side + 1),
                         cs_welded_mesh_get_point (welded, side + 2) },
                       CS_COLOR_INHERIT_FILL,
                       FALSE });
  for (guint side = 0; side < 3 * welded->n_triangles; side++) {
    if (partners[side] < side)
      add_line (mesh, contours, welded, side, partners[side]);
  }
  mesh->n_contours = contours->len;
  mesh->contours = (CsContour *) g_array_free (contours, FALSE);
  return mesh;
}

static void
append_points (GString *text, const CsVec3 *points, int count)
{
  for (int i = 0; i < count; i++)
    g_string_append (g_string_append_c (text, ' '), cs_decimal_triple (points[i], DECIMALS, " ").text);
}

GBytes *
cs_mesh_part_write (const CsMeshPart *part, const char *path)
{
  const CsMesh *mesh = part->mesh;
  g_autofree char *stem = cs_name_with_suffix (path, "");
  g_autofree char *name = g_strdelimit (cs_text_to_utf8 (cs_text_from_string (stem)), "\r\n", ' ');
  g_autofree char *description = g_strstrip (g_strdelimit (g_strdup (name), "_-!~=", ' '));
  GString *text = g_string_new (NULL);

  /* The first word keeps a name such as "file" or "step" from being taken for a command. */
  g_string_printf (text,
                   "0 Custom %s\r\n0 Name: %s.dat\r\n0 Author: Unknown\r\n0 !LDRAW_ORG "
                   "Unofficial_Part\r\n\r\n0 BFC CERTIFY CCW\r\n",
                   description, name);
  for (guint i = 0; i < mesh->n_faces; i++)
    append_points (g_string_append (text, "\r\n3 16"), mesh->faces[i].points, 3);
  for (guint i = 0; i < mesh->n_edges; i++)
    append_points (g_string_append (text, "\r\n2 24"), mesh->edges[i].points, 2);
  for (guint i = 0; i < mesh->n_contours; i++) {
    append_points (g_string_append (text, "\r\n5 24"), mesh->contours[i].points, 2);
    append_points (text, mesh->contours[i].controls, 2);
  }
  return g_string_free_to_bytes (g_string_append (text, "\r\n"));
}
