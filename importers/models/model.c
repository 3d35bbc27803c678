#include "importers/models/model.h"

#include "importers/col/col.h"
#include "importers/io/limits.h"
#include "importers/io/problem.h"
#include "importers/ldraw/mesh.h"
#include "importers/ldraw/names.h"
#include "importers/ldraw/options.h"
#include "importers/ldraw/unplaced.h"
#include "importers/models/place.h"
#include "importers/models/to-verify.h"
#include "importers/parts/connectors.h"
#include "importers/parts/fill.h"
#include "importers/parts/materials.h"
#include "importers/parts/part.h"
#include "importers/parts/relatives.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsScene *scene;
  CsLdrawLoader *loader;
  const CsPaletteChain *colors;
  CsProgress *progress;
  GPtrArray *bare;       /* The pieces that need a collider filled in; NULL if filling is off */
  GPtrArray *rigid;      /* The pieces that may need connectors filled in */
  GHashTable *submodels; /* CsSubmodel, by node */
  GHashTable *pieces;    /* CsPiece, by node and name */
  guint64 n_elements;
} Builder;

static void
free_piece (gpointer data)
{
  CsPiece *piece = data;

  g_free (piece->name);
  cs_actor_clear (&piece->actor);
  g_free (piece);
}

static void
free_submodel (gpointer data)
{
  CsSubmodel *submodel = data;

  g_free (submodel->pieces);
  g_hash_table_unref (submodel->n_placements);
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

  return block != NULL
           ? cs_col_read ((CsText){ block->collider->str, block->collider->len }, file->path, block->line)
           : NULL;
}

/* @key is the library's name for the part. */
static void
classify (CsPiece *piece, const char *key)
{
  const CsLdrawNode *node = cs_ldraw_follow_moves (piece->node);
  CsPartClass found = cs_classify_part (key, node->block->category, node->block->description);
  const CsLdrawBlock *own = piece->node->block;

  piece->is_section = (node->block->marks & CS_MARK_SECTION) != 0;
  piece->actor.material = piece->is_section ? CS_MATERIAL_CORD : found.material;
  piece->actor.role = found.role;

  /* An old number goes by the new one, unless that has another origin. */
  if (node != piece->node && cs_transform_is_near (&own->refs->transform, &CS_TRANSFORM_IDENTITY))
    key = own->names[own->refs->name].key;
  piece->actor.mould = cs_ldraw_get_mould (key);
}

static CsPiece *
piece_new (Builder *builder, const CsLdrawNode *parent, CsLdrawNode *node, const CsLdrawName *name)
{
  CsPiece *piece = g_new0 (CsPiece, 1);
  g_autofree char *plain = cs_ldraw_plain_name (name->key);
  CsPart part = { 0 };

  piece->actor.name = piece->name = name_of (node, name);
  piece->actor.collider = read_embedded_collider (parent->file, name->key);
  cs_part_find_files (&part, cs_ldraw_loader_get_index (builder->loader), name->key);
  if (!g_str_equal (plain, name->key))
    cs_part_find_files (&part, cs_ldraw_loader_get_index (builder->loader), plain);
  cs_ldraw_load_side_files (builder->scene, &part, &piece->actor);
  piece->actor.is_part = node == NULL || node->type == CS_LDRAW_PART || piece->actor.collider != NULL;
  piece->node = node;
  if (node != NULL && name->companion_block > 0 && node->block->name != NULL &&
      g_ascii_strcasecmp (node->block->name, piece->name) != 0)
    piece->actor.studio_name = node->block->name;
  if (node != NULL)
    builder->n_elements += MIN (node->n_elements, CS_MAX_PART_ELEMENTS);
  else
    piece->actor.mesh = missing_mesh (parent, name);
  if (node != NULL && piece->actor.is_part) {
    classify (piece, plain);

    /* A sticker lies on its part, so a collider that is made for it is bound to overlap. */
    piece->actor.filter.exempt = builder->bare != NULL && piece->actor.material == CS_MATERIAL_STICKER;
    if (builder->bare != NULL && cs_collider_desc_is_blank (piece->actor.collider))
      g_ptr_array_add (builder->bare, piece);
    if (piece->actor.material != CS_MATERIAL_STICKER)
      g_ptr_array_add (builder->rigid, piece);
  }
  return piece;
}

