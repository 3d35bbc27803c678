#include "collision/health/health.h"

#include "collision/health/shape-health.h"

#include <glib/gi18n-lib.h>

const char *
cs_health_name (CsHealth health)
{
  static const char *const names[CS_N_HEALTHS] = {
    "none", "solid", "trigger", "inactive", "warning", "error"
  };

  return names[health];
}

const char *
cs_health_label (CsHealth health)
{
  static const char *const labels[CS_N_HEALTHS] = {
    N_ ("Not needed"), N_ ("Solid"), N_ ("Trigger"), N_ ("Inactive"), N_ ("Warning"), N_ ("Error"),
  };

  return _ (labels[health]);
}

CsHealth
cs_severity_health (CsSeverity severity)
{
  static const CsHealth healths[] = { CS_HEALTH_INACTIVE, CS_HEALTH_WARNING, CS_HEALTH_ERROR };

  return healths[severity];
}

/* An open volume works as it should. */
CsHealth
cs_code_health (CsCode code, CsSeverity severity)
{
  return code == CS_CODE_VOLUME_OPEN ? CS_HEALTH_SOLID : cs_severity_health (severity);
}

static void
report_missing (const CsActor *actor, CsDiagnostics *found)
{
  gboolean has_own_file =
    actor->is_part && actor->mesh != NULL && actor->mesh->file != NULL && !actor->mesh->embedded;

  const char *file = has_own_file ? actor->mesh->file : actor->file;
  guint line = has_own_file ? 0 : actor->line;

  if (actor->is_part)
    cs_diagnostics_add (found, CS_CODE_COLLIDER_MISSING, file, line, _ ("No library has a .col file for %s"),
                        actor->name);
  else
    cs_diagnostics_add (found, CS_CODE_COLLIDER_MISSING, file, line, _ ("The rigid body has no collider"));
}

static gboolean
has_usable_shape (const CsColliderDesc *desc)
{
  for (guint i = 0; i < desc->n_shapes; i++) {
    if (cs_collider_desc_is_usable (desc, i))
      return TRUE;
  }
  return FALSE;
}

/* The state of the collider as a whole, which every shape shows unless it is worse off itself. */
static CsHealth
check_state (const CsActor *actor, CsHydration hydration, CsDiagnostics *found)
{
  const CsColliderDesc *desc = actor->collider;
  guint line = actor->is_part ? 0 : actor->line;

  if (desc->n_shapes == 0) {
    /* A file whose every line is unreadable is broken rather than empty. */
    if (desc->problems.len == 0)
      cs_diagnostics_add (found, CS_CODE_COLLIDER_EMPTY, desc->file, line,
                          _ ("The collider has no boxes, so nothing collides with it"));
    return CS_HEALTH_INACTIVE;
  }
  if (!desc->enabled || actor->body.disabled) {
    cs_diagnostics_add (found, CS_CODE_COLLIDER_DISABLED, desc->file, line, "%s",
                        desc->enabled ? _ ("The collider is inactive, since its rigid body is switched off")
                                      : _ ("The collider is switched off"));
    return CS_HEALTH_INACTIVE;
  }
  if (hydration == CS_HYDRATION_HYDRATED)
    return desc->trigger ? CS_HEALTH_TRIGGER : CS_HEALTH_SOLID;
  if (hydration != CS_HYDRATION_STALE && has_usable_shape (desc))
    cs_diagnostics_add (
      found, CS_CODE_NOT_HYDRATED, desc->file, line, "%s",
      cs_transform_determinant (&actor->transform) == 0
        ? _ (
            "The description is valid, but the actor's scale is zero, so it has produced no runtime collider")
        : _ ("The description is valid, but has produced no runtime collider"));
  return CS_HEALTH_WARNING;
}

static void
add_copies (CsDiagnostics *to, const CsDiagnostics *from)
{
  for (guint i = 0; i < from->len; i++)
    cs_diagnostics_add_copy (to, from->items[i]);
}

static CsRepair
choose_repair (const CsActor *actor, const CsDiagnostic *diagnostic)
{
  switch (diagnostic->code) {
  case CS_CODE_COLLIDER_MISSING:
  case CS_CODE_COLLIDER_EMPTY:
  case CS_CODE_PROTRUDES:
    return actor->is_part && actor->mesh != NULL && actor->mesh->n_triangles > 0 ? CS_REPAIR_GENERATE
                                                                                 : CS_REPAIR_NONE;
  case CS_CODE_DUPLICATE_BOX:
    return CS_REPAIR_DUPLICATES;
  case CS_CODE_NEGATIVE_SIZE:
    return CS_REPAIR_SIGNS;
  case CS_CODE_NORMAL_LENGTH:
    return CS_REPAIR_NORMALS;
  case CS_CODE_PLANE_SIGN:
    return CS_REPAIR_PLANE_SIGNS;
  case CS_CODE_INVALID_AXES:
    return CS_REPAIR_AXES;
  case CS_CODE_INVALID_SIZE:
    return diagnostic->shape != CS_NO_INDEX ? CS_REPAIR_RESET : CS_REPAIR_NONE;
  default:
    return diagnostic->repair;
  }
}

