#include "collision/verify/contact.h"

#include "collision/base/hash.h"
#include "collision/plastic/clearance.h"
#include "collision/query/tree-query.h"

/* A joint that snaps or clamps may be this tight, in LDU, up to this far outside its radius. */
#define MAX_SNAP 1.9f
#define SNAP_REACH 2.5f
#define MAX_SNAPS 16

/* Parts at an odd angle to each other hang on a joint that turns, and were posed by eye. They have play if a
 * move of this many LDU parts them. It is 1 mm. */
#define MAX_PLAY 2.5f

/* An overlap that is thinner than this, in LDU, does not stop a part. */
#define SLIDING_PLAY 0.6f

/* An overlap is measured no further once it is this thick. */
#define THICK_ENOUGH 3.9f

/* Two placements of one part that differ by less than this, in LDU, are the same. */
#define SAME_PLACE 0.6f

static CsAabb
bounds_of_connector (const CsConnector *connector)
{
  CsVec3 start = connector->frame.origin;

  return cs_aabb_add_point ((CsAabb){ start, start }, cs_connector_point (connector, connector->length));
}

static guint64
hash_shape (const CsMesh *mesh, CsConnectors connectors)
{
  guint64 hash = cs_hash_bytes (0, (const char *) connectors.items, connectors.len * sizeof (CsConnector));

  for (guint i = 0; i < mesh->n_faces; i++)
    hash = cs_hash_bytes (hash + (mesh->faces[i].two_sided != FALSE), (const char *) mesh->faces[i].points,
                          sizeof mesh->faces[i].points);
  return hash;
}

CsPartType
cs_part_type_new (const CsActor *actor)
{
  CsPartType shape = { cs_plastic_new (actor->mesh),
                       .connectors = cs_connector_set_get_all (actor->connectors) };
  g_autofree CsAabb *bounds = g_new (CsAabb, shape.connectors.len);

  for (guint i = 0; i < shape.connectors.len; i++)
    bounds[i] = bounds_of_connector (&shape.connectors.items[i]);
  shape.connector_tree = cs_tree_build (bounds, shape.connectors.len);
  shape.hash = hash_shape (actor->mesh, shape.connectors);
  return shape;
}

void
cs_part_type_clear (CsPartType *shape)
{
  cs_plastic_clear (&shape->plastic);
  cs_tree_clear (&shape->connector_tree);
}

typedef struct Matching Matching;

/* A walk through the pairs of connectors that are within @reach of each other, in the fixed part's space. */
struct Matching {
  const CsPartType *fixed;
  const CsPartType *moving;
  const CsPlasticPair *pair;
  float reach;
  void (*visit) (Matching *matching, const CsConnector *fixed, CsMatch match, CsVec3 move);
  CsConnector placed; /* The moving connector whose turn it is */

  CsPartContact contact;
  CsConnector snaps[MAX_SNAPS];
  guint n_snaps;
  CsVec3 thickest;    /* Where the contact's thickness was measured */
  gboolean has_stud;  /* A stud is in a socket, or nearly */
  gboolean has_hinge; /* They are joined by a hinge, a ball or the like */
  GArray *moves;
};

static gboolean
match_fixed (guint item, gpointer user_data)
{
  Matching *matching = user_data;
  const CsConnector *fixed = &matching->fixed->connectors.items[item];
  CsVec3 move = { 0 };
  CsMatch match = cs_match_connectors (fixed, &matching->placed, &move);

  if (match != CS_MATCH_NONE && cs_vec3_length (move) <= matching->reach)
    matching->visit (matching, fixed, match, move);
  return TRUE;
}

static gboolean
match_moving (guint item, gpointer user_data)
{
  Matching *matching = user_data;
  CsAabb bounds;

  matching->placed =
    cs_connector_placed (matching->moving->connectors.items[item], &matching->pair->placement);
  bounds = cs_aabb_grow (bounds_of_connector (&matching->placed), matching->reach);
  return !cs_aabb_is_finite (bounds) ||
         cs_tree_query (&matching->fixed->connector_tree, bounds, match_fixed, matching);
}

static void
match_all (Matching *matching)
{
  CsAabb region =
    cs_aabb_transform (cs_aabb_grow (cs_tree_bounds (&matching->fixed->connector_tree), matching->reach),
                       &matching->pair->inverse);

  if (cs_aabb_is_finite (region))
    cs_tree_query (&matching->moving->connector_tree, region, match_moving, matching);
}

static void
note_match (Matching *matching, const CsConnector *fixed, CsMatch match, CsVec3 move)
{
  const CsConnector *moving = &matching->placed;
  CsPartContact *contact = &matching->contact;
  CsConnectorKind kind = cs_joint_kind (fixed, moving);

  matching->has_stud |= kind == CS_CONNECTOR_STUD;
  if (match == CS_MATCH_WRONG) {
    contact->has_wrong_connector = TRUE;
    contact->rod = kind;
    contact->hole = cs_connector_is_female (fixed) ? fixed->kind : moving->kind;
  } else if (cs_vec3_length (move) > CS_JOINT_PLAY) {
    contact->nearly_joins = TRUE;
  } else {
    /* The tip of a pin may pass for a stud, so the later kinds say more. */
    contact->joint = contact->is_joined ? MAX (contact->joint, kind) : kind;
    contact->is_joined = TRUE;
    matching->has_hinge |= cs_connector_is_keyed (fixed);
    if (kind != CS_CONNECTOR_STUD && kind != CS_CONNECTOR_POST && matching->n_snaps < MAX_SNAPS)
      matching->snaps[matching->n_snaps++] = cs_connector_is_female (fixed) ? *fixed : *moving;
  }
}

