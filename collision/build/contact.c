#include "collision/build/contact.h"

#include "collision/build/matching.h"
#include "collision/build/wedge.h"
#include "collision/plastic/clearance.h"

#define MAX_SNAPS 16

/* A contact while it is worked out, in the fixed part's space. */
typedef struct {
  const CsRules *rules;
  CsPlasticPair pair;
  CsPartContact *contact;
  GArray *joints; /* CsConnectorPair */

  CsConnector snaps[MAX_SNAPS];
  guint n_snaps;
  CsVec3 thickest;    /* Where the overlap's thickness was measured */
  gboolean has_stud;  /* A stud is in a socket, or nearly */
  gboolean has_hinge; /* They are joined by a hinge, a ball or the like */

  /* How far its studs, pins and axles are from their seats at worst: in all, along their axes, and for a pin
   * from home. */
  float offset;
  float offset_along;
  float way_home;
} Survey;

/* Bars are left out: a clip opens, and a hand holds at any angle. */
static void
note_offset (Survey *survey, const CsConnectorMatch *found, const CsConnector *female, CsConnectorKind kind)
{
  CsVec3 axis = cs_connector_direction (found->fixed);
  float distance = cs_vec3_length (found->move);
  float lever = fmaxf (female->radius, cs_connectors_measure_grip (found->fixed, found->moving) / 2);
  float tilt = lever * cs_vec3_length (cs_vec3_cross (axis, cs_connector_direction (found->moving)));

  if (distance > survey->rules->nudge || (kind > CS_CONNECTOR_PIN && kind != CS_CONNECTOR_AXLE))
    return;
  survey->offset = fmaxf (survey->offset, fmaxf (distance, tilt));
  survey->offset_along = fmaxf (survey->offset_along, fmaxf (fabsf (cs_vec3_dot (found->move, axis)), tilt));
  survey->way_home =
    fmaxf (survey->way_home, cs_vec3_length (cs_connectors_find_way_home (found->fixed, found->moving)));
}

static void
note_match (const CsConnectorMatch *found, gpointer user_data)
{
  Survey *survey = user_data;
  CsPartContact *contact = survey->contact;
  const CsConnector *female = cs_connector_is_female (found->fixed) ? found->fixed : found->moving;
  CsConnectorKind kind = cs_joint_kind (found->fixed, found->moving);

  survey->has_stud |= kind == CS_CONNECTOR_STUD;
  if (found->match == CS_MATCH_FITS)
    note_offset (survey, found, female, kind);
  if (found->match == CS_MATCH_WRONG) {
    contact->has_wrong_connector = TRUE;
    contact->rod = kind;
    contact->hole = female->kind;
  } else if (cs_vec3_length (found->move) > survey->rules->seat.play) {
    contact->nearly_joins = TRUE;
  } else {
    /* The tip of a pin may pass for a stud, so the later kinds say more. */
    contact->joint = MAX (contact->joint, kind);
    contact->n_joints = g_array_append_val (survey->joints, found->indices)->len;
    contact->has_stud_in_pin_hole |= kind == CS_CONNECTOR_STUD && female->kind == CS_CONNECTOR_PIN_HOLE;
    survey->has_hinge |= cs_connector_is_keyed (found->fixed);
    if (kind != CS_CONNECTOR_STUD && kind != CS_CONNECTOR_POST && survey->n_snaps < MAX_SNAPS)
      survey->snaps[survey->n_snaps++] = *female;
  }
}

static gboolean
is_at_snap (const Survey *survey, CsVec3 point)
{
  for (guint i = 0; i < survey->n_snaps; i++) {
    const CsConnector *snap = &survey->snaps[i];

    if (cs_connector_distance (snap, point) <
        (cs_connector_is_keyed (snap) ? 2 : 1) * (snap->radius + survey->rules->snap_reach))
      return TRUE;
  }
  return FALSE;
}

