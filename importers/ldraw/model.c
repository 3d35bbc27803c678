#include "importers/ldraw/model.h"

#include "importers/io/limits.h"
#include "importers/io/problem.h"
#include "importers/ldraw/col.h"
#include "importers/ldraw/fill.h"
#include "importers/ldraw/mesh.h"

#include "importers/ldraw/part.h"
#include <glib/gi18n-lib.h>

/* What all placements of one part have in common. */
typedef struct {
  char *name;
  /* Holds the attachments. Its mesh is NULL until the whole model is known to be within the limit. */
  CsActor actor;
  CsLdrawNode *node; /* May be NULL */
  CsLdrawKind kind;
} Piece;

/* A model block, with its names resolved once for all the times that it is placed. */
typedef struct {
  const Piece **pieces; /* For each name; NULL for a submodel */
  CsMesh *loose;        /* May be NULL */
} Submodel;

typedef struct {
  CsScene *scene;
  CsLdrawLoader *loader;
  const CsPaletteChain *colors;
  CsProgress *progress;
  GPtrArray *bare;       /* The pieces that need a collider filled in; NULL if filling is off */
  GHashTable *submodels; /* Submodel, by node */
  GHashTable *pieces;    /* Piece, by node and name */
  guint64 n_elements;
} Builder;

static void
free_piece (gpointer data)
{
  Piece *piece = data;

  g_free (piece->name);
  cs_actor_clear (&piece->actor);
  g_free (piece);
}

static void
free_submodel (gpointer data)
{
  Submodel *submodel = data;

  g_free (submodel->pieces);
  g_clear_pointer (&submodel->loose, cs_mesh_unref);
  g_free (submodel);
}

/* A part's name, in the letter case of the file or block that was found rather than that of the reference. */
static char *
name_of (const CsLdrawNode *node, const CsLdrawName *name)
{
  g_autofree char *file = node != NULL ? g_path_get_basename (node->file->path) : NULL;

  if (node != NULL && node->block != node->file->blocks &&
      g_ascii_strcasecmp (node->block->name, name->spelled) == 0)
    return g_strdup (node->block->name);
  if (file != NULL && g_ascii_strcasecmp (file, name->spelled) == 0)
    return g_steal_pointer (&file);
  return g_strdelimit (g_strdup (name->spelled), "\\", '/');
}

/* An empty mesh for a part that was not found. It carries the parent's problem with the name, so that the
 * diagnostic leads to an actor. */
static CsMesh *
missing_mesh (const CsLdrawNode *parent, const CsLdrawName *name)
{
  CsMesh *mesh = cs_mesh_new_for_file (NULL);

  for (guint i = 0; i < parent->problems.len; i++) {
    if (parent->problems.items[i]->line == name->line)
      cs_diagnostics_append (&mesh->source->base.problems, parent->problems.items[i]);
  }
  return mesh;
}

/* The collider that the model's own file carries for the part @key, or NULL. */
static CsColliderDesc *
read_embedded_collider (const CsLdrawFile *file, const char *key)
{
  g_autofree char *name = cs_name_with_suffix (key, ".col");
  guint embedded = GPOINTER_TO_UINT (g_hash_table_lookup (file->by_key, name));
  const CsLdrawBlock *block = embedded > 0 ? &file->blocks[embedded - 1] : NULL;

  return block != NULL ? cs_col_read ((CsText){ block->collider->str, block->collider->len }, file->path,
                                      block->collider_line)
                       : NULL;
}

static Piece *
piece_new (Builder *builder, const CsLdrawNode *parent, CsLdrawNode *node, const CsLdrawName *name)
{
  Piece *piece = g_new0 (Piece, 1);
  CsPart part = { 0 };

  piece->actor.name = piece->name = name_of (node, name);
  piece->actor.collider = read_embedded_collider (parent->file, name->key);
  cs_part_find_files (&part, cs_ldraw_loader_get_index (builder->loader), name->key);
  cs_ldraw_load_side_files (builder->scene, &part, &piece->actor);
  piece->actor.is_part = node == NULL || node->type == CS_LDRAW_PART || piece->actor.collider != NULL;
  piece->node = node;
  if (node != NULL)
    builder->n_elements += MIN (node->n_elements, CS_MAX_PART_ELEMENTS);
  else
    piece->actor.mesh = missing_mesh (parent, name);
  if (builder->bare != NULL && node != NULL && piece->actor.is_part) {
    piece->kind = cs_ldraw_kind (node);
    if (cs_collider_desc_is_blank (piece->actor.collider))
      g_ptr_array_add (builder->bare, piece);
  }
  return piece;
}

