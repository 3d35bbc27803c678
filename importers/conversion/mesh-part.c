#include "importers/conversion/mesh-part.h"

#include "collision/detect/detect.h"
#include "collision/math/decimal.h"
#include "importers/conversion/steps.h"
#include "importers/io/text.h"
#include "importers/mesh/3mf.h"
#include "importers/mesh/assimp.h"

#include <glib/gi18n-lib.h>

#define MM_PER_LDU 0.4f

/* The longest side of a part, in LDU: from 1 mm to 2 m. Anything else has the wrong unit. */
#define MIN_SIZE 2.5f
#define MAX_SIZE 5000.0f

#define MAX_TRIANGLES 250000u

/* Corners are rounded to one in this many of an LDU, as they are written. */
#define STEPS 1000

#define LEVEL_PLAY 0.3f

const char *const cs_mesh_unit_names[] = { "mm", "cm", "m", "in", "ldu", NULL };
const char *const cs_mesh_up_names[] = { "x", "y", "z", "-x", "-y", "-z", NULL };
const char *const cs_mesh_part_suffixes[] = { ".stl", ".3mf", ".obj", ".gltf", ".glb", NULL };

gboolean
cs_path_is_importable (const char *path)
{
  for (const char *const *suffix = cs_mesh_part_suffixes; *suffix != NULL; suffix++) {
    if (cs_name_has_suffix (path, *suffix))
      return TRUE;
  }
  return FALSE;
}

CsMeshReading
cs_mesh_reading_default (const char *path)
{
  return (CsMeshReading){ CS_UNIT_MM, cs_name_has_suffix (path, ".stl") || cs_name_has_suffix (path, ".3mf")
                                        ? CS_UP_Z
                                        : CS_UP_Y };
}

/* From the file's space to LDraw's, in which -Y is up. It never mirrors. */
static CsTransform
get_turn (CsMeshReading reading, float stated_unit)
{
  const float millimetres[CS_N_UNITS] = { stated_unit, 10, 1000, 25.4f, MM_PER_LDU };
  static const CsVec3 axes[CS_N_UPS][3] = {
    { { 0, -1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } }, { { 1, 0, 0 }, { 0, -1, 0 }, { 0, 0, -1 } },
    { { 1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } }, { { 0, 1, 0 }, { -1, 0, 0 }, { 0, 0, 1 } },
    { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },  { { 1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 } },
  };
  CsTransform turn = { 0 };

  for (int i = 0; i < 3; i++)
    turn.axes[i] = cs_vec3_scale (axes[reading.up][i], millimetres[reading.unit] / MM_PER_LDU);
  return turn;
}

static gboolean
check_size (const CsMesh *raw, const CsTransform *turn, GError **error)
{
  float size = 2 * cs_vec3_largest (cs_transform_extent (turn, cs_aabb_half (raw->bounds)));

  for (guint i = 0; i < 3 * raw->n_faces; i++) {
    if (!cs_vec3_is_finite (raw->faces[i / 3].points[i % 3])) {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("A corner of triangle %u is not a finite number"), i / 3 + 1);
      return FALSE;
    }
  }
  if (raw->n_faces == 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("It has no faces"));
  else if (!(size >= MIN_SIZE && size <= MAX_SIZE))
    g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
      _ ("In this unit it would be %g mm long. A part is from 1 mm to 2 m long, so choose another unit"),
      size * MM_PER_LDU);
  else
    return TRUE;
  return FALSE;
}

static gboolean
check_count (const CsWeldedMesh *welded, GError **error)
{
  if (welded->n_triangles == 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("It has no faces"));
  else if (welded->n_triangles > MAX_TRIANGLES)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("It cannot be reduced below %u triangles, and a part may have %u"), welded->n_triangles,
                 MAX_TRIANGLES);
  else
    return TRUE;
  return FALSE;
}

/* A connector's place is rounded, so @origin goes to the very height of any corners that are nearly level
 * with it. */
