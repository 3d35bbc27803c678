#include "collision/health/shape-health.h"

#include "collision/math/decimal.h"
#include "collision/shapes/volume.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  const CsColliderDesc *desc;
  CsHealth *shapes;
  CsDiagnostics *found;
  guint counts[CS_N_CODES];
} Check;

static void
worsen (Check *check, guint shape, CsCode code)
{
  check->shapes[shape] = MAX (check->shapes[shape], cs_code_health (code, cs_code_severity (code)));
}

G_GNUC_PRINTF (4, 5)
static void
report (Check *check, guint shape, CsCode code, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list args;

  worsen (check, shape, code);
  if (++check->counts[code] > CS_MAX_REPEATS)
    return;
  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  cs_diagnostics_add (check->found, code, check->desc->base.file, check->desc->shapes[shape].line, "%s",
                      message)
    ->element.index = shape;
}

static void
report_size (Check *check, guint index)
{
  const CsShape *shape = &check->desc->shapes[index];

  if (shape->type == CS_SHAPE_BOX)
    report (check, index, CS_CODE_INVALID_SIZE,
            _ ("The half extents are %s; each must be finite and above zero"),
            cs_decimal_triple (shape->box.half_extents, 4, ", ").text);
  else if (shape->type == CS_SHAPE_CONVEX)
    report (check, index, CS_CODE_INVALID_SIZE, _ ("The volume has no planes or no finite limit"));
  else
    report (
      check, index, CS_CODE_INVALID_SIZE, _ ("The radius is %s; it must be finite and above zero"),
      cs_decimal (shape->type == CS_SHAPE_SPHERE ? shape->sphere.radius : shape->capsule.radius, 4).text);
}

/* Whether the file's reader has already reported a problem with this shape, in more detail. */
static gboolean
is_explained (const CsColliderDesc *desc, guint index)
{
  for (guint i = 0; i < desc->base.problems.len; i++) {
    if (desc->base.problems.items[i]->element.index == index)
      return TRUE;
  }
  return FALSE;
}

/* Reports the problems of a static mesh's source meshes as errors: what only spoils the appearance of a
 * rendered mesh breaks a collider. Returns whether there were none. */
static gboolean
check_sources (Check *check, guint index)
{
  const CsStaticMesh *mesh = &check->desc->shapes[index].mesh;
  gboolean is_sound = TRUE;

  for (guint i = 0; i < mesh->n_sources; i++) {
    for (guint k = 0; k < mesh->sources[i]->source->base.problems.len; k++) {
      CsDiagnostic *diagnostic =
        cs_diagnostics_add_copy (check->found, mesh->sources[i]->source->base.problems.items[k]);

      diagnostic->severity = CS_SEVERITY_ERROR;
      diagnostic->element.index = index;
      check->shapes[index] = CS_HEALTH_ERROR;
      is_sound = FALSE;
    }
  }
  return is_sound;
}

static void
check_volume (Check *check, guint index)
{
  const CsConvex *volume = &check->desc->shapes[index].convex;
  guint odd = cs_volume_find_odd_normal (volume);

  if (odd != CS_NO_INDEX)
    report (check, index, CS_CODE_NORMAL_LENGTH, _ ("The normal of plane %u of volume %u has the length %s"),
            odd + 1, index + 1, cs_decimal (cs_vec3_length (volume->planes[odd].normal), 4).text);
  if (!cs_collider_desc_is_usable (check->desc, index))
    report (check, index, CS_CODE_VOLUME_EMPTY,
            volume->n_planes > 0 ? _ ("No point lies behind all the planes of volume %u")
                                 : _ ("Volume %u has no planes"),
            index + 1);
  else if (volume->reach > 0)
    report (check, index, CS_CODE_VOLUME_OPEN, _ ("Volume %u goes on without end past its hatched side"),
            index + 1);
  if (volume->negated)
    report (check, index, CS_CODE_PLANE_SIGN,
            _ ("Volume %u is empty as written, and is shown with each d negated. Inside is where "
               "ax + by + cz + d ≤ 0"),
            index + 1);
}

static void
check_faults (Check *check, guint index)
{
  const CsShape *shape = &check->desc->shapes[index];
  CsFaults faults = cs_collider_desc_get_faults (check->desc, index);

  if (shape->type == CS_SHAPE_MESH && !check_sources (check, index))
    return;
  if (faults != CS_FAULT_NONE && is_explained (check->desc, index))
    worsen (check, index, CS_CODE_INVALID_SIZE);
  else if (faults & CS_FAULT_SIZE || (faults & CS_FAULT_NEGATIVE_SIZE && !check->desc->rules.signed_sizes))
    report_size (check, index);
  else if (faults & CS_FAULT_NEGATIVE_SIZE)
    report (check, index, CS_CODE_NEGATIVE_SIZE, _ ("The half extents are %s; their magnitudes are used"),
            cs_decimal_triple (shape->box.half_extents, 4, ", ").text);
  if (faults & CS_FAULT_POSITION)
    report (check, index, CS_CODE_INVALID_SIZE, _ ("The position is not finite"));
  if (faults & CS_FAULT_AXES)
    report (check, index, CS_CODE_INVALID_AXES,
            _ ("The axes (%s), (%s) and (%s) are not perpendicular unit vectors"),
            cs_decimal_triple (shape->box.axes[0], 4, ", ").text,
            cs_decimal_triple (shape->box.axes[1], 4, ", ").text,
            cs_decimal_triple (shape->box.axes[2], 4, ", ").text);
  if (faults & CS_FAULT_NO_TRIANGLES)
    report (check, index, CS_CODE_MESH_EMPTY, _ ("The static mesh has no triangles"));
}

