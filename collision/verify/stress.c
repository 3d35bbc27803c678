/* A pin hole is a little narrower than a socket, and in a brick a little higher than a side stud. One stud
 * goes in, but several cannot be pulled out again by hand, and bend their part. */
#include "collision/verify/stress.h"

#include "collision/build/wedge.h"

typedef struct {
  CsJointSite first;
  gboolean is_told;
} StudsInHoles;

static void
add_finding (GPtrArray *findings, CsCause cause, guint part, guint other)
{
  CsFinding *finding = cs_finding_new (CS_CODE_STRESSED, part, other);

  finding->cause = cause;
  g_ptr_array_add (findings, finding);
}

/* @seen has a StudsInHoles for each actor that has had such a stud. Studs on different sides of a part go in
 * one at a time. */
static void
count_studs_in_holes (const CsModelBuild *build, const CsActorPair *pair, GHashTable *seen,
                      GPtrArray *findings)
{
  CsPlacedPair parts = cs_model_build_pair_up (build, pair->actors[0], pair->actors[1]);

  for (guint i = 0; i < pair->contact->n_joints; i++) {
    CsJointSite site = cs_placed_pair_get_joint (&parts, pair->contact, i);
    guint part = pair->actors[site.is_hole_in_first];
    StudsInHoles *known = g_hash_table_lookup (seen, GUINT_TO_POINTER (part));
    CsVec3 apart;

    if (site.kind != CS_CONNECTOR_STUD || site.hole != CS_CONNECTOR_PIN_HOLE)
      continue;
    if (known == NULL) {
      g_hash_table_insert (seen, GUINT_TO_POINTER (part),
                           g_memdup2 (&(StudsInHoles){ site, FALSE }, sizeof *known));
      continue;
    }
    apart = cs_vec3_sub (site.position, known->first.position);
    if (!known->is_told &&
        fabsf (cs_vec3_dot (site.axis, known->first.axis)) > build->rules->seat.min_alignment &&
        cs_vec3_length (cs_vec3_cross (apart, site.axis)) > CS_HALF_STUD) {
      known->is_told = TRUE;
      add_finding (findings, CS_CAUSE_STUDS_IN_HOLES, part, pair->actors[!site.is_hole_in_first]);
    }
  }
}

static int
find_wedged_side (const CsModelBuild *build, const CsActorPair *pair)
{
  return cs_is_wedged_in (cs_model_build_get_part (build, pair->actors[1]),
                          cs_model_build_get_part (build, pair->actors[0]), build->rules);
}

void
cs_find_stressed (const CsModelBuild *build, const gboolean *is_left_out, GPtrArray *findings)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);

    if (pair->judged.conflict != CS_CONFLICT_NONE || is_left_out[pair->actors[0]] ||
        is_left_out[pair->actors[1]])
      continue;
    if (pair->contact->has_stud_in_pin_hole)
      count_studs_in_holes (build, pair, seen, findings);
    if (pair->contact->wedged == CS_WEDGED_PLATE) {
      int side = find_wedged_side (build, pair);

      add_finding (findings, CS_CAUSE_WEDGED, pair->actors[side], pair->actors[1 - side]);
    }
  }
}
