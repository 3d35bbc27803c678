#include "collision/build/wedge.h"

#include "collision/query/tree-query.h"

/* In the space of the flat part, whose Y is across its thickness. */
typedef struct {
  const CsPartType *base;
  const CsTransform *placement; /* Of the base */
  CsAabb body;                  /* Of the flat part, without its studs */
  float play;
  gboolean is_pressed[2]; /* By a stud on its top, and on its underside */
} Clamp;

static gboolean
note_stud (guint item, gpointer user_data)
{
  Clamp *clamp = user_data;
  CsConnector stud = cs_connector_placed (clamp->base->connectors.items[item], clamp->placement);
  CsVec3 middle = cs_connector_point (&stud, stud.length / 2);
  const float faces[] = { clamp->body.min.y - stud.radius, clamp->body.max.y + stud.radius };

  if (stud.kind != CS_CONNECTOR_STUD ||
      fabsf (cs_connector_direction (&stud).y) * stud.length > clamp->play ||
      cs_aabb_protrusion (clamp->body, cs_aabb_around (cs_vec3_with (middle, 1, clamp->body.max.y),
                                                       cs_vec3_splat (0))) > clamp->play)
    return TRUE;
  for (int side = 0; side < 2; side++)
    clamp->is_pressed[side] |= fabsf (middle.y - faces[side]) <= clamp->play;
  return TRUE;
}

/* @to_flat and @to_base take each part's space to the other's. */
static CsWedged
find_wedged_in (const CsPartType *base, const CsPartType *flat, const CsTransform *to_flat,
                const CsTransform *to_base, float play)
{
  Clamp clamp = { base, to_flat, flat->bounds, .play = play };
  float above = flat->bounds.max.y - CS_PLATE_HEIGHT - flat->bounds.min.y;
  gboolean is_tile = fabsf (above) <= play;

  if (!is_tile && !(fabsf (above - CS_STUD_HEIGHT) <= play))
    return CS_WEDGED_NOTHING;
  clamp.body.min.y += above;
  cs_tree_query (&base->connector_tree,
                 cs_aabb_transform (cs_aabb_grow (clamp.body, CS_STUD_RADIUS + play), to_base), note_stud,
                 &clamp);
  if (!clamp.is_pressed[0] || !clamp.is_pressed[1])
    return CS_WEDGED_NOTHING;
  return is_tile ? CS_WEDGED_TILE : CS_WEDGED_PLATE;
}

CsWedged
cs_find_wedged (const CsPartType *fixed, const CsPartType *moving, const CsPlasticPair *pair,
                const CsRules *rules)
{
  CsWedged wedged = find_wedged_in (fixed, moving, &pair->inverse, &pair->placement, rules->same_place);

  return wedged != CS_WEDGED_NOTHING
           ? wedged
           : find_wedged_in (moving, fixed, &pair->placement, &pair->inverse, rules->same_place);
}

gboolean
cs_is_wedged_in (const CsPlacedPart *flat, const CsPlacedPart *base, const CsRules *rules)
{
  CsPlasticPair pair;

  return cs_pair_plastics (&pair, flat, base) &&
         find_wedged_in (base->type, flat->type, &pair.placement, &pair.inverse, rules->same_place) !=
           CS_WEDGED_NOTHING;
}
