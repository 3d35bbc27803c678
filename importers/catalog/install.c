#include "collision/base/hash.h"
#include "importers/catalog/check.h"
#include "importers/catalog/generate.h"
#include "importers/catalog/install-private.h"
#include "importers/conn/conn.h"
#include "importers/conn/text.h"
#include "importers/formats.h"
#include "importers/io/problem.h"
#include "importers/ldraw/mesh.h"
#include "importers/library/custom-parts.h"
#include "importers/library/discover.h"
#include "importers/parts/attachments.h"
#include "importers/parts/connectors.h"

#include <glib/gi18n-lib.h>

CsLibraryIndex *
cs_install_extend_index (const CsLibraryIndex *index)
{
  CsLibraryIndex *extended = cs_library_index_new ();
  g_autoptr (GPtrArray) installs = NULL;
  g_autoptr (CsLibrary) studio = NULL;
  gboolean has_studio = FALSE;

  for (guint i = 0; i < index->n_libraries; i++) {
    cs_library_index_add (extended, index->libraries[i]);
    has_studio |= cs_library_is_studios (index->libraries[i]);
  }
  installs = !has_studio ? cs_discover_studios () : NULL;
  studio =
    installs != NULL && installs->len > 0 ? cs_import_library (g_ptr_array_index (installs, 0), NULL) : NULL;
  if (studio != NULL)
    cs_library_index_add (extended, studio);
  return extended;
}

gboolean
cs_install_refuse (const CsInstallPlanner *planner, GError **error, const char *format, ...)
{
  g_autofree char *name = g_filename_display_name (planner->install->name);
  g_autofree char *cause = NULL;
  va_list args;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("“%s” is not installed. %s"), name, cause);
  return FALSE;
}

gboolean
cs_install_check_problems (const CsInstallPlanner *planner, const CsDiagnostics *problems, gboolean is_strict,
                           GError **error)
{
  for (guint i = 0; i < problems->len; i++) {
    g_autofree char *place = cs_diagnostic_dup_place (problems->items[i]);

    if (is_strict || problems->items[i]->severity == CS_SEVERITY_ERROR)
      return cs_install_refuse (planner, error, "%s%s%s", place != NULL ? place : "",
                                place != NULL ? ": " : "", problems->items[i]->message);
  }
  return TRUE;
}

gboolean
cs_install_add_file (const CsInstallPlanner *planner, CsLedgerFile file, GError **error)
{
  CsInstall *install = planner->install;
  GBytes *present;
  gboolean is_read = cs_file_read_if_present (file.path, &present, error);

  file.part = g_strdup (install->name);
  g_array_append_val (install->files, file);
  g_ptr_array_add (install->present, present);
  if (present != NULL && g_bytes_get_size (present) > 0 && !g_bytes_equal (present, file.contents))
    g_ptr_array_add (install->in_the_way, g_strdup (file.path));
  return is_read;
}

/* The author's connectors from Part Designer stay as they are, and the geometry adds the kinds that they
 * lack. */
static GBytes *
generate (const CsInstallPlanner *planner, const CsActor *part, CsAttachmentKind kind, GBytes *authored,
          GError **error)
{
  g_autoptr (CsAttachment) made = NULL;

  if (authored != NULL && g_bytes_get_size (authored) > 0) {
    CsConnectorSet *set = cs_conn_parse (authored, cs_actor_get_geometry_file (part));
    g_autoptr (GArray) all =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (CsConnector)), set->items, set->len);

    cs_connectors_complete (all, part->mesh);
    while (set->len < all->len)
      cs_connector_set_add (set, g_array_index (all, CsConnector, set->len));
    made = &set->base;
  } else {
    made =
      cs_generate_attachment (planner->index, part, (CsRecipe){ kind, CS_FIT_DEFAULTS }, planner->progress);
  }
  if (cs_progress_set_error_if_cancelled (planner->progress, error) ||
      !cs_install_check_problems (planner, &made->problems, FALSE, error))
    return NULL;
  if (cs_attachment_count_items (made) == 0)
    g_ptr_array_add (
      planner->install->notes,
      g_strdup_printf (kind == CS_ATTACHMENT_COLLIDER
                         ? _ ("“%s” encloses no plastic, so its collider is empty.")
                         : _ ("No connectors were found in “%s”, so it will not snap to anything."),
                       part->name));
  return cs_attachment_write (made);
}

