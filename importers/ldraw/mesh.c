#include "importers/ldraw/mesh.h"

#include "collision/base/grow.h"
#include "collision/surface/likeness.h"
#include "importers/io/limits.h"
#include "importers/ldraw/studs.h"

#include <glib/gi18n-lib.h>

/* What a subfile inherits from those above it. */
typedef struct {
  CsTransform transform;
  CsPaint paint;
  const CsPaletteChain *colors;
  gboolean invert;
  gboolean cull;
} Context;

static CsColor
resolve (const Context *context, guint32 code)
{
  return cs_palette_resolve (context->colors, code, context->paint).fill;
}

static void
add_own_geometry (CsMesh *mesh, const CsLdrawBlock *block, const Context *context)
{
  const CsTransform *t = &context->transform;

  /* A mirror turns the winding round, just as INVERTNEXT does. */
  int flip = context->invert != (cs_transform_determinant (t) < 0);

  for (guint i = 0; i < block->n_faces; i++) {
    const CsFace *face = &block->faces[i];
    mesh->faces[mesh->n_faces++] = (CsFace){
      .points = { cs_transform_point (t, face->points[0]), cs_transform_point (t, face->points[1 + flip]),
                  cs_transform_point (t, face->points[2 - flip]) },
      .color = resolve (context, face->color),
      .two_sided = face->two_sided || !context->cull,
    };
  }
  for (guint i = 0; i < block->n_edges; i++) {
    const CsEdge *edge = &block->edges[i];

    cs_mesh_add_edge (mesh, cs_transform_point (t, edge->points[0]), cs_transform_point (t, edge->points[1]),
                      resolve (context, edge->color));
  }
  for (guint i = 0; i < block->n_contours; i++) {
    const CsContour *contour = &block->contours[i];

    mesh->contours = CS_GROW (mesh->contours, mesh->n_contours);
    mesh->contours[mesh->n_contours++] = (CsContour){
      .points = { cs_transform_point (t, contour->points[0]), cs_transform_point (t, contour->points[1]) },
      .controls = { cs_transform_point (t, contour->controls[0]),
                    cs_transform_point (t, contour->controls[1]) },
      .color = resolve (context, contour->color),
    };
  }
}

static void
expand (CsMesh *mesh, const CsLdrawNode *node, Context context)
{
  const CsPaletteChain colors = { &node->file->palette, context.colors };

  if (node->file->palette.paints != NULL)
    context.colors = &colors;
  add_own_geometry (mesh, node->block, &context);

  for (guint i = 0; i < node->block->n_refs; i++) {
    const CsLdrawRef *ref = &node->block->refs[i];

    if (node->children[ref->name] == NULL)
      continue;
    expand (mesh, node->children[ref->name],
            (Context){
              .transform = cs_transform_compose (&context.transform, &ref->transform),
              .paint = cs_palette_resolve (context.colors, ref->color, context.paint),
              .colors = context.colors,
              .invert = context.invert != ref->invert,
              .cull = context.cull && ref->cull,
            });
  }
}

static Context
outermost (const CsPaletteChain *colors)
{
  return (
    Context){ CS_TRANSFORM_IDENTITY, { CS_COLOR_INHERIT_FILL, CS_COLOR_INHERIT_EDGE }, colors, FALSE, TRUE };
}

/* The description of the part that a "~Moved to" part ends up at, or NULL if @node is not one. */
static const char *
find_moved_description (const CsLdrawNode *node)
{
  const char *description = NULL;

  while (node->block->description != NULL &&
         g_ascii_strncasecmp (node->block->description, "~Moved to", strlen ("~Moved to")) == 0 &&
         (node = cs_ldraw_node_get_wrapped (node)) != NULL)
    description = node->block->description;
  return description;
}

CsMesh *
cs_ldraw_mesh_new (const CsLdrawNode *node, const CsPaletteChain *colors, CsDetail detail)
{
  CsMesh *mesh = cs_mesh_new_for_file (node->file->path);
  CsAabb bounds;

  mesh->source->description = g_strdup (node->block->description);
  mesh->source->title = g_strdup (find_moved_description (node));
  cs_ldraw_node_collect_problems (node, &mesh->source->base.problems);
  if (node->n_elements > CS_MAX_PART_ELEMENTS) {
    cs_diagnostics_add (
      &mesh->source->base.problems, CS_CODE_LIMIT_EXCEEDED, mesh->source->base.file, 0,
      _ ("The part expands to more than %u triangles, lines and subfiles, which is the limit"),
      CS_MAX_PART_ELEMENTS);
    return mesh;
  }
  bounds = cs_ldraw_node_bounds (node);
  if (node->n_triangles > 0 && !cs_aabb_is_finite (bounds)) {
    cs_diagnostics_add (&mesh->source->base.problems, CS_CODE_LIMIT_EXCEEDED, mesh->source->base.file, 0,
                        _ ("The part is scaled beyond the range of numbers"));
    return mesh;
  }

  mesh->source->whole = node->whole;
  mesh->source->content_hash = node->content_hash;
  mesh->source->studs = cs_ldraw_list_studs (node);
  mesh->n_triangles = (guint) node->n_triangles;
  mesh->bounds = bounds;
  if (detail != CS_DETAIL_MEASURE) {
    mesh->faces = g_new (CsFace, mesh->n_triangles);
    expand (mesh, node, outermost (colors));
  }
  return mesh;
}

CsMesh *
cs_ldraw_mesh_new_loose (const CsLdrawNode *node, const CsPaletteChain *colors)
{
  CsMesh *mesh = cs_mesh_new_for_file (node->file->path);
  Context context = outermost (colors);

  mesh->faces = g_new (CsFace, node->block->n_faces);
  add_own_geometry (mesh, node->block, &context);
  mesh->source->whole = mesh->source->embedded = TRUE;
  mesh->n_triangles = mesh->n_faces;
  mesh->bounds = cs_faces_bounds (mesh->faces, mesh->n_faces, &CS_TRANSFORM_IDENTITY);
  return mesh;
}

void
cs_ldraw_add_sources (CsScene *scene, const CsLdrawNode *node)
{
  g_autoptr (GPtrArray) nodes = cs_ldraw_node_list (node);

  for (guint i = 0; i < nodes->len; i++) {
    const CsLdrawNode *below = g_ptr_array_index (nodes, i);

    cs_scene_add_source (scene, below->file->path);
  }
}

double
cs_ldraw_measure_likeness (const CsLdrawNode *a, const CsLdrawNode *b, float play)
{
  const CsPaletteChain colors = { &a->file->palette, NULL };
  g_autoptr (CsMesh) first = cs_ldraw_mesh_new (a, &colors, CS_DETAIL_FACES);
  g_autoptr (CsMesh) second = cs_ldraw_mesh_new (b, &colors, CS_DETAIL_FACES);

  return cs_mesh_measure_likeness (first, second, play);
}
