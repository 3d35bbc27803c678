#include "importers/parts/fill.h"

#include "importers/col/col.h"
#include "importers/ldraw/mesh.h"
#include "importers/ldraw/names.h"
#include "importers/parts/fit-cache.h"
#include "importers/parts/prints.h"

/* The longest chain of wrapped or printed parts that is followed. */
#define MAX_HOPS 8

/* The usable boxes of @desc, placed. Returns NULL if there are none, or if that shears them. */
static CsColliderDesc *
take_boxes (const CsColliderDesc *desc, const CsTransform *placement, CsOrigin origin)
{
  g_autoptr (CsColliderDesc) taken = cs_collider_desc_new (desc->base.file);

  taken->base.origin = origin;
  taken->rules.signed_sizes = TRUE;
  for (guint i = 0; i < desc->n_shapes; i++) {
    CsShape shape = desc->shapes[i];
    CsTransform frame = cs_box_frame (&shape.box);

    if (!cs_collider_desc_is_usable (desc, i))
      continue;
    frame = cs_transform_compose (placement, &frame);
    shape.box = cs_box_from_frame (&frame);
    if (cs_shape_faults (&shape) != CS_FAULT_NONE)
      return NULL;
    cs_collider_desc_add (taken, shape);
  }
  return taken->n_shapes > 0 ? g_steal_pointer (&taken) : NULL;
}

static gboolean
keeps_lengths (const CsTransform *t)
{
  for (int axis = 0; axis < 3; axis++) {
    if (!(fabsf (cs_vec3_length (t->axes[axis]) - 1) < 0.01f))
      return FALSE;
  }
  return TRUE;
}

static CsColliderDesc *fill (CsLdrawLoader *loader, CsLdrawNode *node, const char *name, int hops,
                             const CsProgress *progress);

static CsColliderDesc *
borrow (CsLdrawLoader *loader, CsLdrawNode *lender, const char *name, const CsTransform *placement, int hops,
        const CsProgress *progress)
{
  const CsAsset *asset = cs_library_index_find_partner (cs_ldraw_loader_get_index (loader), name, ".col");
  g_autoptr (CsColliderDesc) own = asset != NULL ? cs_col_load (asset) : NULL;
  g_autoptr (CsColliderDesc) filled = NULL;

  if (own != NULL && own->n_shapes > 0)
    return take_boxes (own, placement, CS_ORIGIN_BORROWED);
  filled = fill (loader, lender, name, hops + 1, progress);
  return filled != NULL ? take_boxes (filled, placement, filled->base.origin) : NULL;
}

static CsColliderDesc *
fill (CsLdrawLoader *loader, CsLdrawNode *node, const char *name, int hops, const CsProgress *progress)
{
  CsLdrawNode *wrapped = hops < MAX_HOPS ? cs_ldraw_node_get_wrapped (node) : NULL;
  g_auto (CsPlainPart) plain = { 0 };
  g_autoptr (CsColliderDesc) desc = NULL;
  g_autoptr (CsMesh) mesh = NULL;
  g_autofree char *wrapped_name =
    wrapped != NULL ? cs_ldraw_plain_name (node->block->names[node->block->refs[0].name].key) : NULL;

  if (wrapped != NULL && keeps_lengths (&node->block->refs[0].transform))
    desc = borrow (loader, wrapped, wrapped_name, &node->block->refs[0].transform, hops, progress);
  if (desc != NULL)
    return g_steal_pointer (&desc);
  mesh = cs_ldraw_mesh_new (node, cs_ldraw_loader_get_colors (loader), CS_DETAIL_FULL);
  if (hops < MAX_HOPS)
    plain = cs_ldraw_find_plain_part (loader, mesh, name);
  if (plain.node != NULL)
    desc = borrow (loader, plain.node, plain.name, &CS_TRANSFORM_IDENTITY, hops, progress);
  if (desc == NULL)
    desc = cs_fit_cached (mesh, CS_FIT_DEFAULTS, progress);
  return desc != NULL && desc->n_shapes > 0 ? g_steal_pointer (&desc) : NULL;
}

CsColliderDesc *
cs_ldraw_fill (CsLdrawLoader *loader, CsLdrawNode *node, const char *name, const CsProgress *progress)
{
  return fill (loader, node, name, 0, progress);
}