static const Piece *
get_piece (Builder *builder, const CsLdrawNode *parent, guint name)
{
  CsLdrawNode *node = parent->children[name];
  g_autofree char *key = g_strdup_printf ("%p %s", (gconstpointer) node, parent->block->names[name].key);
  Piece *piece = g_hash_table_lookup (builder->pieces, key);

  if (piece == NULL) {
    piece = piece_new (builder, parent, node, &parent->block->names[name]);
    g_hash_table_insert (builder->pieces, g_steal_pointer (&key), piece);
  }
  return piece;
}

static gboolean
is_submodel (const CsLdrawNode *node)
{
  return node != NULL && node->type == CS_LDRAW_MODEL;
}

static gboolean
check_problems (Builder *builder, const CsLdrawNode *node, GError **error)
{
  const CsDiagnostic *loop = cs_diagnostics_find (&node->problems, CS_CODE_REFERENCE_LOOP);

  if (loop != NULL) {
    g_autofree char *file = g_filename_display_basename (loop->file);

    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("Its submodels form a loop. On line %u of %s, %s"), loop->line, file, loop->message);
    return FALSE;
  }
  cs_diagnostics_extend (&builder->scene->problems, &node->block->problems);
  for (guint i = 0; i < node->problems.len; i++) {
    if (node->problems.items[i]->line == 0)
      cs_diagnostics_append (&builder->scene->problems, node->problems.items[i]);
  }
  return TRUE;
}

static gboolean
may_go_on (const Builder *builder, GError **error)
{
  if (cs_progress_set_error_if_cancelled (builder->progress, error))
    return FALSE;
  if (builder->n_elements > CS_MAX_MODEL_ELEMENTS) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("Its distinct parts have more than %u triangles, lines and subfiles, which is the limit"),
                 CS_MAX_MODEL_ELEMENTS);
    return FALSE;
  }
  return TRUE;
}

