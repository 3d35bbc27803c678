#include "importers/catalog/generate.h"
#include "importers/conn/conn.h"
#include "importers/io/file.h"
#include "importers/library/custom-parts.h"
#include "importers/library/ledger.h"
#include "importers/parts/attachments.h"
#include "src/cli/command.h"

#include <glib/gi18n-lib.h>

/* Each writing of the ledger costs its whole length, so this many files go into it at once. */
#define FILES_AT_ONCE 200

typedef enum {
  OUTCOME_NOT_WANTED, /* With --missing: the part has its file */
  OUTCOME_WRITTEN,
  OUTCOME_KEPT, /* The output folder has its file already */
  OUTCOME_FAILED,
  N_OUTCOMES,
} Outcome;

typedef struct {
  Outcome outcome;
  gboolean opened;
  guint n_items; /* Boxes or connectors */
  char *failure;
  char *loss; /* Of connectors; may be NULL */
  CsDiagnostics problems;
} Result;

typedef struct {
  const CsRequest *request;
  CsAttachmentKind kind;
  const CsPart *parts;
  Result *results;
  guint n_parts;
  GHashTable *existing; /* The names in the output folder, by their folded form */

  /* If the output folder is one of a CustomParts folder, that; else NULL. Its files then wait in @pending,
   * with the positions of their parts in @waiting. */
  char *custom_parts;
  GArray *pending;
  GArray *waiting;
  GMutex lock;
} Run;

static gboolean
parse_settings (const CsRequest *request, CsFitSettings *settings, GError **error)
{
  CsText inset = cs_text_from_string (request->inset != NULL ? request->inset : "");

  *settings = CS_FIT_DEFAULTS;
  if (request->missing == (request->operands[0] != NULL))
    return cs_refuse (error, _ ("Give either some parts, or --missing"));
  if (request->inset != NULL && (cs_text_take_floats (&inset, &settings->inset, 1) != 1 || inset.len > 0 ||
                                 !(settings->inset >= 0 && settings->inset <= CS_FIT_MAX_INSET)))
    return cs_refuse (error, _ ("--inset must be a length from 0 to 10 LDU"));
  if (request->max_boxes < 0)
    return cs_refuse (error, _ ("--max-boxes cannot be negative"));
  settings->max_boxes = (guint) request->max_boxes;
  for (CsFitDetail detail = 0; request->detail != NULL && detail < CS_N_FIT_DETAILS; detail++) {
    settings->detail = detail;
    if (g_str_equal (request->detail, cs_fit_detail_name (detail)))
      return TRUE;
  }
  return request->detail == NULL || cs_refuse (error, _ ("--detail must be coarse, normal or fine"));
}

static GHashTable *
list_folder (const char *folder)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) entries = cs_file_list_folder (folder);

  /* Of names that differ only in case, a library uses the first that it comes upon. */
  for (guint i = 0; i < entries->len; i++) {
    const char *name = g_ptr_array_index (entries, i);
    g_autofree char *key = cs_text_fold_string (name);

    if (!g_hash_table_contains (names, key))
      g_hash_table_insert (names, g_steal_pointer (&key), g_strdup (name));
  }
  return names;
}

/* Where the file of @part goes: to the one that is there already, in whatever letter case. */
static char *
path_of (const Run *run, const char *part)
{
  g_autofree char *name = cs_name_with_suffix (part, cs_attachment_suffix (run->kind));
  g_autofree char *key = cs_text_fold_string (name);
  const char *existing = g_hash_table_lookup (run->existing, key);

  return cs_path_build (run->request->output, existing != NULL ? existing : name, NULL);
}

static gboolean
is_blank (const Run *run, const CsAsset *asset)
{
  g_autoptr (CsAttachment) attachment = cs_attachment_load (run->kind, asset);

  return cs_attachment_is_blank (attachment);
}

/* Whether writing to @path would lose something. */
static gboolean
is_taken (const Run *run, const char *path)
{
  return cs_file_test (path, G_FILE_TEST_EXISTS) && !is_blank (run, &(CsAsset){ .path = path });
}

static gboolean
wants (guint index, gpointer user_data)
{
  const Run *run = user_data;
  const CsPart *part = &run->parts[index];
  g_autofree char *path = NULL;

  if (!run->request->missing)
    return TRUE;
  if (part->files[CS_ATTACHMENT_GEOMETRY] == NULL ||
      (part->files[run->kind] != NULL && !is_blank (run, part->files[run->kind])))
    return FALSE;
  path = path_of (run, part->name);
  if (!run->request->replace && is_taken (run, path))
    run->results[index].outcome = OUTCOME_KEPT;
  return run->results[index].outcome != OUTCOME_KEPT;
}

