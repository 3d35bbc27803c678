#include "collision/fit/score.h"
#include "collision/health/health.h"
#include "collision/math/decimal.h"
#include "collision/scene/parts.h"
#include "src/cli/command.h"
#include "src/cli/connector-list.h"
#include "src/cli/shape-json.h"

#include <glib/gi18n-lib.h>

/* The text lists this many boxes of a part; the JSON has them all. */
#define MAX_LISTED_SHAPES 40

typedef struct {
  const CsScene *scene;
  const CsSceneWorld *runtime;
  const CsHealthReport *health;
  CsDiagnostics diagnostics;
  gboolean lists_connectors;
} Info;

static CsAabb
visible_bounds (const CsActor *actor)
{
  return actor->mesh != NULL ? cs_mesh_placed_bounds (actor->mesh, &actor->transform) : CS_AABB_EMPTY;
}

static guint
count_triangles (const CsActor *actor)
{
  return actor->mesh != NULL ? actor->mesh->n_triangles : 0;
}

static guint
count_shapes (const CsActor *actor)
{
  return actor->collider != NULL ? actor->collider->n_shapes : 0;
}

static void
write_group (CsJson *json, const char *key, const CsScene *scene, const CsGroup *group)
{
  cs_json_begin_object (json, key);
  cs_json_count (json, "id", (guint64) (group - scene->groups));
  cs_json_string (json, "name", group->name);
  cs_json_count (json, "line", group->line);
  cs_json_count (json, "step", group->step);
  cs_json_end_object (json);
}

static void
write_place (CsJson *json, const CsScene *scene, const CsActor *actor)
{
  g_autoptr (GPtrArray) submodels = cs_scene_list_submodels (scene, actor);

  cs_json_string (json, "color", actor->color_name);
  cs_json_count (json, "line", actor->line);
  cs_json_count (json, "step", actor->step);
  cs_json_begin_array (json, "submodels");
  for (guint i = 0; i < submodels->len; i++)
    write_group (json, NULL, scene, g_ptr_array_index (submodels, i));
  cs_json_end_array (json);
  if (cs_scene_get_flexible (scene, actor) != NULL)
    write_group (json, "flexible", scene, cs_scene_get_flexible (scene, actor));
  else
    cs_json_null (json, "flexible");
}

static void
write_actor (CsJson *json, const Info *info, const CsActor *actor, CsHealth health)
{
  const CsScene *scene = info->scene;
  CsAabb bounds = visible_bounds (actor);

  cs_json_begin_object (json, NULL);
  cs_json_string (json, "name", actor->name);
  cs_json_string (json, "description", actor->mesh != NULL ? actor->mesh->source->description : NULL);
  cs_json_string (json, "health", cs_health_name (health));
  cs_json_string (json, "origin",
                  actor->collider != NULL ? cs_origin_name (actor->collider->base.origin) : NULL);
  if (cs_scene_has (scene, CS_TRAIT_MANY_PARTS))
    write_place (json, scene, actor);
  cs_json_count (json, "triangles", count_triangles (actor));
  if (cs_aabb_is_empty (bounds)) {
    cs_json_null (json, "bounds");
  } else {
    cs_json_begin_object (json, "bounds");
    cs_json_vector (json, "min", bounds.min);
    cs_json_vector (json, "max", bounds.max);
    cs_json_end_object (json);
  }
  cs_json_begin_array (json, "shapes");
  for (guint i = 0; i < count_shapes (actor); i++) {
    CsTransform placement;
    CsShape shape = cs_actor_get_shape (actor, i, &placement);

    cs_json_shape (json, &shape, &placement);
  }
  cs_json_end_array (json);
  if (info->lists_connectors)
    cs_json_connectors (json, actor);
  cs_json_end_object (json);
}

static gboolean
can_score (const CsScene *scene)
{
  return cs_scene_has (scene, CS_TRAIT_SINGLE_PART) && count_shapes (cs_scene_get_actor (scene, 0)) > 0 &&
         count_triangles (cs_scene_get_actor (scene, 0)) > 0;
}