static float
note_penetration (const CsPenetration *penetration, const CsCrossing *crossing, gpointer user_data)
{
  Survey *survey = user_data;
  const CsRules *rules = survey->rules;
  CsPartOverlap *overlap = &survey->contact->overlap, *flex = &survey->contact->flex;

  if (penetration->thickness < rules->max_snap && is_at_snap (survey, penetration->point)) {
    *flex = (CsPartOverlap){ fmaxf (flex->thickness, penetration->thickness), CS_EXCUSE_SNAP };
  } else {
    overlap->thickness = penetration->thickness;
    survey->thickest = penetration->point;
  }
  return overlap->thickness < rules->thick_enough ? fmaxf (overlap->thickness + 0.01f, rules->rounding)
                                                  : INFINITY;
}

/* Whether the two take up the same space, as far as their bounds and their centres tell. A brick that is
 * turned half round does. */
static gboolean
coincide (const CsPlasticPair *pair, float play)
{
  CsAabb fixed = pair->fixed->shell.bounds,
         moving = cs_aabb_transform (pair->moving->shell.bounds, &pair->placement);

  return cs_aabb_protrusion (fixed, moving) < play && cs_aabb_protrusion (moving, fixed) < play &&
         cs_vec3_distance (pair->fixed->centre, cs_transform_point (&pair->placement, pair->moving->centre)) <
           play;
}

static gboolean
is_at_angle (const Survey *survey)
{
  for (int axis = 0; axis < 3; axis++) {
    if (cs_vec3_largest (cs_vec3_abs (cs_vec3_normalize (survey->pair.placement.axes[axis]))) <
        survey->rules->square)
      return TRUE;
  }
  return FALSE;
}

static CsExcuse
find_excuse (const Survey *survey)
{
  const CsRules *rules = survey->rules;
  const CsPartContact *contact = survey->contact;
  float thickness = contact->overlap.thickness;
  gboolean may_grasp = thickness <= rules->max_grasp;

  if (thickness <= rules->forgiven)
    return thickness > 0 ? CS_EXCUSE_THIN : CS_EXCUSE_NONE;
  if (contact->is_duplicate || contact->has_wrong_connector || survey->has_stud)
    return CS_EXCUSE_NONE;
  if (may_grasp && survey->has_hinge)
    return CS_EXCUSE_HINGE;
  if (contact->nearly_joins)
    return CS_EXCUSE_NONE;
  if (may_grasp && contact->n_joints == 0 &&
      cs_plastics_interlock (&survey->pair, rules->wiggle, thickness + rules->rounding))
    return CS_EXCUSE_INTERLOCK;
  if (!contact->is_at_angle)
    return CS_EXCUSE_NONE;
  if (thickness <= rules->shallow && contact->joint == CS_CONNECTOR_AXLE &&
      is_at_snap (survey, survey->thickest))
    return CS_EXCUSE_AXLE;
  return cs_vec3_length (cs_find_parting_move (&survey->pair, rules->rounding, cs_vec3_splat (0),
                                               rules->max_play)) <= rules->max_play
           ? CS_EXCUSE_POSE
           : CS_EXCUSE_NONE;
}