static void
write_pending (Run *run)
{
  g_autoptr (GError) error = NULL;
  G_GNUC_UNUSED g_autoptr (GArray) changes =
    run->pending->len > 0 ? cs_ledger_write_all (run->custom_parts, run->pending, NULL, &error) : NULL;

  for (guint i = 0; i < run->waiting->len; i++) {
    Result *result = &run->results[g_array_index (run->waiting, guint, i)];

    result->outcome = error != NULL ? OUTCOME_FAILED : OUTCOME_WRITTEN;
    result->failure = error != NULL ? g_strdup (error->message) : NULL;
  }
  g_array_set_size (run->pending, 0);
  g_array_set_size (run->waiting, 0);
}

static void
write_later (Run *run, guint index, const CsActor *part, const char *path, GBytes *contents)
{
  CsLedgerFile file = { g_strdup (part->name), cs_file_resolve_folder_of (path), g_bytes_ref (contents),
                        CS_WRITTEN_GENERATED, cs_mesh_hash_shape (part->mesh) };

  g_mutex_lock (&run->lock);
  g_array_append_val (run->pending, file);
  g_array_append_val (run->waiting, index);
  if (run->pending->len >= FILES_AT_ONCE)
    write_pending (run);
  g_mutex_unlock (&run->lock);
}

static void
write_file (Run *run, guint index, const CsActor *part, const CsAttachment *generated)
{
  g_autofree char *path = path_of (run, part->name);
  g_autoptr (GBytes) contents = cs_attachment_write (generated);
  g_autoptr (GBytes) existing = cs_file_read (path, CS_READ_ALL, NULL);
  g_autoptr (GError) error = NULL;
  Result *result = &run->results[index];

  if (existing != NULL && g_bytes_equal (existing, contents)) {
    result->outcome = OUTCOME_KEPT;
  } else if (!run->request->replace && is_taken (run, path)) {
    result->outcome = OUTCOME_FAILED;
    result->failure =
      g_strdup_printf (_ ("“%s” is already there, and differs. Add --replace to replace it"), path);
  } else if (run->custom_parts != NULL) {
    write_later (run, index, part, path, contents);
  } else {
    result->outcome = cs_file_write (path, contents, &error) ? OUTCOME_WRITTEN : OUTCOME_FAILED;
    result->failure = error != NULL ? g_strdup (error->message) : NULL;
  }
}

static void
done (guint index, const CsActor *actor, CsAttachment *generated, gpointer user_data)
{
  Run *run = user_data;
  const CsMesh *mesh = actor->mesh;
  Result *result = &run->results[index];

  cs_diagnostics_extend (&result->problems, &mesh->source->base.problems);
  result->opened = TRUE;
  result->n_items = cs_attachment_count_items (generated);
  if (!cs_generated_is_trustworthy (mesh, generated)) {
    result->outcome = OUTCOME_FAILED;
    result->failure =
      g_strdup_printf (run->kind == CS_ATTACHMENT_COLLIDER
                         ? _ ("“%s” gets no collider, since too little of its geometry could be read")
                         : _ ("“%s” gets no connectors, since too little of its geometry could be read"),
                       actor->name);
    return;
  }
  if (run->kind == CS_ATTACHMENT_CONNECTORS)
    result->loss = cs_conn_describe_loss (actor->connectors, (const CsConnectorSet *) generated);
  write_file (run, index, actor, generated);
}

static void
failed (guint index, const GError *error, gpointer user_data)
{
  const Run *run = user_data;

  run->results[index] = (Result){ .outcome = OUTCOME_FAILED, .failure = g_strdup (error->message) };
}

static void
print_json (const Run *run, const guint counts[N_OUTCOMES])
{
  static const char *const names[N_OUTCOMES] = { NULL, "written", "kept", "failed" };
  CsJson json = cs_json_begin (cs_print_json);

  for (Outcome outcome = OUTCOME_WRITTEN; outcome < N_OUTCOMES; outcome++)
    cs_json_count (&json, names[outcome], counts[outcome]);
  cs_json_begin_array (&json, "parts");
  for (guint i = 0; i < run->n_parts; i++) {
    const Result *result = &run->results[i];

    if (result->outcome == OUTCOME_NOT_WANTED)
      continue;
    cs_json_begin_object (&json, NULL);
    cs_json_string (&json, "name", run->parts[i].name);
    cs_json_string (&json, "result", names[result->outcome]);
    if (result->outcome == OUTCOME_WRITTEN)
      cs_json_count (&json, run->kind == CS_ATTACHMENT_COLLIDER ? "boxes" : "connectors", result->n_items);
    if (result->failure != NULL)
      cs_json_string (&json, "message", result->failure);
    cs_json_end_object (&json);
  }
  cs_json_end_array (&json);
  cs_json_finish (&json);
}