/* Whether @own is in a CustomParts folder whose record says that it was generated. */
static gboolean
was_generated (const CsAttachment *own)
{
  g_autofree char *folder = own->file != NULL ? g_path_get_dirname (own->file) : NULL;
  g_autofree char *root = folder != NULL ? cs_library_root_of (folder) : NULL;
  g_autoptr (CsLedger) ledger =
    root != NULL && cs_ledger_is_kept_in (root) ? cs_ledger_open (root, NULL) : NULL;
  const CsLedgerEntry *entry = ledger != NULL ? cs_ledger_find (ledger, own->file) : NULL;

  return entry != NULL && cs_ledger_entry_is_ours (entry, own->bytes) &&
         entry->written_as == CS_WRITTEN_GENERATED;
}

/* The part's own file of @kind, unless that is only what is installed at @path, or was generated for whatever
 * shape the part had then; or NULL. */
static const CsAttachment *
find_own (const CsActor *part, CsAttachmentKind kind, const char *path, GBytes *present)
{
  const CsAttachment *own = cs_actor_get_attachment (part, kind);

  if (cs_attachment_is_blank (own) || own->origin == CS_ORIGIN_GENERATED || was_generated (own))
    return NULL;
  return g_strcmp0 (own->file, path) != 0 || !cs_bytes_equal0 (own->bytes, present) ? own : NULL;
}

/* Whether @own has edits that its file does not. */
static gboolean
is_unsaved (const CsInstallPlanner *planner, const CsAttachment *own)
{
  const CsAsset *listed = own->file != NULL ? cs_library_index_find_path (planner->index, own->file) : NULL;
  g_autoptr (GBytes) saved =
    own->file != NULL
      ? cs_asset_read_raw (listed != NULL ? listed : &(CsAsset){ .path = own->file }, CS_READ_ALL, NULL)
      : NULL;

  return !cs_bytes_equal0 (saved, own->bytes);
}

static CsHealthReport *
check_part (const CsActor *part)
{
  g_autoptr (CsScene) scene = cs_scene_new (&cs_ldraw_part_caps, part->name, part->file);

  cs_scene_add_actor (scene, part);
  return cs_check_scene (scene);
}

/* A file that lies beside a part has no record of the shape that it was made for. */
static void
note_misfit (const CsInstallPlanner *planner, const CsHealthReport *health, const CsAttachment *own)
{
  g_autofree char *shown = g_filename_display_name (own->file != NULL ? own->file : planner->install->name);

  for (guint i = 0; i < health->diagnostics->len; i++) {
    const CsDiagnostic *found = health->diagnostics->items[i];

    if (found->code == (own->kind == CS_ATTACHMENT_COLLIDER ? CS_CODE_PROTRUDES : CS_CODE_STUD_STRAY))
      g_ptr_array_add (planner->install->notes,
                       g_strdup_printf (_ ("“%s” does not fit the part, and may be for an earlier shape. %s. "
                                           "Generate it again, and then install again."),
                                        shown, found->message));
  }
}

