#include "importers/models/place.h"

#include "importers/ldraw/unplaced.h"

/* Studio calls a hinge or a turntable a flexible part too. A hose has more segments than this. */
#define MAX_JOINTED 4

typedef struct {
  CsScene *scene;
  GHashTable *submodels;
  const CsPaletteChain *colors;
  const CsLdrawFile *file;   /* The one that is open */
  const gboolean *is_shared; /* For each of its blocks, as in CsGroup */
} Placer;

/* What a line inherits from the one that places its submodel. */
typedef struct {
  CsTransform transform;
  CsPaint paint;
  const char *color_name; /* May be NULL */
  guint32 color;
  gboolean has_unknown_color;
  guint group;          /* As in CsActor */
  gboolean is_flexible; /* That group is a flexible part */
  gboolean is_jointed;  /* It bends only at a hinge, between a few rigid parts */
  guint step;           /* Within a flexible part: the step that adds it */
} Context;

static const CsSubmodel *
get_submodel (const Placer *placer, const CsLdrawNode *node)
{
  return g_hash_table_lookup (placer->submodels, node);
}

static gboolean
is_section (const CsPiece *piece)
{
  return piece != NULL && piece->is_section;
}

/* The number of lines from @first on that make up one flexible part, or 0 if none begins there. Where no
 * program has marked them, they are two or more parts of the type Flexible_Section, with at most primitives
 * between them. */
static guint
measure_flexible (const CsLdrawBlock *block, const CsSubmodel *submodel, guint first)
{
  const CsPiece *piece = submodel->pieces[block->refs[first].name];
  guint run = block->refs[first].run, end = first + 1;

  if (run == 0 && piece != NULL && piece->node != NULL && piece->node->block->marks & CS_MARK_FLEXIBLE)
    return 1;
  if (run == 0 && !is_section (piece))
    return 0;
  for (guint i = end; i < block->n_refs && block->refs[i].run == run; i++) {
    piece = submodel->pieces[block->refs[i].name];
    if (run > 0 || is_section (piece))
      end = i + 1;
    else if (piece == NULL || piece->actor.is_part)
      break;
  }
  return run > 0 || end > first + 1 ? end - first : 0;
}

/* Opens @group where @context is, and makes @context that of what is inside it. */
static guint
enter_group (const Placer *placer, CsGroup group, Context *context)
{
  guint index;

  group.parent = context->group;
  group.transform = context->transform;
  index = cs_scene_open_group (placer->scene, group);
  context->group = index + 1;
  context->is_flexible = group.is_flexible;
  context->step = group.step;
  return index;
}

static void place_block (const Placer *placer, const CsLdrawNode *node, const Context *context);

static void
place_submodel (const Placer *placer, const CsLdrawNode *parent, const CsLdrawRef *ref, Context context)
{
  const CsLdrawNode *node = parent->children[ref->name];
  const CsLdrawName *name = &parent->block->names[ref->name];
  CsGroup group = {
    .name = node->block->name != NULL ? node->block->name : name->spelled,
    .part_name = node->block->flexible_name,
    .description = node->block->description,
    .file = parent->file->path,
    .line = ref->line,
    .step = ref->step,
    .is_shared = node->file == placer->file && placer->is_shared[node->block - node->file->blocks],
    .is_flexible = (node->block->marks & CS_MARK_FLEXIBLE) != 0,
  };
  guint index = CS_NO_INDEX;

  group.is_repeated =
    GPOINTER_TO_UINT (g_hash_table_lookup (get_submodel (placer, parent)->n_placements, node)) > 1;
  if (!context.is_flexible) {
    index = enter_group (placer, group, &context);
    context.is_jointed = group.part_name != NULL && node->n_placements <= MAX_JOINTED;
  }
  place_block (placer, node, &context);
  if (index != CS_NO_INDEX)
    cs_scene_close_group (placer->scene, index);
}

/* The run of @ref if that is a part which LeoCAD has bent, or NULL. */
static const CsLdrawRun *
get_bent_run (const CsLdrawBlock *block, const CsLdrawRef *ref)
{
  return ref->run > 0 && !cs_aabb_is_empty (block->runs[ref->run - 1].bend) ? &block->runs[ref->run - 1]
                                                                            : NULL;
}

/* The library has the part straight, which is not how it lies in the model, so it gets no shape at all. */
static CsMesh *
bent_mesh_new (const CsMesh *straight, const CsLdrawRun *run)
{
  CsMesh *mesh = cs_mesh_new_for_file (straight->source->base.file);

  mesh->source->description = g_strdup (cs_mesh_source_get_title (straight->source));
  mesh->source->is_bent = TRUE;
  mesh->bounds = run->bend;
  return mesh;
}

