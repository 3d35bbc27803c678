#include "collision/health/actor-health.h"

#include "collision/health/connector-health.h"
#include "collision/health/shape-health.h"

#include <glib/gi18n-lib.h>

static void
report_missing (const CsActor *actor, CsDiagnostics *found)
{
  gboolean has_own_file = actor->is_part && actor->mesh != NULL && actor->mesh->source->base.file != NULL &&
                          !actor->mesh->source->embedded;

  const char *file = has_own_file ? actor->mesh->source->base.file : actor->file;
  guint line = has_own_file ? 0 : actor->line;

  if (actor->is_part && actor->mesh != NULL && actor->mesh->source->base.file == NULL)
    cs_diagnostics_add (found, CS_CODE_COLLIDER_MISSING, file, line,
                        _ ("%s was not found, so it has no collider and is not checked"), actor->name);
  else if (actor->is_part)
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

/* The state of the collider as a whole, which is also that of each shape that has no worse fault of its
 * own. */
static CsHealth
check_state (const CsActor *actor, CsHydration hydration, CsDiagnostics *found)
{
  const CsColliderDesc *desc = actor->collider;
  guint line = actor->is_part ? 0 : actor->line;

  if (desc->n_shapes == 0) {
    /* A file whose every line is unreadable is broken rather than empty. */
    if (desc->base.problems.len == 0)
      cs_diagnostics_add (found, CS_CODE_COLLIDER_EMPTY, desc->base.file, line,
                          _ ("The collider has no boxes, so nothing collides with it"));
    return CS_HEALTH_INACTIVE;
  }
  if (!desc->enabled || actor->body.disabled) {
    cs_diagnostics_add (found, CS_CODE_COLLIDER_DISABLED, desc->base.file, line, "%s",
                        desc->enabled ? _ ("The collider is inactive, since its rigid body is switched off")
                                      : _ ("The collider is switched off"));
    return CS_HEALTH_INACTIVE;
  }
  if (hydration == CS_HYDRATION_HYDRATED)
    return desc->trigger ? CS_HEALTH_TRIGGER : CS_HEALTH_SOLID;
  if (hydration != CS_HYDRATION_STALE && has_usable_shape (desc))
    cs_diagnostics_add (
      found, CS_CODE_NOT_HYDRATED, desc->base.file, line, "%s",
      cs_transform_determinant (&actor->transform) == 0
        ? _ (
            "The description is valid, but the actor's scale is zero, so it has produced no runtime collider")
        : _ ("The description is valid, but has produced no runtime collider"));
  return CS_HEALTH_WARNING;
}

static void
add_problems (CsDiagnostics *found, const CsAttachment *attachment)
{
  for (guint i = 0; i < attachment->problems.len; i++)
    cs_diagnostics_add_copy (found, attachment->problems.items[i])->element.kind = attachment->kind;
}

static CsRepair
choose_repair (const CsActor *actor, const CsDiagnostic *diagnostic)
{
  switch (diagnostic->code) {
  case CS_CODE_COLLIDER_MISSING:
  case CS_CODE_COLLIDER_EMPTY:
  case CS_CODE_PROTRUDES:
  case CS_CODE_SOCKET_BLOCKED:
    return actor->is_part && actor->mesh != NULL && actor->mesh->n_triangles > 0 ? CS_REPAIR_GENERATE
                                                                                 : CS_REPAIR_NONE;
  case CS_CODE_STUD_STRAY:
  case CS_CODE_STUD_MISSING:
  case CS_CODE_CONNECTORS_EMPTY:
    return actor->mesh != NULL && actor->mesh->n_triangles > 0 ? CS_REPAIR_GENERATE_CONNECTORS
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
    return diagnostic->element.index != CS_NO_INDEX ? CS_REPAIR_RESET : CS_REPAIR_NONE;
  default:
    return diagnostic->repair;
  }
}

CsActorHealth
cs_actor_health_check (const CsScene *scene, guint index, CsHydration hydration, CsDiagnostics *found)
{
  const CsActor *actor = cs_scene_get_actor (scene, index);
  const CsColliderDesc *desc = actor->collider;
  guint first = found->len;
  CsActorHealth result = { .health = CS_HEALTH_NONE, .leader = CS_NO_INDEX };

  if (desc != NULL) {
    add_problems (found, &desc->base);
    result.health = check_state (actor, hydration, found);
    result.shapes = g_atomic_rc_box_alloc (MAX (desc->n_shapes, 1) * sizeof (CsHealth));
    for (guint i = 0; i < desc->n_shapes; i++)
      result.shapes[i] = result.health;
    cs_shape_health_check (actor, scene->caps.units, result.shapes, found);
  } else if (actor->is_part ? cs_scene_get_flexible (scene, actor) == NULL
                            : actor->body.type != CS_BODY_NONE && !actor->has_child_colliders) {
    report_missing (actor, found);
  }
  for (guint i = first; i < found->len; i++)
    found->items[i]->element.kind = CS_ATTACHMENT_COLLIDER;

  if (actor->connectors != NULL) {
    add_problems (found, &actor->connectors->base);
    cs_connector_health_check (actor, found);
  }
  if (actor->mesh != NULL)
    add_problems (found, &actor->mesh->source->base);
  if (hydration == CS_HYDRATION_STALE)
    result.health = MAX (result.health, CS_HEALTH_WARNING);

  for (guint i = first; i < found->len; i++) {
    CsDiagnostic *diagnostic = found->items[i];

    diagnostic->element.actor = index;
    diagnostic->repair = choose_repair (actor, diagnostic);
    diagnostic->actor_name = g_strdup (actor->name);
    result.health = MAX (result.health, cs_code_health (diagnostic->code, diagnostic->severity));
  }
  result.is_listed = found->len > first;
  return result;
}
