#include "importers/parts/part.h"

#include "importers/conn/conn.h"
#include "importers/conn/text.h"
#include "importers/io/problem.h"
#include "importers/ldraw/mesh.h"
#include "importers/parts/attachments.h"
#include "importers/parts/connectors.h"
#include "importers/parts/fill.h"

#include <glib/gi18n-lib.h>

static CsMesh *
missing_part (const CsLdrawLoader *loader, const CsPart *part)
{
  g_autofree char *places = cs_library_index_describe (cs_ldraw_loader_get_index (loader));
  CsMesh *mesh = cs_mesh_new_for_file (NULL);

  cs_diagnostics_add (&mesh->source->base.problems, CS_CODE_PART_MISSING, cs_part_get_main_file (part)->path,
                      0, _ ("There is no part “%s” in %s"), part->name, places);
  return mesh;
}

CsScene *
cs_ldraw_part_load (CsLdrawLoader *loader, const CsPart *part, GError **error)
{
  const CsAsset *main_file = cs_part_get_main_file (part);
  g_autoptr (CsScene) scene = cs_scene_new (&cs_ldraw_part_caps, part->name, main_file->path);
  g_autoptr (GError) failure = NULL;
  g_autoptr (CsLdrawNode) node =
    part->files[CS_ATTACHMENT_GEOMETRY] != NULL
      ? cs_ldraw_loader_link (loader, part->files[CS_ATTACHMENT_GEOMETRY], &failure)
      : NULL;
  CsActor actor = {
    .name = part->name, .transform = CS_TRANSFORM_IDENTITY, .paint = CS_PAINT_DEFAULT, .file = main_file->path
  };
  CsMesh *mesh;
  CsDetail detail = cs_ldraw_loader_get_detail (loader);

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return NULL;
  }

  cs_ldraw_load_side_files (scene, part, &actor);
  if (node != NULL) {
    mesh = cs_ldraw_part_mesh_new (node, cs_ldraw_loader_get_colors (loader), detail, actor.connectors);
    if (detail == CS_DETAIL_FULL)
      cs_ldraw_add_sources (scene, node);
  } else if (failure != NULL) {
    mesh = cs_mesh_new_for_file (main_file->path);
    cs_problem_add_error (&mesh->source->base.problems, main_file->path, failure);
    cs_scene_add_source (scene, main_file->path);
  } else {
    mesh = missing_part (loader, part);
  }
  actor.mesh = mesh;
  actor.is_part = actor.collider != NULL ||
                  (main_file->role != CS_ROLE_PRIMITIVE && main_file->role != CS_ROLE_CONNECTORS &&
                   !(node != NULL && node->block->marks & CS_MARK_HELPER));
  scene->description = cs_scene_intern (scene, mesh->source->description);
  cs_scene_add_actor (scene, &actor);
  cs_actor_clear (&actor);
  return g_steal_pointer (&scene);
}

/* A set of the connectors that Part Designer has written into @geometry, and of the kinds that those lack; or
 * NULL if there are none. */
static CsConnectorSet *
read_embedded (const CsAsset *geometry, const CsMesh *mesh)
{
  g_autoptr (GBytes) text = cs_asset_read (geometry, CS_READ_ALL, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) records =
    text != NULL ? cs_conn_from_part_designer (cs_text_from_bytes (text), geometry->path, &error) : NULL;
  g_autoptr (CsConnectorSet) embedded =
    records != NULL && g_bytes_get_size (records) > 0 ? cs_conn_parse (records, NULL) : NULL;
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (CsConnector));
  CsConnectorSet *set;

  if (embedded == NULL && error == NULL)
    return NULL;
  for (guint i = 0; embedded != NULL && i < embedded->len; i++) {
    embedded->items[i].record = embedded->items[i].node = 0;
    g_array_append_val (all, embedded->items[i]);
  }
  cs_connectors_complete (all, mesh);
  set = cs_connector_set_new_filled (all);
  if (error != NULL)
    cs_diagnostics_add (&set->base.problems, CS_CODE_PARSE_ERROR, geometry->path, 0, "%s", error->message);
  return set;
}

/* Gives the part of @scene what @import asks for and it lacks. */
static void
fill_in (CsScene *scene, CsLdrawLoader *loader, const CsAsset *geometry, CsImport import)
{
  CsActor *actor = cs_scene_edit_actor (scene, 0);
  gboolean needs_collider = import.fill_part && actor->is_part && cs_collider_desc_is_blank (actor->collider);
  gboolean needs_connectors = import.fill_connectors && actor->connectors == NULL;
  g_autoptr (CsLdrawNode) node =
    needs_collider || needs_connectors ? cs_ldraw_loader_link (loader, geometry, NULL) : NULL;
  g_autoptr (CsColliderDesc) filled =
    node != NULL && needs_collider ? cs_ldraw_fill (loader, node, actor->name, import.work.progress) : NULL;

  if (node != NULL && needs_connectors && (actor->connectors = read_embedded (geometry, actor->mesh)) == NULL)
    cs_ldraw_fill_connectors (loader, node, actor);
  if (filled == NULL)
    return;
  cs_actor_set_attachment (actor, CS_ATTACHMENT_COLLIDER, &filled->base);
  if (filled->base.file != NULL)
    cs_scene_add_source (scene, filled->base.file);
}

CsScene *
cs_ldraw_part_read (CsImport import, CsPart part, GError **error)
{
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (import.index, import.detail, import.work.progress);
  const CsAsset *geometry = part.files[CS_ATTACHMENT_GEOMETRY];
  g_autofree char *spelled = geometry != NULL
                               ? g_strdup (geometry->name)
                               : cs_name_with_suffix (cs_part_get_main_file (&part)->name, ".dat");
  g_autofree char *name = cs_text_to_utf8 (cs_text_from_string (spelled));
  CsScene *scene;

  part.name = name;
  scene = cs_ldraw_part_load (loader, &part, error);
  if (scene != NULL && geometry != NULL)
    fill_in (scene, loader, geometry, import);
  return scene;
}

void
cs_ldraw_load_side_files (CsScene *scene, const CsPart *part, CsActor *actor)
{
  for (CsAttachmentKind kind = CS_FIRST_SIDE_FILE; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    g_autoptr (CsAttachment) attachment = NULL;

    if (part->files[kind] == NULL || cs_actor_get_attachment (actor, kind) != NULL)
      continue;
    attachment = cs_attachment_load (kind, part->files[kind]);
    cs_actor_set_attachment (actor, kind, attachment);
    cs_scene_add_source (scene, part->files[kind]->path);
  }
}
