#include "collision/scene/collider-desc.h"

#include "collision/base/grow.h"

#include <glib/gi18n-lib.h>

CsColliderDesc *
cs_collider_desc_new (const char *file)
{
  CsColliderDesc *desc = g_atomic_rc_box_new0 (CsColliderDesc);

  desc->enabled = TRUE;
  desc->base = (CsAttachment){ .kind = CS_ATTACHMENT_COLLIDER, .file = g_strdup (file) };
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
  cs_attachment_clear_base (&desc->base);
}

void
cs_collider_desc_unref (CsColliderDesc *desc)
{
  g_atomic_rc_box_release_full (desc, clear_desc);
}

CsColliderDesc *
cs_collider_desc_copy (const CsColliderDesc *desc, gboolean with_shapes)
{
  CsColliderDesc *copy = g_atomic_rc_box_new (CsColliderDesc);

  *copy = *desc;
  copy->shapes = NULL;
  copy->n_shapes = 0;
  copy->base = cs_attachment_copy_base (&desc->base);
  for (guint i = 0; with_shapes && i < desc->n_shapes; i++)
    cs_collider_desc_add (copy, cs_shape_copy (&desc->shapes[i]));
  return copy;
}

gboolean
cs_collider_desc_equal (const CsColliderDesc *a, const CsColliderDesc *b)
{
  gboolean same = a != NULL && b != NULL && a->n_shapes == b->n_shapes && !a->enabled == !b->enabled &&
                  !a->trigger == !b->trigger;

  for (guint i = 0; same && a != b && i < a->n_shapes; i++)
    same = cs_shape_equal (&a->shapes[i], &b->shapes[i]);
  return same || a == b;
}

void
cs_collider_desc_set (CsColliderDesc **slot, CsColliderDesc *desc)
{
  if (desc != NULL)
    cs_collider_desc_ref (desc);
  g_clear_pointer (slot, cs_collider_desc_unref);
  *slot = desc;
}

gboolean
cs_collider_desc_is_blank (const CsColliderDesc *desc)
{
  return desc == NULL || (desc->n_shapes == 0 && desc->base.problems.len == 0);
}

char *
cs_collider_desc_describe_origin (const CsColliderDesc *desc)
{
  g_autofree char *name = NULL;

  if (desc == NULL || desc->base.origin == CS_ORIGIN_AUTHORED)
    return NULL;
  if (desc->base.origin == CS_ORIGIN_GENERATED)
    return g_strdup (_ ("generated collider"));
  name = g_filename_display_basename (desc->base.file);
  return g_strdup_printf (_ ("collider taken from %s"), name);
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
  return cs_shape_faults_under (&desc->shapes[shape], desc->rules);
}

gboolean
cs_collider_desc_is_usable (const CsColliderDesc *desc, guint shape)
{
  return cs_shape_is_usable (&desc->shapes[shape], desc->rules);
}

CsCollider *
cs_collider_desc_cook (const CsColliderDesc *desc)
{
  return cs_collider_new (desc->shapes, desc->n_shapes, desc->rules);
}

const char *
cs_shape_type_label (CsShapeType type)
{
  static const char *const labels[] = {
    N_ ("Box"), N_ ("Sphere"), N_ ("Capsule"), N_ ("Convex volume"), N_ ("Static mesh"),
  };

  return _ (labels[type]);
}