static void
print_json (const Info *info)
{
  const CsScene *scene = info->scene;
  CsJson json = cs_json_begin (cs_print_json);

  cs_json_begin_array (&json, "actors");
  for (guint i = 0; i < scene->actors.len; i++)
    write_actor (&json, info, cs_scene_get_actor (scene, i), cs_health_report_get (info->health, i)->health);
  cs_json_end_array (&json);
  if (cs_scene_has (scene, CS_TRAIT_MANY_PARTS))
    cs_json_count (&json, "parts", cs_count_parts (scene, info->runtime, NULL).parts);
  if (scene->bsp_model != NULL) {
    cs_json_count (&json, "vertices", scene->bsp_model->n_vertices);
    cs_json_begin_array (&json, "handles");
    for (guint i = 0; i < scene->bsp_model->handles->len; i++)
      cs_json_string (&json, NULL, g_ptr_array_index (scene->bsp_model->handles, i));
    cs_json_end_array (&json);
  }
  if (can_score (scene)) {
    CsFitScore score =
      cs_fit_score (cs_scene_get_actor (scene, 0)->mesh, cs_scene_get_actor (scene, 0)->collider, NULL);

    cs_json_begin_object (&json, "fit");
    cs_json_number (&json, "reach", score.reach);
    cs_json_number (&json, "walls", score.walls);
    cs_json_number (&json, "breach", score.breach);
    cs_json_end_object (&json);
  }
  cs_json_diagnostics (&json, &info->diagnostics);
  cs_json_finish (&json);
}

static void
print_boxes (const CsColliderDesc *desc)
{
  guint n_listed = MIN (desc->n_shapes, MAX_LISTED_SHAPES);

  if (n_listed == 0)
    return;
  putchar ('\n');
  cs_print_line (stdout, "%6s  %-28s%s", _ ("Line"), _ ("Centre"), _ ("Half extents"));
  for (guint i = 0; i < n_listed; i++) {
    const CsBox *box = &desc->shapes[i].box;
    gboolean rotated = box->axes[0].x != 1 || box->axes[1].y != 1 || box->axes[2].z != 1;

    cs_print_line (stdout, "%6u  %-28s%s%s%s", desc->shapes[i].line,
                   cs_decimal_triple (box->center, 3, " ").text,
                   cs_decimal_triple (box->half_extents, 3, " ").text, rotated ? "  " : "",
                   rotated ? _ ("(rotated)") : "");
  }
  if (desc->n_shapes > n_listed)
    cs_print_line (stdout, _ ("        and %u more; --json lists them all"), desc->n_shapes - n_listed);
}

static void
print_part (const CsScene *scene, CsHealth health)
{
  const CsActor *actor = cs_scene_get_actor (scene, 0);
  CsAabb bounds = visible_bounds (actor);

  cs_print_line (stdout, "%-12s%s", _ ("Health"), cs_health_label (health));
  cs_print_line (stdout, "%-12s%s", _ ("Part"),
                 actor->mesh->source->base.file != NULL ? actor->mesh->source->base.file : _ ("not found"));
  cs_print_line (stdout, "%-12s%u", _ ("Triangles"), count_triangles (actor));
  if (!cs_aabb_is_empty (bounds))
    cs_print_line (stdout, _ ("%-12s%s to %s %s"), _ ("Bounds"), cs_decimal_triple (bounds.min, 3, " ").text,
                   cs_decimal_triple (bounds.max, 3, " ").text, scene->caps.units.name);
  cs_print_line (stdout, "%-12s%s", _ ("Collider"),
                 actor->collider != NULL ? actor->collider->base.file : _ ("not found"));
  if (can_score (scene)) {
    CsFitScore score = cs_fit_score (actor->mesh, actor->collider, NULL);

    cs_print_line (stdout, _ ("%-12s%u%%, walls %u%%, breach %.1f%%"), _ ("Fit"),
                   cs_share_percent (score.reach), cs_share_percent (score.walls), 100 * score.breach);
  }
  if (actor->collider != NULL) {
    cs_print_line (stdout, "%-12s%u", _ ("Boxes"), count_shapes (actor));
    print_boxes (actor->collider);
  }
}