static void
survey_contact (Survey *survey, const CsPlacedPart *fixed, const CsPlacedPart *moving)
{
  const CsRules *rules = survey->rules;
  CsPartContact *contact = survey->contact;

  cs_foreach_match (fixed->type, moving->type, &survey->pair, (CsReach){ .radius = rules->nearly },
                    &rules->seat, note_match, survey);

  /* A rod that is in its own hole, and also reaches into another, is only pushed in too far. */
  contact->has_wrong_connector &= contact->joint == CS_CONNECTOR_STUD;
  cs_foreach_penetration (&survey->pair, rules->rounding, note_penetration, survey);
  contact->is_duplicate = fixed->type->hash == moving->type->hash &&
                          coincide (&survey->pair, rules->same_place) &&
                          (contact->overlap.thickness > rules->forgiven ||
                           cs_transform_is_near (&fixed->transform, &moving->transform));
  contact->is_at_angle = is_at_angle (survey);
  contact->overlap.excuse = find_excuse (survey);

  /* Off to one side with no overlap, a stud is only in a socket that is wider than it. */
  contact->offset =
    contact->overlap.thickness + contact->flex.thickness > 0 ? survey->offset : survey->offset_along;
  contact->has_pin_out = survey->way_home > contact->offset;
  contact->offset = fmaxf (contact->offset, survey->way_home);
  if (contact->n_joints == 0 && contact->overlap.thickness <= rules->forgiven)
    contact->wedged = cs_find_wedged (fixed->type, moving->type, &survey->pair, rules);
  if (contact->overlap.excuse == CS_EXCUSE_HINGE || contact->overlap.excuse == CS_EXCUSE_INTERLOCK) {
    contact->flex = contact->overlap;
    contact->overlap = (CsPartOverlap){ 0 };
  }
}

GByteArray *
cs_find_contact (const CsPlacedPart *fixed, const CsPlacedPart *moving, const CsRules *rules)
{
  g_autoptr (GArray) joints = g_array_new (FALSE, FALSE, sizeof (CsConnectorPair));
  CsPartContact contact = { .joint = CS_CONNECTOR_STUD };
  Survey survey = { rules, .contact = &contact, .joints = joints };
  GByteArray *bytes = g_byte_array_new ();

  if (cs_pair_plastics (&survey.pair, fixed, moving))
    survey_contact (&survey, fixed, moving);
  g_byte_array_append (bytes, (const guint8 *) &contact, sizeof contact);
  return g_byte_array_append (bytes, (const guint8 *) joints->data,
                              joints->len * (guint) sizeof (CsConnectorPair));
}

CsTouch
cs_find_touch (const CsPlacedPart *fixed, const CsPlacedPart *moving, const CsPartContact *contact,
               const CsRules *rules)
{
  CsPlasticPair pair;

  if (contact->flex.thickness > 0 || contact->wedged != CS_WEDGED_NOTHING)
    return CS_TOUCH_INTERLOCK;
  if (!cs_pair_plastics (&pair, fixed, moving) ||
      (contact->overlap.thickness == 0 && !cs_crossing_search ()->touch (&pair, rules->contact_gap)))
    return CS_TOUCH_NONE;
  return contact->overlap.thickness <= rules->forgiven && !contact->nearly_joins &&
             cs_plastics_interlock (&pair, rules->wiggle, contact->overlap.thickness + rules->sliding_play)
           ? CS_TOUCH_INTERLOCK
           : CS_TOUCH_LOOSE;
}

typedef struct {
  CsReach reach;
  GArray *moves;
} Seatings;

static void
add_move (const CsConnectorMatch *found, gpointer user_data)
{
  const Seatings *seatings = user_data;
  CsVec3 move = cs_vec3_add (found->move, cs_connectors_find_way_home (found->fixed, found->moving));

  if (found->match == CS_MATCH_FITS && cs_reach_has (seatings->reach, move))
    g_array_append_val (seatings->moves, move);
}

void
cs_list_seating_moves (const CsPlacedPart *fixed, const CsPlacedPart *moving, CsReach reach,
                       const CsRules *rules, GArray *moves)
{
  guint first = moves->len;
  CsPlasticPair pair;

  reach.along = cs_transform_transposed (&fixed->transform, reach.along);
  if (cs_pair_plastics (&pair, fixed, moving))
    cs_foreach_match (fixed->type, moving->type, &pair, reach, &rules->seat, add_move,
                      &(Seatings){ reach, moves });
  for (guint i = first; i < moves->len; i++)
    g_array_index (moves, CsVec3, i) =
      cs_transform_vector (&fixed->transform, g_array_index (moves, CsVec3, i));
}