static CsActorHealth
check_actor (CsHealthReport *report, const CsScene *scene, guint index, CsHydration hydration)
{
  const CsActor *actor = &scene->actors[index];
  const CsColliderDesc *desc = actor->collider;
  CsDiagnostics *found = &report->diagnostics;
  guint first = found->len;
  CsActorHealth result = { CS_HEALTH_NONE, NULL };

  if (desc != NULL) {
    CsHealth *shapes = g_new (CsHealth, desc->n_shapes);

    add_copies (found, &desc->problems);
    result = (CsActorHealth){ check_state (actor, hydration, found), shapes };
    for (guint i = 0; i < desc->n_shapes; i++)
      shapes[i] = result.health;
    cs_shape_health_check (actor, scene->units, shapes, found);
    g_ptr_array_add (report->shape_arrays, shapes);
  } else if (actor->is_part || (actor->body.type != CS_BODY_NONE && !actor->has_child_colliders)) {
    report_missing (actor, found);
  }
  if (actor->mesh != NULL)
    add_copies (found, &actor->mesh->problems);

  if (hydration == CS_HYDRATION_STALE)
    result.health = MAX (result.health, CS_HEALTH_WARNING);

  for (guint i = first; i < found->len; i++) {
    CsDiagnostic *diagnostic = found->items[i];

    diagnostic->actor = index;
    diagnostic->repair = choose_repair (actor, diagnostic);
    diagnostic->actor_name = g_strdup (actor->name);
    result.health = MAX (result.health, cs_code_health (diagnostic->code, diagnostic->severity));
  }
  return result;
}

/* Once, however many actors the file is behind. */
static void
report_stale (const CsScene *scene, const CsWorld *world, CsDiagnostics *found)
{
  for (guint i = 0; world->changed_file != NULL && i < scene->n_actors; i++) {
    if (world->placements[i].hydration == CS_HYDRATION_STALE) {
      CsDiagnostic *diagnostic =
        cs_diagnostics_add (found, CS_CODE_STALE, world->changed_file, 0,
                            _ ("The file has changed, moved or gone since it was loaded"));

      diagnostic->actor = i;
      diagnostic->actor_name = g_strdup (scene->actors[i].name);
      return;
    }
  }
}

CsHealthReport *
cs_health_check (const CsScene *scene, const CsWorld *world)
{
  CsHealthReport *report = g_new0 (CsHealthReport, 1);
  g_autoptr (GHashTable) first_by_mesh = g_hash_table_new (NULL, NULL);

  report->actors = g_new (CsActorHealth, scene->n_actors);
  report->shape_arrays = g_ptr_array_new_with_free_func (g_free);
  cs_diagnostics_extend (&report->diagnostics, &scene->problems);
  report_stale (scene, world, &report->diagnostics);

  for (guint i = 0; i < scene->n_actors; i++) {
    const CsActor *actor = &scene->actors[i];
    CsHydration hydration = world->placements[i].hydration;
    gboolean shareable = actor->mesh != NULL && (actor->is_part || actor->collider == NULL);
    const CsActorHealth *first = shareable ? g_hash_table_lookup (first_by_mesh, actor->mesh) : NULL;
    gsize original = first != NULL ? (gsize) (first - report->actors) : i;

    if (first != NULL && scene->actors[original].collider == actor->collider &&
        actor->body.type == CS_BODY_NONE && world->placements[original].hydration == hydration) {
      report->actors[i] = *first;
    } else {
      report->actors[i] = check_actor (report, scene, i, hydration);
      if (shareable && first == NULL && actor->body.type == CS_BODY_NONE)
        g_hash_table_insert (first_by_mesh, actor->mesh, &report->actors[i]);
    }
    report->counts[report->actors[i].health]++;
  }
  return report;
}

void
cs_health_report_free (CsHealthReport *report)
{
  g_free (report->actors);
  cs_diagnostics_clear (&report->diagnostics);
  g_ptr_array_unref (report->shape_arrays);
  g_free (report);
}
