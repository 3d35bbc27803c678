#include "importers/ldraw/loader.h"

#include "importers/io/limits.h"
#include "importers/io/problem.h"
#include "importers/ldraw/block-type.h"
#include "importers/ldraw/names.h"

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
} Scope;

typedef struct {
  const Scope *scope;
  guint block;
} Frame;

typedef struct {
  CsLdrawLoader *loader;
  const Scope *companion;   /* May be NULL */
  const char *model_folder; /* That of the model that is being linked; NULL for a part */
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
  const CsAsset *config = cs_library_index_find (index, "ldconfig.ldr");
  g_autoptr (GBytes) text = config != NULL ? cs_asset_read (config, CS_READ_ALL, NULL) : NULL;

  loader->index = cs_library_index_ref (index);
  loader->detail = detail;
  loader->progress = progress;
  loader->config = cs_ldraw_file_read (text != NULL ? cs_text_from_bytes (text) : cs_text_from_string (""),
                                       "", (CsLdrawReading){ .detail = detail });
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
  return cs_role_get_kind (asset->role) == CS_ATTACHMENT_GEOMETRY;
}

static const char *
name_of_block (const Scope *scope, guint index)
{
  return index > 0 ? scope->file->blocks[index].name : scope->asset->name;
}

/* The files of a library's own folders are what those say. Only a model's blocks, and the files that lie
 * loose beside it, may be submodels in spite of their names. */
static gboolean
may_be_submodel (const Link *link, const Scope *scope)
{
  g_autofree char *folder = NULL;

  if (link->model_folder == NULL || scope == link->companion)
    return FALSE;
  if (scope->asset->library == NULL || scope->asset->role == CS_ROLE_MODEL)
    return TRUE;
  folder = g_path_get_dirname (scope->asset->path);
  return scope->asset->role == CS_ROLE_PART && g_str_equal (folder, link->model_folder);
}

