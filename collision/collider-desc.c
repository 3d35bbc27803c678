#include "collision/collider-desc.h"

#include "collision/grow.h"

CsColliderDesc *
cs_collider_desc_new (const char *file)
{
  CsColliderDesc *desc = g_atomic_rc_box_new0 (CsColliderDesc);

  desc->enabled = TRUE;
  desc->file = g_strdup (file);
  return desc;
}

CsColliderDesc *
cs_collider_desc_ref (CsColliderDesc *desc)
{
  return g_atomic_rc_box_acquire (desc);
}

static void
clear_desc (gpointer data)
{
  CsColliderDesc *desc = data;

  for (guint i = 0; i < desc->n_shapes; i++)
    cs_shape_clear (&desc->shapes[i]);
  g_free (desc->shapes);
  g_free (desc->file);
  cs_diagnostics_clear (&desc->problems);
}

void
cs_collider_desc_unref (CsColliderDesc *desc)
{
  g_atomic_rc_box_release_full (desc, clear_desc);
}

void
cs_collider_desc_add (CsColliderDesc *desc, CsShape shape)
{
  desc->shapes = CS_GROW (desc->shapes, desc->n_shapes);
  desc->shapes[desc->n_shapes++] = shape;
}

CsFaults
cs_collider_desc_get_faults (const CsColliderDesc *desc, guint shape)
{
  const CsShape *authored = &desc->shapes[shape];
  gboolean is_point =
    desc->allows_points && authored->type == CS_SHAPE_SPHERE && authored->sphere.radius == 0;

  return cs_shape_faults (authored) & ~(is_point ? CS_FAULT_SIZE : CS_FAULT_NONE);
}

gboolean
cs_collider_desc_is_usable (const CsColliderDesc *desc, guint shape)
{
  CsFaults allowed = desc->signed_sizes ? CS_FAULT_NEGATIVE_SIZE : CS_FAULT_NONE;

  return (cs_collider_desc_get_faults (desc, shape) & ~allowed) == 0;
}
