#include "src/render/picture.h"

static guint
hash_batch (gconstpointer key)
{
  return g_direct_hash (((const CsBatch *) key)->surface);
}

static gboolean
batches_equal (gconstpointer key_a, gconstpointer key_b)
{
  const CsBatch *a = key_a, *b = key_b;

  return a->surface == b->surface && a->finish == b->finish && a->mirrored == b->mirrored &&
         a->is_in_focus == b->is_in_focus;
}

static void
free_batch (gpointer data)
{
  CsBatch *batch = data;

  cs_surface_unref (batch->surface);
  g_array_unref (batch->instances);
  g_free (batch);
}

CsPicture *
cs_picture_new (void)
{
  CsPicture *picture = g_new (CsPicture, 1);

  *picture = (CsPicture){
    .batches = g_ptr_array_new_with_free_func (free_batch),
    .batch_set = g_hash_table_new (hash_batch, batches_equal),
    .boxes = g_array_new (FALSE, FALSE, sizeof (CsInstance)),
    .marks = g_array_new (FALSE, FALSE, sizeof (CsInstance)),
    .lines = g_array_new (FALSE, FALSE, sizeof (CsEdgeVertex)),
    .bounds = CS_AABB_EMPTY,
  };
  return picture;
}

void
cs_picture_free (CsPicture *picture)
{
  g_hash_table_unref (picture->batch_set);
  g_ptr_array_unref (picture->batches);
  g_array_unref (picture->boxes);
  g_array_unref (picture->marks);
  g_array_unref (picture->lines);
  g_free (picture);
}

static void
add_bounds (CsPicture *picture, CsAabb bounds)
{
  if (cs_aabb_is_finite (bounds))
    picture->bounds = cs_aabb_union (picture->bounds, bounds);
}

void
cs_picture_add_finished (CsPicture *picture, CsSurface *surface, const CsTransform *placement, CsPaint paint,
                         CsFinish finish)
{
  CsInstance instance = { *placement, cs_rgba (paint.fill), cs_rgba (paint.edge) };
  CsBatch wanted = {
    .surface = surface,
    .finish = finish,
    .mirrored = cs_transform_determinant (placement) < 0,
    .is_in_focus = picture->adds_focus,
  };
  CsBatch *batch;

  batch = g_hash_table_lookup (picture->batch_set, &wanted);
  if (batch == NULL) {
    batch = g_memdup2 (&wanted, sizeof wanted);
    batch->surface = cs_surface_ref (surface);
    batch->instances = g_array_new (FALSE, FALSE, sizeof (CsInstance));
    g_ptr_array_add (picture->batches, batch);
    g_hash_table_add (picture->batch_set, batch);
  }
  g_array_append_val (batch->instances, instance);
  picture->has_coarser |= surface->coarser != NULL;
  picture->n_drawn += surface->n_vertices > 0 || surface->n_edge_vertices > 0 || surface->n_boxes > 0;
  add_bounds (picture, cs_aabb_transform (surface->bounds, placement));
}

void
cs_picture_add_surface (CsPicture *picture, CsSurface *surface, const CsTransform *placement, CsPaint paint,
                        gboolean ghost)
{
  cs_picture_add_finished (picture, surface, placement, paint,
                           ghost                           ? CS_FINISH_GHOST
                           : cs_rgba (paint.fill).a < 0xff ? CS_FINISH_TRANSLUCENT
                                                           : CS_FINISH_SOLID);
}

void
cs_picture_add_box (CsPicture *picture, const CsTransform *frame, CsColor color)
{
  CsInstance instance = { *frame, cs_rgba (color), cs_rgba (color) };

  g_array_append_val (picture->boxes, instance);
  add_bounds (picture, cs_aabb_around (frame->origin, cs_transform_extent (frame, cs_vec3_splat (1))));
}

void
cs_picture_add_mark (CsPicture *picture, const CsTransform *frame, CsColor color)
{
  CsInstance instance = { *frame, cs_rgba (color), cs_rgba (color) };

  g_array_append_val (picture->marks, instance);
  add_bounds (picture, cs_aabb_around (frame->origin, cs_transform_extent (frame, cs_vec3_splat (1))));
}

void
cs_picture_add_line (CsPicture *picture, CsVec3 from, CsVec3 to, CsColor color)
{
  CsEdgeVertex ends[] = { { from, cs_rgba (color) }, { to, cs_rgba (color) } };

  g_array_append_vals (picture->lines, ends, 2);
  add_bounds (picture, (CsAabb){ cs_vec3_min (from, to), cs_vec3_max (from, to) });
}
