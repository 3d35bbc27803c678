#include "collision/health/connector-health.h"

#include "collision/math/decimal.h"
#include "collision/query/tree-query.h"

#include <glib/gi18n-lib.h>

/* The faults of one kind, which are reported together. */
typedef struct {
  guint count;
  guint first;  /* The index of the first connector or shape at fault */
  CsVec3 place; /* Of the first connector */
} Faults;

static void
add_fault (Faults *faults, guint index, const CsConnector *connector)
{
  if (faults->count++ == 0)
    *faults = (Faults){ 1, index, connector->frame.origin };
}

static CsDecimalTriple
place_of (const Faults *faults)
{
  return cs_decimal_triple (faults->place, 1, ", ");
}

/* Whether some corners of the triangles lie all round the side of @stud. One that is drawn without a
 * primitive has them, as has the tip of a pin or a neck. */
static gboolean
has_rim (const CsMesh *mesh, const CsConnector *stud)
{
  CsVec3 middle = cs_connector_point (stud, CS_STUD_HEIGHT / 2);
  CsTransform frame = cs_frame_along (cs_connector_direction (stud));
  guint quadrants = 0;

  for (guint i = 0; i < mesh->n_faces && quadrants != 0xf; i++) {
    for (int corner = 0; corner < 3; corner++) {
      CsVec3 offset = cs_vec3_sub (mesh->faces[i].points[corner], middle), local;

      if (cs_vec3_dot (offset, offset) > 8 * 8)
        continue;
      local = cs_transform_transposed (&frame, offset);
      if (fabsf (local.y) < CS_STUD_HEIGHT / 2 + 0.6f &&
          fabsf (hypotf (local.x, local.z) - CS_STUD_RADIUS) < 0.7f)
        quadrants |= 1u << ((local.x < 0) + 2 * (local.z < 0));
    }
  }
  return quadrants == 0xf;
}

static void
check_studs (const CsActor *actor, CsDiagnostics *found)
{
  const CsConnectorSet *set = actor->connectors;
  CsConnectors drawn = cs_mesh_get_studs (actor->mesh), listed = cs_connector_set_get_all (set);
  g_autoptr (GArray) unmatched = cs_list_unmatched_studs (listed, drawn);
  g_autoptr (GArray) lacking = cs_list_unmatched_studs (drawn, listed);
  Faults stray = { 0 }, missing = { 0 };
  CsDiagnostic *diagnostic;

  for (guint i = 0; i < unmatched->len && i < CS_MAX_REPEATS; i++) {
    guint index = g_array_index (unmatched, guint, i);

    if (!has_rim (actor->mesh, &set->items[index]))
      add_fault (&stray, index, &set->items[index]);
  }
  if (stray.count == CS_MAX_REPEATS)
    stray.count = unmatched->len;
  if (stray.count > 0) {
    diagnostic = cs_diagnostics_add (
      found, CS_CODE_STUD_STRAY, set->base.file, 0,
      g_dngettext (GETTEXT_PACKAGE, "The .conn has %u stud where the part has none, at %s",
                   "The .conn has %u studs where the part has none, the first at %s", stray.count),
      stray.count, place_of (&stray).text);
    diagnostic->element = cs_element_for_connector (CS_NO_INDEX, stray.first);
    diagnostic->magnitude = (float) stray.count;
  }
  if (lacking->len == 0 || set->base.problems.len > 0)
    return;
  missing = (Faults){
    .count = lacking->len,
    .place =
      g_array_index (actor->mesh->source->studs, CsConnector, g_array_index (lacking, guint, 0)).frame.origin
  };
  diagnostic = cs_diagnostics_add (
    found, CS_CODE_STUD_MISSING, set->base.file, 0,
    g_dngettext (GETTEXT_PACKAGE, "The .conn lacks %u stud of the part, at %s, so nothing connects there",
                 "The .conn lacks %u studs of the part, the first at %s, so nothing connects there",
                 missing.count),
    missing.count, place_of (&missing).text);
  diagnostic->element = cs_element_for_connector (CS_NO_INDEX, CS_NO_INDEX);
  diagnostic->magnitude = (float) missing.count;
}

