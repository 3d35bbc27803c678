#include "src/paint/scene-surfaces.h"

#include "src/paint/volume-marks.h"
#include "src/render/coarsen.h"

/* A model whose placed parts have fewer triangles than this is drawn in full at any size, even by a software
 * renderer. */
#define HEAVY_SCENE 200000
#define N_COARSE_LEVELS 3

typedef struct {
  CsMesh **meshes;
  CsSurface **surfaces;
  float first_cell; /* 0 for no coarser surfaces */
} Batch;

static void
add_coarser (CsSurface *surface, const CsMesh *mesh, float cell, int n_levels)
{
  g_autoptr (CsMesh) coarse = cs_mesh_coarsen (mesh, cell);

  /* A part that would vanish stays as it is. */
  if (coarse->n_faces < 4)
    return;
  surface->coarser = cs_surface_new (coarse);
  surface->coarser->error = cell / 2;
  if (n_levels > 1)
    add_coarser (surface->coarser, coarse, 2.4f * cell, n_levels - 1);
}

static void
make_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++) {
    batch->surfaces[i] = cs_surface_new (batch->meshes[i]);
    if (batch->first_cell > 0 && batch->meshes[i]->n_faces > 0)
      add_coarser (batch->surfaces[i], batch->meshes[i], batch->first_cell, N_COARSE_LEVELS);
  }
}

/* Shares the surfaces that @previous has, which may be NULL. Returns NULL if cancelled. */
static GHashTable *
make_table (const CsScene *scene, GHashTable *previous, CsWork work)
{
  g_autoptr (GHashTable) distinct = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) table =
    g_hash_table_new_full (NULL, NULL, (GDestroyNotify) cs_mesh_unref, (GDestroyNotify) cs_surface_unref);
  g_autofree CsMesh **meshes = NULL;
  g_autofree CsSurface **surfaces = NULL;
  guint64 n_triangles = 0;
  gboolean finished, heavy;
  guint n;

  for (guint i = 0; i < scene->actors.len + scene->n_scenery; i++) {
    CsMesh *mesh = i < scene->actors.len ? cs_scene_get_actor (scene, i)->mesh
                                         : scene->scenery[i - scene->actors.len].mesh;
    CsSurface *known = previous != NULL ? g_hash_table_lookup (previous, mesh) : NULL;

    if (known != NULL) {
      g_hash_table_insert (table, cs_mesh_ref (mesh), cs_surface_ref (known));
    } else if (mesh != NULL) {
      g_hash_table_add (distinct, mesh);
      n_triangles += mesh->n_faces;
    }
  }
  heavy = cs_scene_has (scene, CS_TRAIT_MANY_PARTS) && n_triangles > HEAVY_SCENE;
  meshes = (CsMesh **) g_hash_table_get_keys_as_array (distinct, &n);
  surfaces = g_new0 (CsSurface *, n);
  finished = cs_parallel_for (work, n, 1, make_range,
                              &(Batch){ meshes, surfaces, heavy ? scene->caps.units.grid / 5 : 0 });
  for (guint i = 0; i < n; i++) {
    if (surfaces[i] != NULL)
      g_hash_table_insert (table, cs_mesh_ref (meshes[i]), surfaces[i]);
  }
  return finished ? g_steal_pointer (&table) : NULL;
}

/* @diff and @before are both NULL, or else give the earlier surfaces that can be reused. */
static CsSceneSurfaces *
prepare (const CsScene *scene, CsWork work, const CsSceneDiff *diff, const CsSceneSurfaces *before)
{
  GHashTable *by_mesh = make_table (scene, before != NULL ? before->by_mesh : NULL, work);
  CsSceneSurfaces *surfaces;

  if (by_mesh == NULL)
    return NULL;
  surfaces = g_atomic_rc_box_new0 (CsSceneSurfaces);
  surfaces->by_mesh = by_mesh;
  if (scene->bsp_model != NULL && scene->bsp_model->bsp != NULL)
    surfaces->bsp = before != NULL && diff->before->bsp_model == scene->bsp_model
                      ? cs_surface_ref (before->bsp)
                      : cs_depth_surface_new (scene->bsp_model->bsp);
  return surfaces;
}

CsSceneSurfaces *
cs_scene_surfaces_new (const CsScene *scene, CsWork work)
{
  return prepare (scene, work, NULL, NULL);
}

CsSceneSurfaces *
cs_scene_surfaces_update (CsSceneSurfaces *before, const CsSceneDiff *diff)
{
  gboolean has_all = diff->actors != NULL;

  for (guint i = 0; has_all && i < diff->actors->len; i++) {
    const CsMesh *mesh = cs_scene_get_actor (diff->after, g_array_index (diff->actors, guint, i))->mesh;

    has_all = mesh == NULL || g_hash_table_contains (before->by_mesh, mesh);
  }
  return has_all ? cs_scene_surfaces_ref (before) : prepare (diff->after, (CsWork){ 0 }, diff, before);
}

CsSceneSurfaces *
cs_scene_surfaces_ref (CsSceneSurfaces *surfaces)
{
  return g_atomic_rc_box_acquire (surfaces);
}

static void
clear_surfaces (gpointer data)
{
  CsSceneSurfaces *surfaces = data;

  g_hash_table_unref (surfaces->by_mesh);
  g_clear_pointer (&surfaces->bsp, cs_surface_unref);
}

void
cs_scene_surfaces_unref (CsSceneSurfaces *surfaces)
{
  g_atomic_rc_box_release_full (surfaces, clear_surfaces);
}
