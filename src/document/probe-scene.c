#include "src/document/probe-scene.h"

#include <glib/gi18n-lib.h>

/* An empty scene for probing @subject. A part can be edited during a probe, since its edits are kept by its
 * name. Any other scene is saved as a whole, so its probe is read-only. */
static CsScene *
scene_new_like (const CsScene *subject)
{
  CsFormatCaps caps = subject->caps;

  caps.traits = CS_TRAIT_PROBE | (caps.traits & (CS_TRAIT_BUILDING_PARTS | CS_TRAIT_SOLID_MESHES));
  caps.clash_slop = 0;
  caps.stores = cs_scene_has (subject, CS_TRAIT_BUILDING_PARTS) ? caps.stores : 0;
  caps.read_only = N_ ("End the probe to edit the volumes.");
  return cs_scene_new (&caps, subject->name, subject->file);
}

static void
add_part (CsScene *scene, const CsScene *part)
{
  GHashTableIter iter;
  gpointer source;

  cs_scene_add_actor (scene, cs_scene_get_actor (part, 0));
  for (g_hash_table_iter_init (&iter, part->sources); g_hash_table_iter_next (&iter, &source, NULL);)
    cs_scene_add_source (scene, source);
}

static void
add_sphere (CsScene *scene, float radius)
{
  g_autoptr (CsColliderDesc) desc = cs_collider_desc_new (NULL);

  desc->rules.allows_points = TRUE;
  cs_collider_desc_add (desc, cs_shape_sphere (cs_vec3_splat (0), radius));
  cs_scene_add_actor (scene, &(CsActor){ .name = radius > 0 ? _ ("Sphere") : _ ("Point"),
                                         .transform = CS_TRANSFORM_IDENTITY,
                                         .collider = desc });
}

/* A part keeps its height, and its studs stay in line. A sphere faces the middle of the first part. */
static CsVec3
beside (const CsScene *scene)
{
  CsAabb first = cs_actor_bounds (cs_scene_get_actor (scene, 0)),
         second = cs_actor_bounds (cs_scene_get_actor (scene, 1));
  float stud = scene->caps.units.grid;
  CsVec3 middle = cs_aabb_center (first);
  float x;

  if (!cs_aabb_is_finite (first) || !cs_aabb_is_finite (second))
    return cs_vec3 (2 * stud, 0, 0);
  x = roundf (2 * (first.max.x - second.min.x) / stud) * stud / 2 + stud;
  return cs_scene_get_actor (scene, 1)->mesh != NULL ? cs_vec3 (x, 0, 0)
                                                     : cs_vec3 (x, roundf (middle.y), roundf (middle.z));
}

CsScene *
cs_probe_scene_new (CsImport import, const CsScene *first, CsProbeSpec spec, GError **error)
{

  g_autoptr (CsScene) second = NULL;
  g_autofree char *description = NULL;
  CsScene *scene;

  if (spec.kind == CS_PROBE_PART && spec.part != NULL) {
    second = cs_import_part (import, spec.part, error);
    if (second == NULL)
      return NULL;
  }

  scene = scene_new_like (first);
  add_part (scene, first);
  if (spec.kind == CS_PROBE_PART)
    add_part (scene, second != NULL ? second : first);
  else
    add_sphere (scene, spec.kind == CS_PROBE_SPHERE ? spec.radius : 0);
  cs_scene_edit_actor (scene, 1)->transform.origin = beside (scene);
  description = g_strdup_printf (_ ("Probed with: %s"), cs_scene_get_actor (scene, 1)->name);
  scene->description = cs_scene_intern (scene, description);
  return scene;
}

CsScene *
cs_probe_scene_new_for_object (const CsScene *object, CsProbeSpec spec)
{
  CsScene *scene = scene_new_like (object);
  CsAabb bounds = object->bsp_model->bounds;
  CsVec3 place =
    cs_vec3_with (cs_aabb_center (bounds), 0, bounds.max.x + cs_aabb_half (bounds).x + spec.radius);

  add_part (scene, object);
  for (guint i = 1; i < object->actors.len; i++)
    cs_scene_add_scenery (scene, &(CsScenery){ cs_scene_get_actor (object, i)->mesh, CS_TRANSFORM_IDENTITY,
                                               CS_PAINT_DEFAULT, 0 });
  add_sphere (scene, spec.kind == CS_PROBE_SPHERE ? spec.radius : 0);
  cs_scene_edit_actor (scene, 1)->transform.origin =
    cs_vec3 (ceilf (10 * place.x) / 10, roundf (10 * place.y) / 10, roundf (10 * place.z) / 10);
  return scene;
}