/* A flexible part is one row, under the number of its first segment. */
static void
print_actors (const Info *info)
{
  const CsScene *scene = info->scene;
  gboolean is_model = cs_scene_has (scene, CS_TRAIT_MANY_PARTS);

  cs_print_line (stdout, "%7s  %-24s%-12s%10s%8s%s%s", _ ("Actor"), _ ("Name"), _ ("Health"), _ ("Triangles"),
                 _ ("Shapes"), is_model ? "  " : "", is_model ? _ ("Place") : "");
  for (guint i = 0; i < scene->actors.len;) {
    const CsActor *actor = cs_scene_get_actor (scene, i);
    const CsGroup *flexible = cs_scene_get_flexible (scene, actor);
    g_autofree char *place = is_model ? cs_scene_describe_place (scene, actor, scene->file) : g_strdup ("");
    guint first = i, n_triangles = 0, n_shapes = 0;
    CsHealth health = CS_HEALTH_NONE;

    for (; i < first + (flexible != NULL ? flexible->n_actors : 1); i++) {
      health = MAX (health, cs_health_report_get (info->health, i)->health);
      n_triangles += count_triangles (cs_scene_get_actor (scene, i));
      n_shapes += count_shapes (cs_scene_get_actor (scene, i));
    }
    cs_print_line (stdout, "%7u  %-23s %-12s%10u%8u%s%s", first, cs_scene_get_part_name (scene, actor),
                   flexible != NULL && health <= CS_HEALTH_SOLID ? _ ("Flexible") : cs_health_label (health),
                   n_triangles, n_shapes, is_model ? "  " : "", place);
  }
  if (is_model) {
    putchar ('\n');
    cs_print_line (stdout, _ ("Parts: %u."), cs_count_parts (scene, info->runtime, NULL).parts);
  }
}

static void
print_text (const Info *info)
{
  const CsScene *scene = info->scene;

  cs_print_line (stdout, "%s  %s", scene->name, scene->description != NULL ? scene->description : "");
  putchar ('\n');
  if (cs_scene_has (scene, CS_TRAIT_SINGLE_PART))
    print_part (scene, cs_health_report_get (info->health, 0)->health);
  else
    print_actors (info);
  if (info->lists_connectors)
    cs_print_connectors (scene);
  for (guint i = 0; scene->bsp_model != NULL && i < scene->bsp_model->handles->len; i++)
    cs_print_line (stdout, _ ("Handle: %s"), (const char *) g_ptr_array_index (scene->bsp_model->handles, i));

  if (info->diagnostics.len > 0)
    putchar ('\n');
  for (guint i = 0; i < info->diagnostics.len; i++)
    cs_print_diagnostic (stdout, info->diagnostics.items[i]);
}

CsExit
cs_command_info (const CsRequest *request, GError **error)
{
  g_autoptr (CsScene) scene = cs_request_load (request, CS_DETAIL_FULL, error);
  g_autoptr (CsSceneWorld) runtime =
    scene != NULL ? cs_scene_world_new (scene, cs_request_work (request, NULL)) : NULL;
  g_autoptr (CsHealthReport) health = scene != NULL ? cs_health_check (scene, runtime) : NULL;
  Info info = { scene, runtime, health, { 0 }, request->connectors };

  if (scene == NULL)
    return CS_EXIT_FAILURE;
  cs_diagnostics_extend_missing_first (&info.diagnostics, health->diagnostics);
  if (request->json)
    print_json (&info);
  else
    print_text (&info);
  cs_diagnostics_clear (&info.diagnostics);
  return cs_diagnostics_count (health->diagnostics, CS_SEVERITY_ERROR) > 0 ? CS_EXIT_FINDINGS : CS_EXIT_CLEAN;
}