static CsLdrawType
type_of_block (const Link *link, const Scope *scope, guint index)
{
  CsLdrawType stated = scope->file->blocks[index].type;

  if (index == 0 && scope->asset->role == CS_ROLE_PRIMITIVE)
    return CS_LDRAW_PRIMITIVE;
  if (index == 0 && scope->asset->role == CS_ROLE_PART && stated == CS_LDRAW_MODEL &&
      !may_be_submodel (link, scope))
    return CS_LDRAW_PART;
  if (stated != CS_LDRAW_UNTYPED)
    return stated;
  return index == 0 && scope->asset->role == CS_ROLE_PART
           ? CS_LDRAW_PART
           : cs_ldraw_type_of_name (name_of_block (scope, index));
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

/* Whether @name, in the file of a part, may lead to a folder of its author's own. The libraries have all that
 * is in LDraw's usual folders. */
static gboolean
may_be_stray_subpart (const Link *link, const Scope *scope, const CsLdrawName *name)
{
  if (link->model_folder != NULL || strstr (name->key, "..") != NULL || g_path_is_absolute (name->key))
    return FALSE;
  return scope->asset->library == NULL ||
         (strchr (name->key, '/') != NULL && !g_regex_match_simple ("^(s|48|8)/[^/]*$", name->key, 0, 0));
}

/* A model or a part on disk may keep its subfiles in folders of its own, which no index covers. A subfile
 * names them from its own folder, or from the main file's. */
static const CsAsset *
find_stray (const Link *link, const Scope *scope, const CsLdrawName *name)
{
  CsLdrawLoader *loader = link->loader;
  g_autofree char *folder = g_path_get_dirname (scope->asset->path);
  g_autofree char *main_folder = g_path_get_dirname (link->open[0].scope->asset->path);
  g_autofree char *path = NULL;
  CsAsset *asset;

  if (cs_path_is_unnamed (link->open[0].scope->asset->path) ||
      (!may_be_submodel (link, scope) && !may_be_stray_subpart (link, scope, name)))
    return NULL;
  path = cs_path_find_any_case (folder, name->spelled);
  if (path == NULL)
    path = cs_path_find_any_case (main_folder, name->spelled);
  if (path == NULL || !cs_library_wants_file (cs_path_get_name (path)))
    return NULL;

  g_mutex_lock (&loader->lock);
  asset = g_hash_table_lookup (loader->strays, path);
  if (asset == NULL) {
    asset = g_new (CsAsset, 1);
    *asset = (CsAsset){ .path = path,
                        .name = cs_path_get_name (path),
                        .key = path,
                        .role = cs_name_has_suffix (path, ".dat") ? CS_ROLE_PART : CS_ROLE_MODEL };
    g_hash_table_insert (loader->strays, g_steal_pointer (&path), asset);
  }
  g_mutex_unlock (&loader->lock);
  return asset;
}

static const CsAsset *
find_asset (Link *link, const Scope *scope, const CsLdrawName *name)
{
  const CsLibraryIndex *index = link->loader->index;
  const CsAsset *asset = cs_library_index_resolve (index, name->key, is_asset_closed, link);
  const CsAsset *other =
    asset != NULL ? cs_asset_find_spelling (asset, name->spelled) : find_stray (link, scope, name);
  g_autofree char *plain = NULL;

  if (other != NULL && (other == asset || is_asset_closed (other, link)))
    return other;
  if (asset != NULL)
    return asset;
  plain = cs_ldraw_plain_name (name->key);
  return !g_str_equal (plain, name->key) ? cs_library_index_resolve (index, plain, is_asset_closed, link)
                                         : NULL;
}

static CsLdrawNode *
follow_name (Link *link, const Scope *scope, CsLdrawNode *parent, const CsLdrawName *name)
{
  guint block = cs_ldraw_file_find_block (scope->file, name);
  const CsAsset *asset;

  link->skipped = FALSE;
  if (block > 0 && is_block_closed (link, scope, block - 1))
    return follow_block (link, scope, block - 1);
  if (name->companion_block > 0)
    return follow_block (link, link->companion, name->companion_block - 1);

  asset = find_asset (link, scope, name);
  if (asset != NULL)
    return follow_asset (link, asset);
  if (name->fallback_block > 0 && is_block_closed (link, scope, name->fallback_block - 1))
    return follow_block (link, scope, name->fallback_block - 1);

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
  CsLdrawNode *node = cs_ldraw_node_new (scope->file, block, type_of_block (link, scope, index));
  guint outer_skipped = link->lowest_skipped;

  if (link->depth > CS_MAX_NESTING) {
    fail_nesting (link);
    return node;
  }
  if (link->error == NULL)
    cs_progress_set_error_if_cancelled (link->loader->progress, &link->error);

  link->lowest_skipped = NOTHING_SKIPPED;
  link->open[link->depth++] = (Frame){ scope, index };
  for (guint i = 0; i < block->n_names && link->error == NULL; i++) {
    if (block->names[i].n_refs > 0)
      node->children[i] = follow_name (link, scope, node, &block->names[i]);
  }
  link->open[--link->depth].scope = NULL;

  if (node->type == CS_LDRAW_PART && may_be_submodel (link, scope) &&
      cs_ldraw_looks_like_submodel (node, name_of_block (scope, index), link->loader->index))
    node->type = CS_LDRAW_MODEL;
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
open_scope (const CsAsset *asset, CsLdrawFile *file)
{
  return (Scope){ asset, cs_ldraw_file_ref (file), g_new0 (CsLdrawNode *, file->n_blocks) };
}

static void
close_scope (Scope *scope)
{
  for (guint i = 0; i < scope->file->n_blocks; i++)
    g_clear_pointer (&scope->nodes[i], cs_ldraw_node_unref);
  g_free (scope->nodes);
  cs_ldraw_file_unref (scope->file);
}

static CsLdrawNode *
link_file (Link *link, const CsAsset *asset, CsLdrawFile *file, gboolean *shareable)
{
  Scope scope = open_scope (asset, file);
  CsLdrawNode *node = link_block (link, &scope, file->main_block, shareable);

  if (file->error != NULL) {
    cs_problem_add_error (&node->problems, asset->path, file->error);
    cs_ldraw_node_measure (node);
  }
  close_scope (&scope);
  return node;
}

static CsLdrawNode *
link_asset (Link *link, const CsAsset *asset, gboolean *shareable)
{
  g_autoptr (CsLdrawFile) file =
    cs_ldraw_file_load (asset, (CsLdrawReading){ .detail = link->loader->detail });

  return link_file (link, asset, file, shareable);
}

/* Takes over @node. */
static CsLdrawNode *
conclude (const Link *link, CsLdrawNode *node, GError **error)
{
  if (link->error == NULL)
    return node;
  cs_ldraw_node_unref (node);
  g_propagate_error (error, link->error);
  return NULL;
}

CsLdrawNode *
cs_ldraw_loader_link (CsLdrawLoader *loader, const CsAsset *asset, GError **error)
{
  Link link = { .loader = loader, .lowest_skipped = NOTHING_SKIPPED };
  gboolean shareable = FALSE;

  /* Few parts are used by another, so the file asked for is not put in the cache. */
  CsLdrawNode *node = link_asset (&link, asset, &shareable);

  return conclude (&link, node, error);
}

static CsAsset
stand_alone (const CsLdrawFile *file)
{
  const char *name = cs_path_get_name (file->path);

  return (CsAsset){ .path = file->path, .name = name, .key = name, .role = CS_ROLE_MODEL };
}

CsLdrawNode *
cs_ldraw_loader_link_model (CsLdrawLoader *loader, CsLdrawFile *file, CsLdrawFile *companion, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (file->path);
  const CsAsset asset = stand_alone (file),
                companion_asset = stand_alone (companion != NULL ? companion : file);
  Scope companion_scope = companion != NULL ? open_scope (&companion_asset, companion) : (Scope){ 0 };
  Link link = {
    .loader = loader, .companion = &companion_scope, .model_folder = folder, .lowest_skipped = NOTHING_SKIPPED
  };
  gboolean shareable = FALSE;
  CsLdrawNode *node = link_file (&link, &asset, file, &shareable);

  if (companion != NULL)
    close_scope (&companion_scope);
  return conclude (&link, node, error);
}
