#include "collision/build/matching.h"

#include "collision/query/tree-query.h"

typedef struct {
  const CsPartType *fixed;
  const CsPartType *moving;
  const CsPlasticPair *pair;
  CsReach reach;
  const CsSeatRules *rules;
  CsMatchFunc func;
  gpointer user_data;

  guint index; /* Of the moving connector whose turn it is */
  CsConnector placed;
} Walk;

static gboolean
match_fixed (guint item, gpointer user_data)
{
  const Walk *walk = user_data;
  CsConnectorMatch found = { { { item, walk->index } },
                             &walk->fixed->connectors.items[item],
                             .moving = &walk->placed };

  found.match = cs_match_connectors (found.fixed, found.moving, walk->rules, &found.move);
  if (found.match != CS_MATCH_NONE && cs_reach_has (walk->reach, found.move))
    walk->func (&found, walk->user_data);
  return TRUE;
}

static gboolean
match_moving (guint item, gpointer user_data)
{
  Walk *walk = user_data;
  CsAabb bounds;

  walk->index = item;
  walk->placed = cs_connector_placed (walk->moving->connectors.items[item], &walk->pair->placement);
  bounds = cs_reach_sweep (walk->reach, cs_connector_bounds (&walk->placed));
  return !cs_aabb_is_finite (bounds) ||
         cs_tree_query (&walk->fixed->connector_tree, bounds, match_fixed, walk);
}

void
cs_foreach_match (const CsPartType *fixed, const CsPartType *moving, const CsPlasticPair *pair, CsReach reach,
                  const CsSeatRules *rules, CsMatchFunc func, gpointer user_data)
{
  CsReach back = { reach.radius, cs_vec3_neg (reach.along) };
  CsAabb region = cs_aabb_transform (cs_reach_sweep (back, fixed->connector_bounds), &pair->inverse);

  if (cs_aabb_is_finite (region))
    cs_tree_query (&moving->connector_tree, region, match_moving,
                   &(Walk){ fixed, moving, pair, reach, rules, func, .user_data = user_data });
}