static CsExit
report (const Run *run)
{
  guint counts[N_OUTCOMES] = { 0 }, n_items = 0;
  CsExit status = CS_EXIT_CLEAN;

  for (guint i = 0; i < run->n_parts; i++) {
    const Result *result = &run->results[i];

    counts[result->outcome]++;
    n_items += result->outcome == OUTCOME_WRITTEN ? result->n_items : 0;
    if (cs_print_read_problems (&result->problems, FALSE) != CS_EXIT_CLEAN || result->failure != NULL)
      status = CS_EXIT_FINDINGS;
    if (result->failure != NULL)
      cs_print_failure (result->failure);
    else if (result->loss != NULL)
      cs_print_line (stderr, "colliderscope-cli: %s: %s", run->parts[i].name, result->loss);
    else if (result->outcome == OUTCOME_WRITTEN && result->n_items == 0)
      cs_print_line (stderr,
                     run->kind == CS_ATTACHMENT_COLLIDER
                       ? _ ("colliderscope-cli: “%s” encloses no plastic, so its collider is empty")
                       : _ ("colliderscope-cli: no connectors were found in “%s”, so its .conn is empty"),
                     run->parts[i].name);
  }
  if (run->request->json)
    print_json (run, counts);
  else
    cs_print_line (stdout,
                   run->kind == CS_ATTACHMENT_COLLIDER
                     ? _ ("Colliders written: %u, with %u boxes. Already there: %u. Failed: %u.")
                     : _ ("Connector files written: %u, with %u connectors. Already there: %u. Failed: %u."),
                   counts[OUTCOME_WRITTEN], n_items, counts[OUTCOME_KEPT], counts[OUTCOME_FAILED]);
  if (!run->request->json && run->custom_parts != NULL && counts[OUTCOME_WRITTEN] > 0)
    cs_print_paragraph (stdout, cs_custom_parts_describe_doubt ());
  return status;
}

static char *
find_custom_parts (const char *output)
{
  g_autofree char *folder = cs_file_resolve (output);
  g_autofree char *root = cs_library_root_of (folder);

  return !g_str_equal (root, folder) && cs_ledger_is_kept_in (root) ? g_steal_pointer (&root) : NULL;
}

static CsExit
generate (const CsRequest *request, CsLibraryIndex *index, const CsPart *parts, guint n_parts,
          CsFitSettings settings, GError **error)
{
  static const CsGenerateFuncs funcs = { wants, done, failed };
  g_autofree Result *results = g_new0 (Result, n_parts);
  g_autoptr (GHashTable) existing = list_folder (request->output);
  CsRecipe recipe = { request->connectors ? CS_ATTACHMENT_CONNECTORS : CS_ATTACHMENT_COLLIDER, settings };
  g_autofree char *custom_parts = find_custom_parts (request->output);
  g_autoptr (GArray) pending = cs_ledger_files_new ();
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (guint));
  Run run = {
    request, recipe.kind, parts, results, n_parts, existing, custom_parts, pending, waiting, { 0 }
  };
  CsProgress progress = { 0 };
  CsMeter *meter = cs_meter_new (_ ("Generating"), &progress);
  gboolean opened_any = request->missing;
  CsExit status = CS_EXIT_FAILURE;

  g_mutex_init (&run.lock);
  cs_generate_parts (index, parts, n_parts, recipe, cs_request_work (request, &progress), &funcs, &run);
  write_pending (&run);
  g_mutex_clear (&run.lock);
  cs_meter_free (meter);
  for (guint i = 0; i < n_parts; i++)
    opened_any |= results[i].opened;
  if (opened_any)
    status = report (&run);
  else if (n_parts > 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, results[0].failure);

  for (guint i = 0; i < n_parts; i++) {
    g_free (results[i].failure);
    g_free (results[i].loss);
    cs_diagnostics_clear (&results[i].problems);
  }
  return status;
}

CsExit
cs_command_generate (const CsRequest *request, GError **error)
{
  guint n_named = g_strv_length (request->operands);
  g_autofree CsPart *named = g_new0 (CsPart, n_named);
  g_autoptr (CsCatalog) catalog = NULL;
  g_autoptr (CsLibraryIndex) index = NULL;
  CsFitSettings settings;

  if (parse_settings (request, &settings, error))
    index = cs_request_open_index (request, error);
  if (index == NULL || !cs_file_make_folder (request->output, error))
    return CS_EXIT_FAILURE;
  if (request->missing) {
    catalog = cs_catalog_new (index);
    return generate (request, index, catalog->parts, catalog->n_parts, settings, error);
  }
  for (guint i = 0; i < n_named; i++)
    named[i].name = request->operands[i];
  return generate (request, index, named, n_named, settings, error);
}
