#include "importers/ldraw/loader.h"

#include "importers/io/limits.h"
#include "importers/io/problem.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The cache has two generations of about this many bytes. A node that goes unused for a whole generation is
 * dropped. */
#define GENERATION_BYTES (24u << 20)

/* Nodes on a loop cannot be shared, so a dense tangle of loops would take exponential time. */
#define MAX_LOOP_NODES 2000u

#define NOTHING_SKIPPED G_MAXUINT

struct CsLdrawLoader {
  CsLibraryIndex *index;
  CsDetail detail;
  const CsProgress *progress;
  CsLdrawFile *config;
  CsPaletteChain colors;

  GMutex lock;
  GHashTable *strays; /* Paths to assets, for files that no library has */
  GHashTable *young;  /* The cache's current generation, from assets to nodes */
  GHashTable *old;
  gsize young_bytes;
};

/* A file that is being linked, and the nodes of its blocks so far. */
typedef struct {
  const CsAsset *asset;
  CsLdrawFile *file;
  CsLdrawNode **nodes;
  GError *error; /* Set if the file could not be read, in which case @file is empty */
} Scope;

typedef struct {
  const Scope *scope;
  guint block;
} Frame;

typedef struct {
  CsLdrawLoader *loader;
  const Scope *model2; /* The model2.ldr of a Studio .io; may be NULL */
  Frame open[CS_MAX_NESTING + 1];
  guint depth;

  /* A reference to a file that is already being linked resolves to the next file of that name. If that skips
   * a frame below a node's own, the node depends on who asked for it, and is not shared. This is the lowest
   * such frame. */
  guint lowest_skipped;
  gboolean skipped;
  guint n_loop_nodes;
  GError *error;
} Link;

static GHashTable *
generation_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cs_ldraw_node_unref);
}

CsLdrawLoader *
cs_ldraw_loader_new (CsLibraryIndex *index, CsDetail detail, const CsProgress *progress)
{
  CsLdrawLoader *loader = g_new0 (CsLdrawLoader, 1);
  const CsAsset *config = detail == CS_DETAIL_FULL ? cs_library_index_find (index, "ldconfig.ldr") : NULL;
  g_autoptr (GBytes) text = config != NULL ? cs_asset_read (config, CS_READ_ALL, NULL) : NULL;

  loader->index = cs_library_index_ref (index);
  loader->detail = detail;
  loader->progress = progress;
  loader->config =
    cs_ldraw_file_read (text != NULL ? cs_text_from_bytes (text) : cs_text_from_string (""), "", detail);
  loader->colors.palette = &loader->config->palette;
  loader->strays = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  loader->young = generation_new ();
  loader->old = generation_new ();
  g_mutex_init (&loader->lock);
  return loader;
}

void
cs_ldraw_loader_free (CsLdrawLoader *loader)
{
  g_hash_table_unref (loader->young);
  g_hash_table_unref (loader->old);
  g_hash_table_unref (loader->strays);
  cs_ldraw_file_unref (loader->config);
  cs_library_index_unref (loader->index);
  g_mutex_clear (&loader->lock);
  g_free (loader);
}

const CsLibraryIndex *
cs_ldraw_loader_get_index (const CsLdrawLoader *loader)
{
  return loader->index;
}

CsDetail
cs_ldraw_loader_get_detail (const CsLdrawLoader *loader)
{
  return loader->detail;
}

const CsPaletteChain *
cs_ldraw_loader_get_colors (const CsLdrawLoader *loader)
{
  return &loader->colors;
}

static void
cache_insert_locked (CsLdrawLoader *loader, const CsAsset *asset, CsLdrawNode *node)
{
  g_hash_table_insert (loader->young, (gpointer) asset, cs_ldraw_node_ref (node));

  /* A full load keeps all its nodes anyway, and counts on finding the same one again. */
  if (loader->detail != CS_DETAIL_FULL)
    loader->young_bytes +=
      1024 + node->block->n_faces * sizeof (CsFace) + node->block->n_refs * sizeof (CsLdrawRef);
  if (loader->young_bytes > GENERATION_BYTES) {
    g_hash_table_unref (loader->old);
    loader->old = loader->young;
    loader->young = generation_new ();
    loader->young_bytes = 0;
  }
}