static const CsPiece *
get_piece (Builder *builder, const CsLdrawNode *parent, guint name)
{
  CsLdrawNode *node = parent->children[name];
  g_autofree char *key =
    g_strdup_printf ("%p %s", (gconstpointer) node,
                     node != NULL ? parent->block->names[name].key : parent->block->names[name].spelled);
  CsPiece *piece = g_hash_table_lookup (builder->pieces, key);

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

/* Arrows and lights are no plastic. The library may well lack light.dat, or have it from before it was
 * marked. */
static gboolean
is_left_out (const CsLdrawNode *parent, guint name)
{
  const CsLdrawNode *node = parent->children[name];

  return parent->block->names[name].n_refs == 0 || (node != NULL && node->block->marks & CS_MARK_HELPER) ||
         (!is_submodel (node) &&
          g_str_equal (cs_ldraw_strip_folder (parent->block->names[name].key), "light.dat"));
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
  CsSubmodel *submodel;

  if (g_hash_table_contains (builder->submodels, node))
    return TRUE;
  if (!check_problems (builder, node, error))
    return FALSE;
  submodel = g_new0 (CsSubmodel, 1);
  submodel->pieces = g_new0 (const CsPiece *, block->n_names);
  submodel->n_placements = g_hash_table_new (NULL, NULL);
  if (block->n_faces + block->n_edges + block->n_contours > 0)
    submodel->loose = cs_ldraw_mesh_new_loose (node, builder->colors);
  g_hash_table_insert (builder->submodels, (gpointer) node, submodel);

  for (guint i = 0; i < block->n_names; i++) {
    CsLdrawNode *child = node->children[i];
    guint n_placed = GPOINTER_TO_UINT (g_hash_table_lookup (submodel->n_placements, child));

    if (is_left_out (node, i))
      continue;
    if (!is_submodel (child))
      submodel->pieces[i] = get_piece (builder, node, i);
    else if (prepare (builder, child, error))
      g_hash_table_insert (submodel->n_placements, child,
                           GUINT_TO_POINTER (n_placed + block->names[i].n_refs));
    else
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
    CsPiece *piece = value;

    if (!may_go_on (builder, error))
      return FALSE;
    if (piece->node == NULL)
      continue;
    piece->actor.mesh = cs_ldraw_part_mesh_new (
      piece->node, builder->colors, cs_ldraw_loader_get_detail (builder->loader), piece->actor.connectors);
    piece->actor.mesh->source->embedded = piece->node->block != piece->node->file->blocks;
  }
  return TRUE;
}

static void
fill_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Builder *builder = user_data;

  for (guint i = begin; i < end; i++) {
    CsPiece *piece = g_ptr_array_index (builder->bare, i);
    CsColliderDesc *filled = cs_ldraw_fill (builder->loader, piece->node, piece->name, builder->progress);

    if (filled != NULL) {
      g_clear_pointer (&piece->actor.collider, cs_collider_desc_unref);
      piece->actor.collider = filled;
    }
  }
}

static void
fill_connectors_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Builder *builder = user_data;

  for (guint i = begin; i < end; i++) {
    CsPiece *piece = g_ptr_array_index (builder->rigid, i);

    cs_ldraw_fill_connectors (builder->loader, piece->node, &piece->actor);
  }
}