static void
place_piece (const Placer *placer, const CsPiece *piece, const CsLdrawNode *parent, const CsLdrawRef *ref,
             const Context *context)
{
  const CsLdrawRun *bent = piece->node != NULL ? get_bent_run (parent->block, ref) : NULL;
  g_autoptr (CsMesh) bent_mesh = bent != NULL ? bent_mesh_new (piece->actor.mesh, bent) : NULL;
  CsActor actor = piece->actor;

  if (bent != NULL)
    actor = (CsActor){ .name = actor.name, .is_part = TRUE, .mesh = bent_mesh };
  actor.id = placer->scene->actors.len + 1;
  actor.transform = context->transform;
  actor.paint = context->paint;
  actor.color = context->color;
  actor.color_name = context->color_name;
  actor.has_unknown_color = context->has_unknown_color;
  actor.file = parent->file->path;
  actor.line = ref->line;
  actor.step = context->is_flexible ? context->step : ref->step;
  actor.group = context->group;
  actor.filter.group = context->is_flexible ? context->group : 0;
  if (actor.material == CS_MATERIAL_RIGID && context->is_flexible && !context->is_jointed)
    actor.material = CS_MATERIAL_CORD;
  placer->scene->has_steps |= actor.step > 1;
  cs_scene_add_actor (placer->scene, &actor);
}

static void
place_line (const Placer *placer, const CsLdrawNode *node, const CsLdrawRef *ref, Context context)
{
  const CsPaletteChain colors = { &node->file->palette, placer->colors };
  const CsPiece *piece = get_submodel (placer, node)->pieces[ref->name];
  g_autofree char *color_name = cs_palette_dup_name (&colors, ref->color, context.color_name);

  context.transform = cs_transform_compose (&context.transform, &ref->transform);
  context.paint = cs_palette_resolve (&colors, ref->color, context.paint);
  context.color_name = color_name;
  if (ref->color != CS_LDRAW_MAIN_COLOR) {
    context.color = ref->color;
    context.has_unknown_color = cs_palette_lacks (&colors, ref->color);
  }
  if (piece != NULL)
    place_piece (placer, piece, node, ref, &context);
  else if (g_hash_table_contains (get_submodel (placer, node)->n_placements, node->children[ref->name]))
    place_submodel (placer, node, ref, context);
}

static void
place_flexible (const Placer *placer, const CsLdrawNode *node, const CsLdrawRef *refs, guint n_refs,
                Context context)
{
  const CsPiece *first = get_submodel (placer, node)->pieces[refs->name];
  gboolean is_named_by_run = first == NULL || (refs->run > 0 && get_bent_run (node->block, refs) == NULL);
  guint index = enter_group (
    placer,
    (CsGroup){ .name = is_named_by_run ? node->block->runs[refs->run - 1].name : first->name,
               .description =
                 !is_named_by_run && first->node != NULL ? first->node->block->description : NULL,
               .file = node->file->path,
               .line = is_named_by_run ? node->block->runs[refs->run - 1].line : refs->line,
               .step = refs->step,
               .is_flexible = TRUE },
    &context);

  for (guint i = 0; i < n_refs; i++)
    place_line (placer, node, &refs[i], context);
  cs_scene_close_group (placer->scene, index);
}

/* It has no segments, and is there to be counted as a part that is not checked. */
static void
place_unmade (const Placer *placer, const CsLdrawNode *node, const CsLdrawRun *run, Context context)
{
  CsGroup group = { .name = run->name,
                    .file = node->file->path,
                    .line = run->line,
                    .step = node->block->last_step,
                    .is_flexible = TRUE };

  cs_scene_close_group (placer->scene, enter_group (placer, group, &context));
}

static void
place_block (const Placer *placer, const CsLdrawNode *node, const Context *context)
{
  const CsSubmodel *submodel = get_submodel (placer, node);
  const CsLdrawBlock *block = node->block;

  if (submodel->loose != NULL)
    cs_scene_add_scenery (
      placer->scene, &(CsScenery){ submodel->loose, context->transform, context->paint, context->group });
  for (guint i = 0; i < block->n_refs;) {
    guint n_segments = context->is_flexible ? 0 : measure_flexible (block, submodel, i);

    if (n_segments > 0)
      place_flexible (placer, node, &block->refs[i], n_segments, *context);
    else
      place_line (placer, node, &block->refs[i], *context);
    i += MAX (n_segments, 1);
  }
  for (guint i = 0; i < block->n_runs && !context->is_flexible; i++) {
    if (block->runs[i].is_unmade)
      place_unmade (placer, node, &block->runs[i], *context);
  }
}

void
cs_ldraw_place (CsScene *scene, const CsLdrawNode *root, GHashTable *submodels, const CsPaletteChain *colors)
{
  g_autofree gboolean *is_shared = cs_ldraw_find_shared (root->file);
  const Placer *placer = &(Placer){ scene, submodels, colors, root->file, is_shared };
  Context context = { .transform = CS_TRANSFORM_IDENTITY,
                      .paint = CS_PAINT_DEFAULT,
                      .color = CS_LDRAW_MAIN_COLOR };
  CsGroup whole = { .name = root->block->name != NULL ? root->block->name : placer->scene->name,
                    .description = root->block->description,
                    .file = root->file->path,
                    .line = root->block->line,
                    .step = 1,
                    .is_flexible = TRUE };

  if (root->block->marks & CS_MARK_FLEXIBLE)
    enter_group (placer, whole, &context);
  place_block (placer, root, &context);
  if (context.is_flexible)
    cs_scene_close_group (placer->scene, 0);
}
