/* A part's symmetry: the mirrors and the quarter and half turns about its middle that leave it as it is. The
 * generator works on one sector of the part, and copies each box to the others. Lengths are in LDU. */
#pragma once

#include "collision/shapes/shape.h"
#include "collision/surface/shell.h"

/* As many as a cube has. */
#define CS_MAX_SYMMETRIES 48

typedef struct {
  CsVec3 centre;
  CsTransform maps[CS_MAX_SYMMETRIES]; /* A group, with the identity first. They are about @centre */
  guint len;
} CsSymmetry;

/* One of the CS_MAX_SYMMETRIES maps of a cube onto itself. The first is the identity. */
CsTransform cs_cube_map (guint index);

/* Only the identity. */
CsSymmetry cs_symmetry_none (void);

/* Those of @mesh, whose triangles are in @shell. How its faces are cut into triangles makes no difference. */
CsSymmetry cs_symmetry_find (const CsMesh *mesh, const CsShell *shell);

static inline CsVec3
cs_symmetry_map_point (const CsSymmetry *symmetry, guint index, CsVec3 point)
{
  return cs_vec3_add (cs_transform_vector (&symmetry->maps[index], cs_vec3_sub (point, symmetry->centre)),
                      symmetry->centre);
}

static inline gboolean
cs_symmetry_is_mirror (const CsSymmetry *symmetry, guint index)
{
  const CsTransform *map = &symmetry->maps[index];

  return map->axes[0].x + map->axes[1].y + map->axes[2].z == 1 && cs_transform_determinant (map) < 0;
}

CsBox cs_symmetry_map_box (const CsSymmetry *symmetry, guint index, const CsBox *box);

/* Whether @point is in the one sector that stands for all. */
gboolean cs_symmetry_is_in_sector (const CsSymmetry *symmetry, CsVec3 point);

/* Whether it has the turn by @degrees about the X, Y or Z @axis. */
gboolean cs_symmetry_turns_about (const CsSymmetry *symmetry, int axis, float degrees);

/* Joins @box with its image in each mirror that it reaches squarely, so that one box does for both. */
void cs_symmetry_join_across (const CsSymmetry *symmetry, CsBox *box);

/* Stores the distinct images of @box, itself first, and returns their number. @images may be NULL. */
guint cs_symmetry_list_images (const CsSymmetry *symmetry, const CsBox *box, CsBox images[CS_MAX_SYMMETRIES]);

/* Whether the two fill the same space to within @tolerance, however their axes are numbered. */
gboolean cs_boxes_coincide (const CsBox *a, const CsBox *b, float tolerance);