/* Loads what @node and the submodels below it place. */
static gboolean
prepare (Builder *builder, const CsLdrawNode *node, GError **error)
{
  const CsLdrawBlock *block = node->block;
  Submodel *submodel;

  if (g_hash_table_contains (builder->submodels, node))
    return TRUE;
  if (!check_problems (builder, node, error))
    return FALSE;
  submodel = g_new0 (Submodel, 1);
  submodel->pieces = g_new0 (const Piece *, block->n_names);
  if (block->n_faces + block->n_edges + block->n_contours > 0)
    submodel->loose = cs_ldraw_mesh_new_loose (node, builder->colors);
  g_hash_table_insert (builder->submodels, (gpointer) node, submodel);

  for (guint i = 0; i < block->n_names; i++) {
    if (!is_submodel (node->children[i]))
      submodel->pieces[i] = get_piece (builder, node, i);
    else if (!prepare (builder, node->children[i], error))
      return FALSE;
    if (!may_go_on (builder, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
expand_pieces (const Builder *builder, GError **error)
{
  GHashTableIter iter;
  gpointer value;

  for (g_hash_table_iter_init (&iter, builder->pieces); g_hash_table_iter_next (&iter, NULL, &value);) {
    Piece *piece = value;

    if (!may_go_on (builder, error))
      return FALSE;
    if (piece->node == NULL)
      continue;
    piece->actor.mesh =
      cs_ldraw_mesh_new (piece->node, builder->colors, cs_ldraw_loader_get_detail (builder->loader));
    piece->actor.mesh->source->embedded = piece->node->block != piece->node->file->blocks;
  }
  return TRUE;
}

static void
fill_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Builder *builder = user_data;

  for (guint i = begin; i < end; i++) {
    Piece *piece = g_ptr_array_index (builder->bare, i);
    CsColliderDesc *filled = cs_ldraw_fill (builder->loader, piece->node, piece->name, builder->progress);

    if (filled != NULL) {
      g_clear_pointer (&piece->actor.collider, cs_collider_desc_unref);
      piece->actor.collider = filled;
    }
  }
}

/* The clash group for @piece, given that of the line before, or 0 outside a hose. A hose is a run of segments
 * on consecutive lines of one submodel. Primitives may stand between them. */
static guint
continue_hose (guint hose, const Piece *piece, const CsScene *scene)
{
  if (piece != NULL && piece->kind == CS_KIND_SEGMENT)
    return hose != 0 ? hose : scene->actors.len + 1;
  return piece != NULL && !piece->actor.is_part ? hose : 0;
}

static void
place (const Builder *builder, const CsLdrawNode *node, const CsTransform *transform, CsPaint paint,
       guint depth)
{
  const Submodel *submodel = g_hash_table_lookup (builder->submodels, node);
  const CsPaletteChain colors = { &node->file->palette, builder->colors };

  guint hose = 0;

  if (submodel->loose != NULL)
    cs_scene_add_scenery (builder->scene, &(CsScenery){ submodel->loose, *transform, paint });

  for (guint i = 0; i < node->block->n_refs; i++) {
    const CsLdrawRef *ref = &node->block->refs[i];
    const Piece *piece = submodel->pieces[ref->name];
    CsActor actor = piece != NULL ? piece->actor : (CsActor){ 0 };

    actor.transform = cs_transform_compose (transform, &ref->transform);
    actor.paint = cs_palette_resolve (&colors, ref->color, paint);
    actor.file = node->file->path;
    actor.line = ref->line;

    hose = continue_hose (hose, piece, builder->scene);
    if (piece != NULL) {
      actor.filter = (CsClashFilter){ hose, piece->kind == CS_KIND_STICKER };

      cs_scene_add_actor (builder->scene, &actor);
    } else {
      const CsLdrawNode *child = node->children[ref->name];
      const char *name =
        child->block->name != NULL ? child->block->name : node->block->names[ref->name].spelled;
      guint group = cs_scene_open_group (builder->scene, name, depth);

      place (builder, child, &actor.transform, actor.paint, depth + 1);
      cs_scene_close_group (builder->scene, group);
    }
  }
}

CsScene *
cs_ldraw_model_new (CsLdrawLoader *loader, const CsLdrawNode *root, const char *path, gboolean fill,
                    CsWork work, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (CsScene) scene = cs_scene_new (&cs_ldraw_model_caps, name, path);
  g_autoptr (GHashTable) submodels = g_hash_table_new_full (NULL, NULL, NULL, free_submodel);
  g_autoptr (GHashTable) pieces = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_piece);
  const CsPaletteChain colors = { &root->file->palette, cs_ldraw_loader_get_colors (loader) };
  g_autoptr (GPtrArray) bare = g_ptr_array_new ();
  Builder builder = { scene, loader, &colors, work.progress, fill ? bare : NULL, submodels, pieces, 0 };

  if (root->n_placements > CS_MAX_PLACEMENTS) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("It expands to more than %u parts and submodels, which is the limit"), CS_MAX_PLACEMENTS);
    return NULL;
  }
  if (!prepare (&builder, root, error) || !expand_pieces (&builder, error))
    return NULL;
  if (!cs_parallel_for (work, bare->len, 1, fill_range, &builder) && !may_go_on (&builder, error))
    return NULL;
  for (guint i = 0; i < bare->len; i++) {
    const CsColliderDesc *desc = ((const Piece *) g_ptr_array_index (bare, i))->actor.collider;

    if (desc != NULL && desc->base.file != NULL)
      cs_scene_add_source (scene, desc->base.file);
  }
  place (&builder, root, &CS_TRANSFORM_IDENTITY, CS_PAINT_DEFAULT, 0);
  scene->description = cs_scene_intern (scene, root->block->description);
  cs_ldraw_add_sources (scene, root);
  return g_steal_pointer (&scene);
}