/* @authored is a .conn of the part's PE_CONN lines, or NULL. */
static gboolean
add_side_file (const CsInstallPlanner *planner, const CsActor *part, const CsHealthReport *health,
               CsAttachmentKind kind, GBytes *authored, GError **error)
{
  const CsInstall *install = planner->install;
  g_autofree char *path = cs_custom_parts_locate (install->root, planner->destination, install->name, kind);
  g_autofree char *shown = g_filename_display_name (path);
  const CsLedgerEntry *entry = cs_ledger_find (planner->ledger, path);
  CsLedgerFile file = { .written_as = CS_WRITTEN_GENERATED, .basis = cs_mesh_hash_shape (part->mesh) };
  g_autoptr (GBytes) present = NULL;
  const CsAttachment *own;
  gboolean is_generated, is_outdated;

  if (!cs_file_read_if_present (path, &present, error))
    return FALSE;
  if (authored != NULL && g_bytes_get_size (authored) > 0)
    file.basis = cs_hash_bytes (file.basis, g_bytes_get_data (authored, NULL), g_bytes_get_size (authored));
  own = find_own (part, kind, path, present);
  is_generated = cs_ledger_entry_is_ours (entry, present) && entry->written_as == CS_WRITTEN_GENERATED;
  is_outdated =
    entry != NULL && entry->basis != 0 ? entry->basis != file.basis : install->in_the_way->len > 0;

  if (own != NULL) {
    if (!cs_install_check_problems (planner, &own->problems, FALSE, error))
      return FALSE;
    note_misfit (planner, health, own);
    file.contents = cs_attachment_write (own);
    file.written_as = is_unsaved (planner, own) ? CS_WRITTEN_EDITED : CS_WRITTEN_COPIED;
  } else if (present != NULL && g_bytes_get_size (present) > 0 && !(is_generated && is_outdated)) {
    file.contents = g_bytes_ref (present);
    file.written_as = is_generated ? CS_WRITTEN_GENERATED : CS_WRITTEN_EDITED;
  } else if ((file.contents = generate (planner, part, kind, authored, error)) == NULL) {
    return FALSE;
  }
  if (is_outdated && file.written_as != CS_WRITTEN_GENERATED && cs_bytes_equal0 (present, file.contents))
    g_ptr_array_add (
      install->notes,
      g_strdup_printf (
        _ ("The part has changed, but “%s” was not generated here, so it is kept. Check that it still fits."),
        shown));
  file.path = g_steal_pointer (&path);
  return cs_install_add_file (planner, file, error);
}

/* A link in CustomParts may lead to a file that the part is read from, or to other work of the user's. */
static gboolean
check_links (const CsInstallPlanner *planner, const CsLdrawNode *node, GError **error)
{
  g_autoptr (GPtrArray) nodes = cs_ldraw_node_list (node);

  for (guint i = 0; i < planner->install->in_the_way->len; i++) {
    const char *path = g_ptr_array_index (planner->install->in_the_way, i);
    g_autofree char *target = cs_file_resolve (path);
    g_autofree char *name = g_filename_display_name (path), *shown = g_filename_display_name (target);

    for (guint k = 0; k < nodes->len; k++) {
      g_autofree char *input =
        cs_file_resolve (((const CsLdrawNode *) g_ptr_array_index (nodes, k))->file->path);

      if (g_str_equal (input, target))
        return cs_install_refuse (planner, error, _ ("That would replace “%s”, which it is made of"), shown);
    }
    if (cs_file_test (path, G_FILE_TEST_IS_SYMLINK))
      return cs_install_refuse (planner, error, _ ("That would replace “%s”, since “%s” is a link to it"),
                                shown, name);
  }
  return TRUE;
}