static guint
hash_box (gconstpointer key)
{
  const CsBox *box = &((const CsShape *) key)->box;
  CsVec3 extent = cs_vec3_abs (box->half_extents);
  /* Adding zero turns -0 into 0. The sum is the same in whichever order the axes are listed. */
  float values[] = { box->center.x + 0.0f, box->center.y + 0.0f, box->center.z + 0.0f,
                     cs_vec3_smallest (extent) + cs_vec3_largest (extent) };
  guint32 bits[G_N_ELEMENTS (values)];
  guint64 hash = 0;

  memcpy (bits, values, sizeof bits);
  for (guint i = 0; i < G_N_ELEMENTS (bits); i++)
    hash = (hash ^ hash >> 29 ^ bits[i]) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return (guint) (hash >> 32);
}

/* Two boxes are the same if they fill the same space, however their axes are ordered and signed. */
static gboolean
boxes_equal (gconstpointer key_a, gconstpointer key_b)
{
  CsTransform a = cs_box_frame (&((const CsShape *) key_a)->box);
  CsTransform b = cs_box_frame (&((const CsShape *) key_b)->box);
  int matches = 0;

  for (int i = 0; i < 3; i++) {
    for (int j = 0; j < 3; j++)
      matches += cs_vec3_equal (a.axes[i], b.axes[j]) || cs_vec3_equal (a.axes[i], cs_vec3_neg (b.axes[j]));
  }
  return matches == 3 && cs_vec3_equal (a.origin, b.origin);
}

GHashTable *
cs_box_set_new (void)
{
  return g_hash_table_new (hash_box, boxes_equal);
}

static void
check_duplicate (Check *check, guint index, GHashTable *seen)
{
  CsShape *shape = &check->desc->shapes[index];
  const CsShape *earlier = g_hash_table_lookup (seen, shape);

  if (earlier == NULL)
    g_hash_table_add (seen, shape);
  else if (earlier->line > 0)
    report (check, index, CS_CODE_DUPLICATE_BOX, _ ("The box repeats the one on line %u"), earlier->line);
  else
    report (check, index, CS_CODE_DUPLICATE_BOX, _ ("The box repeats an earlier one"));
}

static void
check_oversized (Check *check, guint index, const CsActor *actor, CsUnits units)
{
  CsTransform placement;
  CsShape shape = cs_actor_get_shape (actor, index, &placement);
  float metres;

  if (shape.type == CS_SHAPE_CONVEX || shape.type == CS_SHAPE_MESH)
    return;
  metres = 2 * cs_vec3_largest (cs_aabb_half (cs_shape_bounds (&shape, &placement))) * units.metres_per_unit;
  if (metres > CS_OVERSIZED_METRES)
    report (check, index, CS_CODE_OVERSIZED,
            _ ("The shape is %s m long; split the actor into pieces of under 1,000 m"),
            cs_decimal (metres, 0).text);
}

/* One diagnostic for the collider, which points at the box that sticks out furthest. */
static void
check_protrusion (Check *check, CsAabb part, CsUnits units)
{
  const CsColliderDesc *desc = check->desc;
  guint count = 0, worst = 0;
  float furthest = 0;

  for (guint i = 0; i < desc->n_shapes; i++) {
    float reach = cs_aabb_protrusion (part, cs_shape_bounds (&desc->shapes[i], &CS_TRANSFORM_IDENTITY));

    /* The margin keeps a box that is written as exactly 0.1 beyond from failing on its rounding. */
    if (!(reach > CS_PROTRUSION_TOLERANCE + 1e-4f) || !cs_collider_desc_is_usable (desc, i))
      continue;
    worsen (check, i, CS_CODE_PROTRUDES);
    count++;
    if (reach > furthest) {
      furthest = reach;
      worst = i;
    }
  }
  if (count == 0)
    return;
  report (check, worst, CS_CODE_PROTRUDES,
          g_dngettext (GETTEXT_PACKAGE, "%u box reaches %s %s beyond the part's bounds",
                       "%u boxes reach up to %s %s beyond the part's bounds", count),
          count, cs_decimal (furthest, 3).text, units.name);
  check->found->items[check->found->len - 1]->magnitude = furthest;
}

void
cs_shape_health_check (const CsActor *actor, CsUnits units, CsHealth *shapes, CsDiagnostics *found)
{
  Check check = { .desc = actor->collider, .found = found };
  g_autoptr (GHashTable) seen = actor->collider->n_shapes > 1 ? cs_box_set_new () : NULL;
  const CsMesh *mesh = actor->mesh;

  check.shapes = shapes;
  for (guint i = 0; i < check.desc->n_shapes; i++) {
    if (cs_shape_is_volume (&check.desc->shapes[i]))
      check_volume (&check, i);
    else
      check_faults (&check, i);
    if (!cs_collider_desc_is_usable (check.desc, i))
      continue;
    if (seen != NULL && check.desc->shapes[i].type == CS_SHAPE_BOX)
      check_duplicate (&check, i, seen);
    check_oversized (&check, i, actor, units);
  }
  if (actor->is_part && mesh != NULL && mesh->source->whole && mesh->n_triangles > 0)
    check_protrusion (&check, mesh->bounds, units);

  for (CsCode code = 0; code < CS_N_CODES; code++)
    cs_diagnostics_add_rest (found, code, check.desc->base.file, check.counts[code]);
}
