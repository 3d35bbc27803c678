#include "src/document/probe-joins.h"

/* In LDU. It is less than half the way between two studs, so a part can still be put between them. */
#define SNAP_REACH 5.0f

static CsConnectors
connectors_of (const CsScene *probe, guint actor)
{
  return cs_connector_set_get_all (cs_scene_get_actor (probe, actor)->connectors);
}

static CsProbeJoin
take_join (const CsScene *probe, guint mover, const CsJoin *join, CsTransform *place)
{
  *place = cs_transform_compose (&cs_scene_get_actor (probe, 1 - mover)->transform, &join->placement);
  return (
    CsProbeJoin){ .is_joined = TRUE,
                  .connectors = { cs_scene_get_actor (probe, mover)->connectors->items[join->moving],
                                  cs_scene_get_actor (probe, 1 - mover)->connectors->items[join->fixed] } };
}

CsProbeJoin
cs_probe_scene_snap (const CsScene *probe, guint mover, CsTransform *place)
{
  CsTransform relative;
  CsJoin join;

  if (!cs_transform_invert (&cs_scene_get_actor (probe, 1 - mover)->transform, &relative))
    return (CsProbeJoin){ 0 };
  relative = cs_transform_compose (&relative, place);
  return cs_find_near_join (connectors_of (probe, 1 - mover), connectors_of (probe, mover), &relative,
                            SNAP_REACH, &join)
           ? take_join (probe, mover, &join, place)
           : (CsProbeJoin){ 0 };
}

CsProbeJoin
cs_probe_scene_step_join (const CsScene *probe, guint mover, guint way, int steps, CsTransform *place)
{
  g_autoptr (GArray) joins = cs_list_joins (connectors_of (probe, 1 - mover), connectors_of (probe, mover));
  int count = (int) joins->len, next = way > 0 || steps > 0 ? (int) way - 1 + steps : steps;
  CsProbeJoin result;

  if (count == 0)
    return (CsProbeJoin){ 0 };
  next = (next % count + count) % count;
  result = take_join (probe, mover, &g_array_index (joins, CsJoin, next), place);
  result.way = (guint) next + 1;
  result.n_ways = joins->len;
  return result;
}
