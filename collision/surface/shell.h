/* A part's triangles, in a tree for the millions of ray and box queries that are asked of them. They need
 * not be watertight. */
#pragma once

#include "collision/query/tree.h"
#include "collision/shapes/mesh.h"

/* The triangles that are direct children of one tree node, as [corner][axis][lane]. */
typedef struct {
  float corners[3][3][CS_TREE_WIDTH];
  guint lanes; /* A bit for each lane that is a triangle */
} CsShellLeaves;

static inline CsVec3
cs_shell_leaves_get_corner (const CsShellLeaves *leaves, guint lane, int corner)
{
  return cs_vec3 (leaves->corners[corner][0][lane], leaves->corners[corner][1][lane],
                  leaves->corners[corner][2][lane]);
}

typedef struct {
  CsTree tree;
  CsShellLeaves *leaves; /* Parallel to the tree's nodes */
  CsAabb bounds;
} CsShell;

/* Triangles with no area are left out. */
CsShell cs_shell_new (const CsMesh *mesh);
void cs_shell_clear (CsShell *shell);

/* The greatest dot product of @direction with any of its corners; minus infinity if it has none. */
float cs_shell_measure_extent (const CsShell *shell, CsVec3 direction);

#define CS_SKY_RAYS 64

/* One of CS_SKY_RAYS directions that cover the sphere evenly. The first few alone cover it too, more
 * coarsely. */
CsVec3 cs_sky_direction (guint index);

/* The same directions as [group][axis][lane]. */
typedef struct {
  float groups[CS_SKY_RAYS / CS_TREE_WIDTH][3][CS_TREE_WIDTH];
} CsSky;

const CsSky *cs_sky (void);

/* A set of sky directions, with a bit for each. */
typedef guint64 CsSkyRays;

static inline CsSkyRays
cs_sky_first_rays (guint count)
{
  return G_MAXUINT64 >> (CS_SKY_RAYS - count);
}

static inline guint
cs_sky_rays_count (CsSkyRays rays)
{
  return (guint) __builtin_popcountll (rays);
}

/* Whether @point is outside the part: whether at least @n_needed rays from it, of those in the first @n_rays
 * sky directions, meet no triangle. A gap in the mesh lets few through, which is why this works where a flood
 * fill leaks. */
gboolean cs_shell_is_outside (const CsShell *shell, CsVec3 point, guint n_needed, guint n_rays);

/* Whether the first @count of @rays from @point all meet the back of a face. If the winding is right, it is
 * then in the plastic. That is far quicker to tell than that no ray escapes. */
gboolean cs_shell_is_behind_faces (const CsShell *shell, CsVec3 point, CsSkyRays rays, guint count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsShell, cs_shell_clear)