static CsLdrawNode *
cache_lookup (CsLdrawLoader *loader, const CsAsset *asset)
{
  CsLdrawNode *node;
  gboolean is_young;

  g_mutex_lock (&loader->lock);
  node = g_hash_table_lookup (loader->young, asset);
  is_young = node != NULL;
  if (!is_young)
    node = g_hash_table_lookup (loader->old, asset);
  if (node != NULL)
    cs_ldraw_node_ref (node);
  if (node != NULL && !is_young)
    cache_insert_locked (loader, asset, node);
  g_mutex_unlock (&loader->lock);
  return node;
}

static void
skip_frame (Link *link, guint frame)
{
  link->skipped = TRUE;

  /* A file that names itself means the same whoever asks. */
  if (frame + 1 < link->depth)
    link->lowest_skipped = MIN (link->lowest_skipped, frame);
}

static gboolean
is_block_closed (Link *link, const Scope *scope, guint block)
{
  for (guint i = 0; i < link->depth; i++) {
    if (link->open[i].scope == scope && link->open[i].block == block) {
      skip_frame (link, i);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
is_asset_closed (const CsAsset *asset, gpointer user_data)
{
  Link *link = user_data;

  for (guint i = 0; i < link->depth; i++) {
    if (strcmp (link->open[i].scope->asset->path, asset->path) == 0) {
      skip_frame (link, i);
      return FALSE;
    }
  }
  return asset->role != CS_ROLE_COLLIDER;
}

static CsLdrawType
type_of_block (const Scope *scope, guint index)
{
  const CsLdrawBlock *block = &scope->file->blocks[index];
  g_autofree char *key = NULL;

  if (index == 0 && scope->asset->role == CS_ROLE_PRIMITIVE)
    return CS_LDRAW_PRIMITIVE;
  if (index == 0 && scope->asset->role == CS_ROLE_PART)
    return block->type == CS_LDRAW_PRIMITIVE ? CS_LDRAW_PRIMITIVE : CS_LDRAW_PART;
  if (block->type != CS_LDRAW_UNTYPED)
    return block->type;

  key = cs_text_fold_name (cs_text_from_string (index > 0 ? block->name : scope->asset->name));
  if (!g_str_has_suffix (key, ".dat"))
    return CS_LDRAW_MODEL;
  return g_str_has_prefix (key, "s/") || g_str_has_prefix (key, "48/") || g_str_has_prefix (key, "8/")
           ? CS_LDRAW_PRIMITIVE
           : CS_LDRAW_PART;
}

static CsLdrawNode *link_asset (Link *link, const CsAsset *asset, gboolean *shareable);
static CsLdrawNode *link_block (Link *link, const Scope *scope, guint index, gboolean *shareable);

static CsLdrawNode *
follow_asset (Link *link, const CsAsset *asset)
{
  CsLdrawLoader *loader = link->loader;
  CsLdrawNode *node = cache_lookup (loader, asset);
  gboolean shareable = FALSE;

  if (node != NULL)
    return node;
  node = link_asset (link, asset, &shareable);
  if (shareable) {
    g_mutex_lock (&loader->lock);
    cache_insert_locked (loader, asset, node);
    g_mutex_unlock (&loader->lock);
  }
  return node;
}

static CsLdrawNode *
follow_block (Link *link, const Scope *scope, guint index)
{
  gboolean shareable = FALSE;
  CsLdrawNode *node;

  if (scope->nodes[index] != NULL)
    return cs_ldraw_node_ref (scope->nodes[index]);
  node = link_block (link, scope, index, &shareable);
  if (shareable)
    scope->nodes[index] = cs_ldraw_node_ref (node);
  return node;
}

static void
report_dead_end (const Link *link, CsLdrawNode *parent, const CsLdrawName *name)
{
  g_autofree char *places = cs_library_index_describe (link->loader->index);

  if (link->skipped)
    cs_diagnostics_add (&parent->problems, CS_CODE_REFERENCE_LOOP, parent->file->path, name->line,
                        _ ("“%s” includes itself in a loop, and no later library has a file of that name"),
                        name->spelled);
  else
    cs_diagnostics_add (&parent->problems, CS_CODE_UNRESOLVED_REFERENCE, parent->file->path, name->line,
                        _ ("“%s” was not found. Looked in parts/, p/ and UnOfficial/ of %s"), name->spelled,
                        places);
}

/* A block's index plus one, or 0. */
static guint
find_block (const Scope *scope, const char *key)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (scope->file->by_key, key));
}

/* Finds the block of model2.ldr (@model2) for a part's @name, and returns its index plus one, or 0. That file
 * repeats the model line for line, but with BrickLink's numbers for the parts. So @name means the block that
 * it places on the line where @parent first places @name. */
static guint
find_in_model2 (const Scope *model2, const CsLdrawNode *parent, const CsLdrawName *name)
{
  const CsLdrawBlock *block = parent->block;
  g_autofree char *key = cs_text_fold_name (cs_text_from_string (block->name != NULL ? block->name : ""));
  guint counterpart = block == parent->file->blocks ? 1 : find_block (model2, key);
  const CsLdrawBlock *other = &model2->file->blocks[MAX (counterpart, 1) - 1];
  guint stored = 0;

  for (guint i = 0; counterpart > 0 && other->n_refs == block->n_refs && i < block->n_refs && stored == 0;
       i++) {
    if (block->refs[i].line == name->line &&
        cs_vec3_distance (block->refs[i].transform.origin, other->refs[i].transform.origin) < 0.01f)
      stored = find_block (model2, other->names[other->refs[i].name].key);
  }
  if (stored == 0)
    stored = find_block (model2, name->key);
  return stored > 1 && type_of_block (model2, stored - 1) != CS_LDRAW_MODEL ? stored : 0;
}

/* A model on disk may keep its submodels in folders of its own, which no index covers. */
static const CsAsset *
find_stray (CsLdrawLoader *loader, const CsAsset *model, const CsLdrawName *name)
{
  g_autofree char *folder = g_path_get_dirname (model->path);
  g_autofree char *path = cs_path_within (folder, name->spelled);
  CsAsset *asset;

  if (model->role != CS_ROLE_MODEL || !cs_library_wants_file (strrchr (path, G_DIR_SEPARATOR) + 1) ||
      !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return NULL;
  g_mutex_lock (&loader->lock);
  asset = g_hash_table_lookup (loader->strays, path);
  if (asset == NULL) {
    asset = g_new (CsAsset, 1);
    *asset = (CsAsset){ .path = path,
                        .name = path,
                        .key = path,
                        .role = cs_name_has_suffix (path, ".dat") ? CS_ROLE_PART : CS_ROLE_MODEL };
    g_hash_table_insert (loader->strays, g_steal_pointer (&path), asset);
  }
  g_mutex_unlock (&loader->lock);
  return asset;
}

static CsLdrawNode *
follow_name (Link *link, const Scope *scope, CsLdrawNode *parent, const CsLdrawName *name)
{
  guint block = find_block (scope, name->key);
  const CsAsset *asset;

  link->skipped = FALSE;
  if (block > 0 && is_block_closed (link, scope, block - 1))
    return follow_block (link, scope, block - 1);

  block =
    link->model2 != NULL && scope == link->open[0].scope ? find_in_model2 (link->model2, parent, name) : 0;
  if (block > 0)
    return follow_block (link, link->model2, block - 1);

  asset = cs_library_index_resolve (link->loader->index, name->key, is_asset_closed, link);
  if (asset != NULL)
    return follow_asset (link, asset);

  asset = find_stray (link->loader, scope->asset, name);
  if (asset != NULL && is_asset_closed (asset, link))
    return follow_asset (link, asset);

  /* model2.ldr keeps one resolution of each primitive, under its bare name. */
  block = scope == link->model2 && strchr (name->key, '/') != NULL
            ? find_block (scope, strchr (name->key, '/') + 1)
            : 0;
  if (block > 0 && is_block_closed (link, scope, block - 1))
    return follow_block (link, scope, block - 1);

  report_dead_end (link, parent, name);
  return NULL;
}

static void
fail_nesting (Link *link)
{
  if (link->error == NULL)
    g_set_error (&link->error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("Files are nested more than %u deep, which is the limit"), CS_MAX_NESTING);
}

/* After a failure it still returns a node, for the callers to unwind with. */
static CsLdrawNode *
link_block (Link *link, const Scope *scope, guint index, gboolean *shareable)
{
  const CsLdrawBlock *block = &scope->file->blocks[index];
  CsLdrawNode *node = cs_ldraw_node_new (scope->file, block, type_of_block (scope, index));
  guint outer_skipped = link->lowest_skipped;

  if (link->depth > CS_MAX_NESTING) {
    fail_nesting (link);
    return node;
  }
  if (link->error == NULL)
    cs_progress_set_error_if_cancelled (link->loader->progress, &link->error);

  link->lowest_skipped = NOTHING_SKIPPED;
  link->open[link->depth++] = (Frame){ scope, index };
  for (guint i = 0; i < block->n_names && link->error == NULL; i++)
    node->children[i] = follow_name (link, scope, node, &block->names[i]);
  link->open[--link->depth].scope = NULL;

  if (link->error == NULL)
    cs_ldraw_node_measure (node);
  if (node->height > CS_MAX_NESTING)
    fail_nesting (link);
  if (link->lowest_skipped <= link->depth && ++link->n_loop_nodes > MAX_LOOP_NODES && link->error == NULL)
    g_set_error (&link->error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("Its files include each other in too many loops to follow, one of them through “%s”"),
                 block->name != NULL ? block->name : scope->asset->key);

  *shareable = link->error == NULL && link->lowest_skipped > link->depth;
  link->lowest_skipped = MIN (link->lowest_skipped, outer_skipped);
  return node;
}

static Scope
open_scope (const CsLdrawLoader *loader, const CsAsset *asset)
{
  Scope scope = { .asset = asset };
  g_autoptr (GBytes) bytes = cs_asset_read (asset, CS_READ_ALL, &scope.error);

  /* Even a part with no geometry has a header, so this is what a failed export leaves. */
  if (bytes != NULL && cs_text_trim (cs_text_from_bytes (bytes)).len == 0)
    g_set_error_literal (&scope.error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("Expected lines of LDraw, but the file is empty"));
  scope.file = cs_ldraw_file_read (bytes != NULL ? cs_text_from_bytes (bytes) : cs_text_from_string (""),
                                   asset->path, loader->detail);
  scope.nodes = g_new0 (CsLdrawNode *, scope.file->n_blocks);
  return scope;
}

static void
close_scope (Scope *scope)
{
  for (guint i = 0; i < scope->file->n_blocks; i++)
    g_clear_pointer (&scope->nodes[i], cs_ldraw_node_unref);
  g_free (scope->nodes);
  cs_ldraw_file_unref (scope->file);
  g_clear_error (&scope->error);
}

static CsLdrawNode *
link_asset (Link *link, const CsAsset *asset, gboolean *shareable)
{
  Scope scope = open_scope (link->loader, asset);
  CsLdrawNode *node = link_block (link, &scope, 0, shareable);

  if (scope.error != NULL) {
    cs_problem_add_error (&node->problems, asset->path, scope.error);
    cs_ldraw_node_measure (node);
  }
  close_scope (&scope);
  return node;
}

CsLdrawNode *
cs_ldraw_loader_link_with (CsLdrawLoader *loader, const CsAsset *asset, const CsAsset *model2, GError **error)
{
  Link link = { .loader = loader, .lowest_skipped = NOTHING_SKIPPED };
  Scope model2_scope = model2 != NULL ? open_scope (loader, model2) : (Scope){ 0 };
  g_autoptr (CsLdrawNode) node = NULL;
  gboolean shareable = FALSE;

  if (model2 != NULL)
    cs_palette_define_bricklink (&model2_scope.file->palette, &loader->colors);

  /* Few parts are used by another, so the file asked for is not put in the cache. */
  link.model2 = model2 != NULL ? &model2_scope : NULL;
  link.error = g_steal_pointer (&model2_scope.error);
  node = link_asset (&link, asset, &shareable);
  if (model2 != NULL)
    close_scope (&model2_scope);

  if (link.error == NULL)
    return g_steal_pointer (&node);
  g_propagate_error (error, link.error);
  return NULL;
}

CsLdrawNode *
cs_ldraw_loader_link (CsLdrawLoader *loader, const CsAsset *asset, GError **error)
{
  return cs_ldraw_loader_link_with (loader, asset, NULL, error);
}
