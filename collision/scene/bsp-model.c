#include "collision/scene/bsp-model.h"

#include "collision/math/decimal.h"

#include <glib/gi18n-lib.h>

CsBspModel *
cs_bsp_model_new (void)
{
  CsBspModel *model = g_new0 (CsBspModel, 1);

  model->handles = g_ptr_array_new_with_free_func (g_free);
  cs_bsp_model_measure (model);
  return model;
}

void
cs_bsp_model_free (CsBspModel *model)
{
  cs_soup_clear (&model->soup);
  g_clear_pointer (&model->bsp, cs_bsp_free);
  g_ptr_array_unref (model->handles);
  g_free (model);
}

void
cs_bsp_model_measure (CsBspModel *model)
{
  const CsSoup *soup = &model->soup;
  CsAabb bounds = CS_AABB_EMPTY;

  for (guint n = 0; n < soup->n_polygons; n++) {
    const CsPolygon *polygon = &soup->polygons[n];

    for (guint i = 0; i < polygon->count && !cs_material_is_clipper (&soup->materials[polygon->material]);
         i++)
      bounds = cs_aabb_add_point (bounds, soup->corners[polygon->first + i].position);
  }
  model->bounds =
    cs_aabb_is_empty (bounds) ? cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (0.5f)) : bounds;
}

void
cs_bsp_model_check (const CsBspModel *model, const char *file, CsDiagnostics *problems)
{
  CsVec3 nearest = cs_vec3_min (cs_vec3_max (cs_vec3_splat (0), model->bounds.min), model->bounds.max);

  if (cs_vec3_length (nearest) > fmaxf (cs_vec3_distance (model->bounds.min, model->bounds.max), 1))
    cs_diagnostics_add (problems, CS_CODE_ORIGIN_FAR, file, 0,
                        _ ("The origin is %s m from the object, which is more than its size. The game places "
                           "an object by its origin"),
                        cs_decimal (cs_vec3_length (nearest), 1).text);
  if (model->bsp != NULL)
    cs_bsp_check (model->bsp, file, problems);
  else
    cs_diagnostics_add (problems, CS_CODE_LIMIT_EXCEEDED, file, 0, "%s", cs_bsp_explain_limits ());
}

char *
cs_bsp_describe_excess (guint depth)
{
  return g_strdup_printf (_ ("The BSP tree is %u deep, and more than %d can crash the game"), depth,
                          CS_BSP_SAFE_DEPTH);
}

void
cs_bsp_check (const CsBsp *bsp, const char *file, CsDiagnostics *problems)
{
  if (bsp->depth > CS_BSP_SAFE_DEPTH) {
    g_autofree char *message = cs_bsp_describe_excess (bsp->depth);

    cs_diagnostics_add (problems, CS_CODE_BSP_DEPTH, file, 0, "%s", message);
  }
  if (cs_bsp_split_share (bsp) > CS_BSP_SAFE_SPLITS)
    cs_diagnostics_add (problems, CS_CODE_BSP_SPLITS, file, 0,
                        _ ("Splitting adds %u polygons to %u, which is more than a quarter"), bsp->n_splits,
                        bsp->n_polygons);
}

const char *
cs_bsp_explain_limits (void)
{
  return _ ("No BSP tree was built: the limits are 200,000 polygons, 1,000,000 splits and a depth of 5,000");
}
