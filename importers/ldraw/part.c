#include "importers/ldraw/part.h"

#include "importers/io/problem.h"
#include "importers/ldraw/col.h"
#include "importers/ldraw/mesh.h"

#include <glib/gi18n-lib.h>

static CsMesh *
missing_part (const CsLdrawLoader *loader, const CsPart *part)
{
  g_autofree char *places = cs_library_index_describe (cs_ldraw_loader_get_index (loader));
  CsMesh *mesh = cs_mesh_new_for_file (NULL);

  cs_diagnostics_add (&mesh->source->base.problems, CS_CODE_PART_MISSING, part->collider->path, 0,
                      _ ("There is no part “%s” in %s"), part->name, places);
  return mesh;
}

CsScene *
cs_ldraw_part_load (CsLdrawLoader *loader, const CsPart *part, GError **error)
{
  const CsAsset *main_file = part->geometry != NULL ? part->geometry : part->collider;
  g_autoptr (CsScene) scene = cs_scene_new (CS_SCENE_PART, CS_LDRAW_UNITS, part->name, main_file->path);
  g_autoptr (GError) failure = NULL;
  g_autoptr (CsLdrawNode) node =
    part->geometry != NULL ? cs_ldraw_loader_link (loader, part->geometry, &failure) : NULL;
  g_autoptr (CsColliderDesc) collider = NULL;
  g_autoptr (CsMesh) mesh = NULL;
  CsDetail detail = cs_ldraw_loader_get_detail (loader);

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return NULL;
  }

  if (node != NULL) {
    mesh = cs_ldraw_mesh_new (node, cs_ldraw_loader_get_colors (loader), detail);
    if (detail == CS_DETAIL_FULL)
      cs_ldraw_add_sources (scene, node);
  } else if (failure != NULL) {
    mesh = cs_mesh_new_for_file (main_file->path);
    cs_problem_add_error (&mesh->source->base.problems, main_file->path, failure);
    cs_scene_add_source (scene, main_file->path);
  } else {
    mesh = missing_part (loader, part);
  }
  if (part->collider != NULL) {
    collider = cs_col_load (part->collider);
    cs_scene_add_source (scene, part->collider->path);
  }

  scene->description = cs_scene_intern (scene, mesh->source->description);
  cs_scene_add_actor (scene, &(CsActor){
                               .name = part->name,
                               .transform = CS_TRANSFORM_IDENTITY,
                               .mesh = mesh,
                               .paint = CS_PAINT_DEFAULT,
                               .file = main_file->path,
                               .is_part = collider != NULL || main_file->role != CS_ROLE_PRIMITIVE,
                               .collider = collider,
                             });
  return g_steal_pointer (&scene);
}
