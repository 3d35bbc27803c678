/* What is left of a large structure are its necks: the places where few studs hold much. */
#include "collision/statics/cholesky.h"
#include "collision/statics/structure.h"
#include "collision/verify/partition.h"

/* The budget of one structure: its bodies, and the products of blocks in one factoring. */
#define MAX_BODIES 4000u
#define MAX_WORK 150000u

/* A round merges at most one body in this many. */
#define ROUND 5

/* The arm of a body's weight is taken to be this, and its distance from the seam. */
#define LEAST_ARM 20.0f

typedef struct {
  guint bodies[2]; /* The lower first */
  float firmness;
} Link;

void
cs_structure_clear (CsStructure *structure)
{
  g_clear_pointer (&structure->bodies, g_array_unref);
  g_clear_pointer (&structure->seams, g_array_unref);
}

static int
compare_bodies (gconstpointer a, gconstpointer b)
{
  const Link *first = a, *second = b;

  return first->bodies[0] != second->bodies[0] ? cs_compare_indices (first->bodies, second->bodies)
                                               : cs_compare_indices (first->bodies + 1, second->bodies + 1);
}

static int
compare_firmness (gconstpointer a, gconstpointer b)
{
  return (((const Link *) a)->firmness < ((const Link *) b)->firmness) -
         (((const Link *) a)->firmness > ((const Link *) b)->firmness);
}

/* The pairs of bodies that studs join, by what those hold over what the lighter would ask of them; the
 * firmest first. */
static GArray *
list_links (const CsStructure *structure)
{
  GArray *links = g_array_new (FALSE, FALSE, sizeof (Link));
  guint n_kept = 0;

  for (guint i = 0; i < structure->seams->len; i++) {
    const CsSeam *seam = &g_array_index (structure->seams, CsSeam, i);
    Link link = { { MIN (seam->bodies[0], seam->bodies[1]), MAX (seam->bodies[0], seam->bodies[1]) }, 0 };

    for (int side = 0; side < 2 && link.bodies[1] != CS_NO_INDEX; side++) {
      CsMass mass = g_array_index (structure->bodies, CsMass, link.bodies[side]);

      link.firmness = fmaxf (link.firmness,
                             (float) seam->n_studs /
                               (mass.grams * (LEAST_ARM + cs_vec3_distance (mass.centre, seam->corners[0]))));
    }
    if (link.bodies[1] != CS_NO_INDEX)
      g_array_append_val (links, link);
  }
  g_array_sort (links, compare_bodies);
  for (guint i = 0; i < links->len; i++) {
    if (n_kept > 0 &&
        compare_bodies (&g_array_index (links, Link, i), &g_array_index (links, Link, n_kept - 1)) == 0)
      g_array_index (links, Link, n_kept - 1).firmness += g_array_index (links, Link, i).firmness;
    else
      g_array_index (links, Link, n_kept++) = g_array_index (links, Link, i);
  }
  g_array_sort (g_array_set_size (links, n_kept), compare_firmness);
  return links;
}

/* Makes one body of each of @sets, and drops the seams within it. */
static void
merge (CsStructure *structure, CsPartition *sets, guint *merged, guint n_merged)
{
  g_autofree guint *indices = g_new0 (guint, sets->len);
  CsMass *bodies = (CsMass *) structure->bodies->data;
  guint n_bodies = 0, n_seams = 0;

  for (guint i = 0; i < sets->len; i++) {
    guint first = cs_partition_find (sets, i);

    indices[i] = first == i ? n_bodies++ : indices[first];
    bodies[indices[i]] = first == i ? bodies[i] : cs_mass_add (bodies[indices[i]], bodies[i]);
  }
  for (guint i = 0; i < structure->seams->len; i++) {
    CsSeam seam = g_array_index (structure->seams, CsSeam, i);

    for (int side = 0; side < 2; side++)
      seam.bodies[side] = seam.bodies[side] != CS_NO_INDEX ? indices[seam.bodies[side]] : CS_NO_INDEX;
    if (seam.bodies[0] != seam.bodies[1])
      g_array_index (structure->seams, CsSeam, n_seams++) = seam;
  }
  for (guint i = 0; i < n_merged; i++)
    merged[i] = indices[merged[i]];
  g_array_set_size (structure->bodies, n_bodies);
  g_array_set_size (structure->seams, n_seams);
}

CsCholesky *
cs_structure_plan (CsStructure *structure, guint *merged)
{
  const guint n_merged = structure->bodies->len;

  for (guint i = 0; i < n_merged; i++)
    merged[i] = i;
  for (;;) {
    const guint n_bodies = structure->bodies->len;
    g_autoptr (GArray) links = list_links (structure);
    g_autofree guint *pairs = g_new0 (guint, 2 * (gsize) links->len + 1);
    g_autofree gboolean *is_taken = g_new0 (gboolean, n_bodies + 1);
    g_auto (CsPartition) sets = cs_partition_new (n_bodies);
    CsCholesky *system;

    for (guint i = 0; i < 2 * links->len; i++)
      pairs[i] = g_array_index (links, Link, i / 2).bodies[i % 2];
    system = n_bodies <= MAX_BODIES ? cs_cholesky_new (n_bodies, pairs, links->len, MAX_WORK) : NULL;
    if (system != NULL || links->len == 0)
      return system;
    for (gsize i = 0, n_done = 0; i < links->len && n_done <= n_bodies / ROUND; i++) {
      guint a = pairs[2 * i], b = pairs[2 * i + 1];

      if (is_taken[g_array_index (structure->bodies, CsMass, a).grams <
                       g_array_index (structure->bodies, CsMass, b).grams
                     ? a
                     : b])
        continue;
      cs_partition_merge (&sets, a, b);
      is_taken[a] = is_taken[b] = TRUE;
      n_done++;
    }
    merge (structure, &sets, merged, n_merged);
  }
}