/* The shape is that of the files that are copied, which may be newer than the mesh of @part. */
static gboolean
plan (const CsInstallPlanner *planner, const CsActor *part, const char *geometry, GError **error)
{
  g_autoptr (GBytes) raw = NULL;
  g_autoptr (CsLdrawNode) node = cs_install_add_geometry (planner, geometry, &raw, error);
  g_autoptr (GBytes) text = node != NULL ? cs_text_decode (g_bytes_ref (raw)) : NULL;
  g_autoptr (CsMesh) mesh =
    node != NULL ? cs_ldraw_mesh_new (node, &(CsPaletteChain){ &node->file->palette, NULL }, CS_DETAIL_FACES)
                 : NULL;
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) authored =
    node != NULL ? cs_conn_from_part_designer (cs_text_from_bytes (text), geometry, &failure) : NULL;
  g_autoptr (CsHealthReport) health = NULL;
  CsActor fresh = *part;

  if (node == NULL)
    return FALSE;
  if (failure != NULL)
    return cs_install_refuse (planner, error, "%s", failure->message);
  if (mesh->n_faces == 0)
    return cs_install_check_problems (planner, &mesh->source->base.problems, TRUE, error) &&
           cs_install_refuse (planner, error, "%s", _ ("It has no faces"));
  fresh.mesh = mesh;
  health = check_part (&fresh);
  return add_side_file (planner, &fresh, health, CS_ATTACHMENT_COLLIDER, NULL, error) &&
         add_side_file (planner, &fresh, health, CS_ATTACHMENT_CONNECTORS, authored, error) &&
         check_links (planner, node, error);
}

CsInstall *
cs_install_new (const CsLibraryIndex *index, const CsActor *part, const char *root,
                const CsProgress *progress, GError **error)
{
  const char *geometry = cs_actor_get_geometry_file (part);
  g_autofree char *folder = geometry != NULL ? g_path_get_dirname (geometry) : NULL;
  g_autoptr (CsLibraryIndex) extended = NULL;
  g_autoptr (CsLibraryIndex) near = NULL;
  g_autoptr (CsLibrary) destination = NULL;
  g_autoptr (CsLedger) ledger = NULL;
  g_autoptr (CsInstall) install = NULL;

  if (geometry == NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” has no .dat file of its own to install"),
                 part->name);
    return NULL;
  }
  if (!cs_custom_parts_check_root (root, error) || (ledger = cs_ledger_open (root, error)) == NULL)
    return NULL;
  cs_ledger_unlock (ledger);
  extended = cs_install_extend_index (index);
  near = cs_library_index_new_for_folder (extended, folder);
  destination = cs_library_open_root (root, NULL);
  install = g_atomic_rc_box_new (CsInstall);
  *install = (CsInstall){
    .name = cs_name_has_suffix (geometry, ".dat") ? g_path_get_basename (geometry)
                                                  : cs_name_with_suffix (geometry, ".dat"),
    .root = g_strdup (root),
    .files = cs_ledger_files_new (),
    .present = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref),
    .in_the_way = g_ptr_array_new_with_free_func (g_free),
    .notes = g_ptr_array_new_with_free_func (g_free),
  };
  return plan (&(CsInstallPlanner){ install, near, destination, ledger, progress }, part, geometry, error)
           ? g_steal_pointer (&install)
           : NULL;
}

CsInstall *
cs_install_ref (CsInstall *install)
{
  return g_atomic_rc_box_acquire (install);
}

static void
clear_install (gpointer data)
{
  CsInstall *install = data;

  g_ptr_array_unref (install->notes);
  g_ptr_array_unref (install->in_the_way);
  g_ptr_array_unref (install->present);
  g_array_unref (install->files);
  g_free (install->root);
  g_free (install->name);
}

void
cs_install_unref (CsInstall *install)
{
  g_atomic_rc_box_release_full (install, clear_install);
}

/* The part's own file comes last, so that Studio never lists it before the rest is there. */
GArray *
cs_install_run (const CsInstall *install, CsProgress *progress, GError **error)
{
  g_autoptr (CsLedger) ledger = cs_ledger_open (install->root, error);

  for (guint i = install->files->len; ledger != NULL && i-- > 0;) {
    const CsLedgerFile *file = &g_array_index (install->files, CsLedgerFile, i);

    if (!cs_file_check_unchanged (file->path, g_ptr_array_index (install->present, i), error) ||
        !cs_ledger_write (ledger, file, error))
      return NULL;
  }
  return ledger != NULL ? cs_ledger_commit (ledger, progress, error) : NULL;
}