static CsScene *
build (CsLdrawLoader *loader, const CsLdrawNode *root, const char *path, CsImport import, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (CsScene) scene = cs_scene_new (&cs_ldraw_model_caps, name, path);
  g_autoptr (GHashTable) submodels = g_hash_table_new_full (NULL, NULL, NULL, free_submodel);
  g_autoptr (GHashTable) pieces = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_piece);
  const CsPaletteChain colors = { &root->file->palette, cs_ldraw_loader_get_colors (loader) };
  g_autoptr (GPtrArray) bare = g_ptr_array_new ();
  g_autoptr (GPtrArray) rigid = g_ptr_array_new ();
  Builder builder = { scene,     loader, &colors, import.work.progress, import.fill ? bare : NULL, rigid,
                      submodels, pieces, 0 };

  if (root->n_placements > CS_MAX_PLACEMENTS) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("It expands to more than %u parts and submodels, which is the limit"), CS_MAX_PLACEMENTS);
    return NULL;
  }
  if (!prepare (&builder, root, error) || !expand_pieces (&builder, error))
    return NULL;
  if (!cs_parallel_for (import.work, bare->len, 1, fill_range, &builder) && !may_go_on (&builder, error))
    return NULL;
  if ((import.fill_connectors || import.to_verify) &&
      !cs_parallel_for (import.work, rigid->len, 1, fill_connectors_range, &builder) &&
      !may_go_on (&builder, error))
    return NULL;
  for (guint i = 0; i < bare->len; i++) {
    const CsColliderDesc *desc = ((const CsPiece *) g_ptr_array_index (bare, i))->actor.collider;

    if (desc != NULL && desc->base.file != NULL)
      cs_scene_add_source (scene, desc->base.file);
  }
  cs_ldraw_place (scene, root, submodels, &colors);
  if (import.to_verify)
    cs_ldraw_prepare_to_verify (scene, root, cs_ldraw_loader_get_index (loader));
  scene->description = cs_scene_intern (scene, root->block->description);
  cs_ldraw_add_sources (scene, root);
  return g_steal_pointer (&scene);
}

/* A block that was asked for by name may be a part, which is then the one actor. */
static CsScene *
build_part (CsLdrawLoader *loader, CsLdrawNode *part, const char *path, CsImport import, GError **error)
{
  g_autofree char *key = cs_text_fold_string (part->block->name);
  CsLdrawName name = { .spelled = part->block->name, .key = key, .line = part->block->line, .n_refs = 1 };
  CsLdrawRef ref = {
    .transform = CS_TRANSFORM_IDENTITY, .color = CS_LDRAW_MAIN_COLOR, .line = name.line, .step = 1
  };
  CsLdrawBlock block = {
    .description = part->block->description, .refs = &ref, .names = &name, .n_refs = 1, .n_names = 1
  };
  g_autoptr (CsLdrawNode) model = cs_ldraw_node_new (part->file, &block, CS_LDRAW_MODEL);

  model->children[0] = cs_ldraw_node_ref (part);
  return build (loader, model, path, import, error);
}

CsLdrawFile *
cs_ldraw_model_load (const CsAsset *asset, CsImport import, CsLdrawReading reading, GError **error)
{
  g_autofree char *wanted = cs_format_options_dup_value (import.options, CS_LDRAW_SUBMODEL);
  g_autoptr (CsLdrawFile) file = NULL;

  reading.detail = import.detail;
  reading.is_main_model = TRUE;
  reading.main_block = wanted;
  file = cs_ldraw_file_load (asset, reading);
  if (wanted == NULL || file->has_wanted_block || file->error != NULL)
    return g_steal_pointer (&file);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("It has no submodel “%s”"), wanted);
  return NULL;
}

CsScene *
cs_ldraw_model_new (CsLdrawLoader *loader, CsLdrawNode *root, const char *path, CsImport import,
                    GError **error)
{
  const CsLdrawFile *file = root->file;
  CsScene *scene = file->has_wanted_block && root->type != CS_LDRAW_MODEL
                     ? build_part (loader, root, path, import, error)
                     : build (loader, root, path, import, error);

  if (scene == NULL)
    return NULL;
  if (file->has_wanted_block) {
    g_autofree char *option = cs_format_option_with_value (CS_LDRAW_SUBMODEL, root->block->name);

    scene->options = cs_format_options_with (scene->options, option, TRUE);
    scene->description = cs_scene_intern (scene, root->block->name);
  }
  cs_ldraw_report_unplaced (file, &scene->problems);
  return scene;
}