static gboolean
is_at_snap (const Matching *matching, CsVec3 point)
{
  for (guint i = 0; i < matching->n_snaps; i++) {
    const CsConnector *snap = &matching->snaps[i];

    if (cs_connector_distance (snap, point) <
        (cs_connector_is_keyed (snap) ? 2 : 1) * (snap->radius + SNAP_REACH))
      return TRUE;
  }
  return FALSE;
}

static float
note_penetration (const CsPenetration *penetration, const CsCrossing *crossing, gpointer user_data)
{
  Matching *matching = user_data;
  CsPartContact *contact = &matching->contact;

  if (penetration->thickness < MAX_SNAP && is_at_snap (matching, penetration->point)) {
    contact->snap_thickness = fmaxf (contact->snap_thickness, penetration->thickness);
  } else {
    contact->thickness = penetration->thickness;
    matching->thickest = penetration->point;
  }
  return contact->thickness < THICK_ENOUGH ? fmaxf (contact->thickness + 0.01f, CS_ROUNDING) : INFINITY;
}

/* Whether the two take up the same space, as far as their bounds and their centres tell. A brick that is
 * turned half round does. */
static gboolean
coincide (const CsPlasticPair *pair)
{
  CsAabb fixed = pair->fixed->shell.bounds,
         moving = cs_aabb_transform (pair->moving->shell.bounds, &pair->placement);

  return cs_aabb_protrusion (fixed, moving) < SAME_PLACE && cs_aabb_protrusion (moving, fixed) < SAME_PLACE &&
         cs_vec3_distance (pair->fixed->centre, cs_transform_point (&pair->placement, pair->moving->centre)) <
           SAME_PLACE;
}

static gboolean
is_at_odd_angle (const CsPlasticPair *pair)
{
  for (int axis = 0; axis < 3; axis++) {
    if (cs_vec3_largest (cs_vec3_abs (cs_vec3_normalize (pair->placement.axes[axis]))) < 0.9995f)
      return TRUE;
  }
  return FALSE;
}

static void
excuse_overlap (Matching *matching)
{
  CsPartContact *contact = &matching->contact;

  if (contact->thickness <= CS_SHALLOW &&
      (matching->has_hinge || (!contact->is_joined && !contact->nearly_joins &&
                               cs_plastics_interlock (matching->pair, contact->thickness + CS_ROUNDING)))) {
    contact->snap_thickness = contact->thickness;
    contact->thickness = 0;
  } else if (!contact->nearly_joins && is_at_odd_angle (matching->pair)) {
    /* An axle that is only turned a little in its hole would turn what is on it. */
    contact->has_play = (contact->is_joined && contact->joint == CS_CONNECTOR_AXLE &&
                         contact->thickness <= CS_SHALLOW && is_at_snap (matching, matching->thickest)) ||
                        cs_vec3_length (cs_find_parting_move (matching->pair, CS_ROUNDING, cs_vec3_splat (0),
                                                              MAX_PLAY)) <= MAX_PLAY;
  }
}

CsPartContact
cs_find_contact (const CsPlacedPart *fixed, const CsPlacedPart *moving)
{
  CsPlasticPair pair;
  Matching matching;

  if (!cs_pair_plastics (&pair, fixed, moving))
    return (CsPartContact){ 0 };
  matching = (Matching){ fixed->shape, moving->shape, &pair, CS_NEARLY, .visit = note_match };
  match_all (&matching);

  /* A rod that is in its own hole, and also reaches into another, is only pushed in too far. */
  matching.contact.has_wrong_connector &=
    !matching.contact.is_joined || matching.contact.joint == CS_CONNECTOR_STUD;
  cs_foreach_penetration (&pair, CS_ROUNDING, note_penetration, &matching);
  matching.contact.is_duplicate = fixed->shape->hash == moving->shape->hash && coincide (&pair) &&
                                  (matching.contact.thickness > CS_FORGIVEN ||
                                   cs_transform_is_near (&fixed->transform, &moving->transform));
  if (matching.contact.thickness > CS_FORGIVEN && !matching.contact.is_duplicate &&
      !matching.contact.has_wrong_connector && !matching.has_stud)
    excuse_overlap (&matching);
  return matching.contact;
}

CsTouch
cs_find_touch (const CsPlacedPart *fixed, const CsPlacedPart *moving, const CsPartContact *contact)
{
  CsPlasticPair pair;

  if (contact->snap_thickness > 0)
    return CS_TOUCH_INTERLOCK;
  if (!cs_pair_plastics (&pair, fixed, moving) ||
      (contact->thickness == 0 && !cs_crossing_search ()->touch (&pair, CS_CONTACT_GAP)))
    return CS_TOUCH_NONE;
  return contact->thickness <= CS_FORGIVEN && !contact->nearly_joins &&
             cs_plastics_interlock (&pair, SLIDING_PLAY)
           ? CS_TOUCH_INTERLOCK
           : CS_TOUCH_LOOSE;
}

static void
add_move (Matching *matching, const CsConnector *fixed, CsMatch match, CsVec3 move)
{
  if (match == CS_MATCH_FITS)
    g_array_append_val (matching->moves, move);
}

void
cs_list_seating_moves (const CsPlacedPart *fixed, const CsPlacedPart *moving, float reach, GArray *moves)
{
  guint first = moves->len;
  CsPlasticPair pair;

  if (cs_pair_plastics (&pair, fixed, moving))
    match_all (&(Matching){ fixed->shape, moving->shape, &pair, reach, add_move, .moves = moves });
  for (guint i = first; i < moves->len; i++)
    g_array_index (moves, CsVec3, i) =
      cs_transform_vector (&fixed->transform, g_array_index (moves, CsVec3, i));
}