static CsVec3
level (const CsWeldedMesh *welded, CsVec3 origin)
{
  float nearest = LEVEL_PLAY;

  for (guint i = 0; i < welded->n_points; i++) {
    if (fabsf (welded->points[i].y - origin.y) < fabsf (nearest))
      nearest = welded->points[i].y - origin.y;
  }
  return cs_vec3_with (origin, 1, origin.y + (nearest < LEVEL_PLAY ? nearest : 0));
}

/* Moves @origin to zero, and finds what the mesh then has. */
static void
settle (CsMeshPart *part, CsWeldedMesh *welded, CsVec3 origin)
{
  g_autoptr (GArray) found = NULL;

  for (guint i = 0; i < welded->n_points; i++)
    welded->points[i] = cs_vec3_round (cs_vec3_sub (welded->points[i], origin), STEPS);
  g_clear_pointer (&part->mesh, cs_mesh_unref);
  g_clear_pointer (&part->connectors, cs_connector_set_unref);
  part->mesh = cs_welded_mesh_outline (welded);
  found = cs_detect_connectors (part->mesh);
  part->connectors = cs_connector_set_new_filled (found);
}

static gboolean
is_cancelled (const CsProgress *progress, GError **error)
{
  if (cs_progress_is_cancelled (progress))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("Importing was stopped"));
  return cs_progress_is_cancelled (progress);
}

static gboolean
convert (CsMeshPart *part, const char *path, CsMeshReading reading, const CsProgress *progress,
         GError **error)
{
  float stated_unit = 1;
  g_autoptr (CsMesh) raw = cs_name_has_suffix (path, ".3mf") ? cs_3mf_read (path, &stated_unit, error)
                                                             : cs_assimp_read_whole (path, error);
  g_auto (CsWeldedMesh) welded = { 0 };
  CsTransform turn = get_turn (reading, stated_unit);

  if (raw == NULL || !check_size (raw, &turn, error) || is_cancelled (progress, error))
    return FALSE;
  turn.origin = cs_vec3_neg (cs_transform_vector (&turn, cs_aabb_center (raw->bounds)));
  welded = cs_welded_mesh_new (raw, &turn);
  cs_welded_mesh_remove_repeats (&welded);
  part->n_read = raw->n_faces;
  part->error = cs_welded_mesh_reduce (&welded, progress);
  if (is_cancelled (progress, error) || !check_count (&welded, error))
    return FALSE;
  cs_welded_mesh_wind (&welded);
  settle (part, &welded, cs_vec3_splat (0));
  settle (
    part, &welded,
    level (&welded, cs_find_part_origin (part->mesh->bounds, cs_connector_set_get_all (part->connectors))));
  return TRUE;
}

CsMeshPart *
cs_mesh_part_new (const char *path, CsMeshReading reading, const CsProgress *progress, GError **error)
{
  g_autoptr (CsMeshPart) part = g_new0 (CsMeshPart, 1);
  g_autofree char *name = g_filename_display_basename (path);

  if (!cs_path_is_importable (path))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("Only STL, 3MF, OBJ and glTF can be imported"));
  else if (convert (part, path, reading, progress, error))
    return g_steal_pointer (&part);
  g_prefix_error (error, "%s: ", name);
  return NULL;
}

void
cs_mesh_part_free (CsMeshPart *part)
{
  g_clear_pointer (&part->mesh, cs_mesh_unref);
  g_clear_pointer (&part->connectors, cs_connector_set_unref);
  g_free (part);
}

char *
cs_mesh_part_describe (const CsMeshPart *part)
{
  CsVec3 size = cs_vec3_scale (cs_aabb_half (part->mesh->bounds), 2);
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("%s mm, or %s LDU. Triangles: %u."),
                   cs_decimal_triple (cs_vec3_scale (size, MM_PER_LDU), 1, " × ").text,
                   cs_decimal_triple (size, 1, " × ").text, part->mesh->n_faces);
  if (part->mesh->n_faces < part->n_read && part->error > 0)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("That is down from %u, within about %s mm."),
                            part->n_read, cs_decimal (MAX (part->error * MM_PER_LDU, 0.01f), 2).text);
  return g_string_free (text, FALSE);
}