/* One box of a collider, held against the sockets and holes that it may fill. */
typedef struct {
  const CsConnectorSet *set;
  CsAabb *middles; /* Parallel to the set. Empty for one that takes nothing, or is known to be blocked */
  const CsBox *box;
  guint shape;
  Faults blocked;
} Blocking;

static gboolean
test_middle (guint index, gpointer user_data)
{
  Blocking *blocking = user_data;
  CsTransform motion = cs_box_motion (blocking->box);
  CsVec3 local = cs_transform_transposed (&motion, cs_vec3_sub (blocking->middles[index].min, motion.origin));

  if (!cs_aabb_is_empty (blocking->middles[index]) &&
      cs_vec3_largest (cs_vec3_sub (cs_vec3_abs (local), cs_vec3_abs (blocking->box->half_extents))) < 0) {
    add_fault (&blocking->blocked, blocking->shape, &blocking->set->items[index]);
    blocking->middles[index] = CS_AABB_EMPTY;
  }
  return TRUE;
}

/* Whatever enters a socket or a hole has a box of its own on the axis, at least halfway in. */
static Faults
find_blocked (const CsConnectorSet *set, const CsColliderDesc *desc)
{
  g_autofree CsAabb *middles = g_new (CsAabb, set->len);
  Blocking blocking = { .set = set, .middles = middles };
  CsTree tree;

  for (guint i = 0; i < set->len; i++) {
    const CsConnector *connector = &set->items[i];
    CsVec3 middle = cs_connector_point (connector, connector->length / 2);

    middles[i] = cs_connector_is_female (connector) && !cs_connector_is_keyed (connector)
                   ? (CsAabb){ middle, middle }
                   : CS_AABB_EMPTY;
  }
  tree = cs_tree_build (middles, set->len);
  for (; blocking.shape < desc->n_shapes; blocking.shape++) {
    const CsShape *shape = &desc->shapes[blocking.shape];
    CsAabb bounds = cs_shape_bounds (shape, &CS_TRANSFORM_IDENTITY);

    blocking.box = &shape->box;
    if (shape->type == CS_SHAPE_BOX && cs_collider_desc_is_usable (desc, blocking.shape) &&
        cs_aabb_is_finite (bounds))
      cs_tree_query (&tree, bounds, test_middle, &blocking);
  }
  cs_tree_clear (&tree);
  return blocking.blocked;
}

static void
check_sockets (const CsActor *actor, CsDiagnostics *found)
{
  const CsColliderDesc *desc = actor->collider;
  Faults blocked = find_blocked (actor->connectors, desc);
  CsDiagnostic *diagnostic;

  if (blocked.count == 0)
    return;
  diagnostic = cs_diagnostics_add (
    found, CS_CODE_SOCKET_BLOCKED, desc->base.file, desc->shapes[blocked.first].line,
    g_dngettext (GETTEXT_PACKAGE, "A box fills %u socket or hole, at %s, so Studio will not connect there",
                 "Boxes fill %u sockets or holes, the first at %s, so Studio will not connect there",
                 blocked.count),
    blocked.count, place_of (&blocked).text);
  diagnostic->element = cs_element_for_shape (CS_NO_INDEX, blocked.first);
  diagnostic->magnitude = (float) blocked.count;
}

void
cs_connector_health_check (const CsActor *actor, CsDiagnostics *found)
{
  const CsConnectorSet *set = actor->connectors;

  if (set->base.origin != CS_ORIGIN_AUTHORED)
    return;
  if (set->len == 0) {
    if (set->base.problems.len == 0)
      cs_diagnostics_add (found, CS_CODE_CONNECTORS_EMPTY, set->base.file, 0,
                          _ ("The .conn has no connectors, so Studio connects nothing to the part"))
        ->element.kind = CS_ATTACHMENT_CONNECTORS;
    return;
  }
  if (actor->mesh != NULL && actor->mesh->source->whole && actor->mesh->n_triangles > 0)
    check_studs (actor, found);
  if (actor->collider != NULL)
    check_sockets (actor, found);
}
