#include "importers/catalog/check.h"
#include "collision/analysis/fit-report.h"
#include "importers/io/file.h"
#include "importers/io/problem.h"
#include "src/cli/command.h"

#include <glib/gi18n-lib.h>

typedef struct {
  char *name;
  CsFitScore score;
} Fit;

typedef struct {
  const char *name; /* Interned */
  guint count;
} Use;

typedef struct {
  const CsRequest *request;
  CsLibraryIndex *index;
  CsLibraryIndex *local; /* The index for the files of @folder, which was the last to have one checked */
  char *folder;
  guint n_checked;
  CsDiagnostics diagnostics;
  GArray *fits;
  CsUsage *usage;   /* With --used-in */
  GArray *used;     /* Then Use, for each part that was checked */
  guint n_unscored; /* Colliders with boxes that --fit had to pass over */
} Check;

static void
clear_fit (gpointer data)
{
  g_free (((Fit *) data)->name);
}

static void
add_fit (Check *check, const char *name, guint n_boxes, CsFitScore score)
{
  if (score.n_boxes > 0)
    g_array_append_vals (check->fits, &(Fit){ g_strdup (name), score }, 1);
  else
    check->n_unscored += n_boxes > 0;
}

static void
check_catalog (Check *check, CsCatalog *catalog)
{
  CsProgress progress = { 0 };
  CsMeter *meter = cs_meter_new (_ ("Checking"), &progress);
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint *uses = check->usage != NULL ? cs_usage_count_parts (check->usage, catalog) : NULL;
  CsPartReport *reports;

  for (guint i = 0; i < catalog->n_parts; i++)
    g_array_append_val (parts, i);
  if (check->usage != NULL)
    cs_usage_select (check->usage, catalog, parts);
  catalog->options = cs_request_get_format_options (check->request);
  reports = cs_check_catalog (catalog, parts, check->request->fit ? CS_CHECK_FIT : CS_CHECK_HEALTH,
                              cs_request_work (check->request, &progress));
  cs_meter_free (meter);
  for (guint k = 0; k < parts->len; k++) {
    guint i = g_array_index (parts, guint, k);

    cs_diagnostics_extend_missing_first (&check->diagnostics, &reports[i].diagnostics);
    if (!cs_part_is_game_file (&catalog->parts[i]))
      add_fit (check, catalog->parts[i].name, reports[i].n_boxes, reports[i].fit);
    if (uses != NULL)
      g_array_append_vals (check->used, &(Use){ g_intern_string (catalog->parts[i].name), uses[i] }, 1);
  }
  cs_part_reports_free (reports, catalog->n_parts);
  check->n_checked += parts->len;
}

/* The libraries with that of the folder of @file in front, which is scanned once for all its files. */
static CsLibraryIndex *
get_index_for (Check *check, const char *file)
{
  g_autofree char *path = cs_file_resolve_folder_of (file);
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_strcmp0 (folder, check->folder) != 0) {
    g_clear_pointer (&check->local, cs_library_index_unref);
    g_free (check->folder);
    check->local = cs_library_index_new_for_folder (check->index, folder);
    check->folder = g_steal_pointer (&folder);
  }
  return check->local;
}

/* Scores each distinct part of @scene. */
static void
score_parts (Check *check, const CsScene *scene)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);
    CsFitScore score = { 0 };

    if (!actor->is_part || actor->collider == NULL || !g_hash_table_add (seen, actor->collider))
      continue;
    if (cs_actor_can_be_scored (actor))
      score = cs_fit_score (actor->mesh, actor->collider, NULL);
    cs_fit_diagnose (score, actor, i, &check->diagnostics);
    add_fit (check, actor->name, actor->collider->n_shapes, score);
  }
}

static gboolean
uses_libraries (const char *target)
{
  return cs_path_has_format (target, CS_FORMAT_USES_LIBRARIES) && cs_target_is_file (target);
}

static gboolean
check_target (Check *check, const char *target, GError **error)
{
  CsImport import = { .index = uses_libraries (target) ? get_index_for (check, target) : check->index,
                      .detail = check->request->fit ? CS_DETAIL_FACES : CS_DETAIL_MEASURE,
                      .options = cs_request_get_format_options (check->request) };
  g_autoptr (CsScene) scene = cs_import_with_password (import, target, error);
  g_autoptr (CsHealthReport) health = scene != NULL ? cs_check_scene (scene) : NULL;

  if (scene == NULL)
    return FALSE;
  cs_diagnostics_extend_missing_first (&check->diagnostics, health->diagnostics);
  if (check->request->fit)
    score_parts (check, scene);
  check->n_checked++;
  return TRUE;
}

/* Checks together as many of @targets as are the files of parts in one library, as after `check *.col`, and
 * returns how many those were. */
static guint
check_part_files (Check *check, char *const *targets)
{
  g_autoptr (CsCatalog) catalog =
    uses_libraries (*targets)
      ? cs_catalog_new_for_files (get_index_for (check, *targets), (const char *const *) targets)
      : NULL;

  if (catalog == NULL || catalog->n_parts == 0)
    return 0;
  check_catalog (check, catalog);
  return catalog->n_parts;
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return cs_compare_naturally (*(char *const *) a, *(char *const *) b);
}

/* Checks the models and scenes in @folder. One that cannot be opened is reported like any other finding, and
 * does not stop the rest. */
static void
check_models (Check *check, const char *folder, gboolean is_project)
{
  g_autoptr (GPtrArray) names = cs_file_list_folder (folder);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < names->len; i++) {
    const char *name = g_ptr_array_index (names, i);

    if (cs_path_has_format (name, CS_FORMAT_SCENE) &&
        !(is_project && cs_path_has_format (name, CS_FORMAT_LEVEL)) &&
        g_ascii_strncasecmp (name, "LDConfig", 8) != 0 && name[0] != '.')
      g_ptr_array_add (paths, cs_path_build (folder, name, NULL));
  }
  g_ptr_array_sort (paths, compare_paths);
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (GError) error = NULL;

    if (!check_target (check, g_ptr_array_index (paths, i), &error)) {
      cs_problem_add_error (&check->diagnostics, g_ptr_array_index (paths, i), error);
      check->n_checked++;
    }
  }
}

static gboolean
check_folder (Check *check, const char *path, GError **error)
{
  g_autoptr (GError) no_library = NULL;
  g_autoptr (CsLibrary) opened = cs_import_library (path, &no_library);
  g_autofree char *folder = cs_file_resolve (path);
  guint n_before = check->n_checked;

  if (opened != NULL) {
    g_autoptr (CsLibraryIndex) index = cs_library_index_new_with_first (check->index, opened);
    g_autoptr (CsCatalog) catalog = cs_catalog_new_for_folder (index, opened, folder);

    check_catalog (check, catalog);
  }
  check_models (check, folder, opened != NULL && opened->assets[0].role == CS_ROLE_GAME);
  if (check->n_checked > n_before)
    return TRUE;

  if (no_library != NULL)
    g_propagate_error (error, g_steal_pointer (&no_library));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” holds no parts, colliders or models"),
                 path);
  return FALSE;
}

/* A part that no library has is not in the catalog, and would otherwise go unmentioned. */
static gboolean
open_usage (Check *check, const CsCatalog *catalog, GError **error)
{
  g_autoptr (GList) names = NULL;

  check->usage = cs_request_open_usage (check->request, catalog, error);
  if (check->usage == NULL)
    return FALSE;
  names = g_list_sort (g_hash_table_get_keys (check->usage->counts), (GCompareFunc) cs_compare_naturally);
  for (const GList *name = names; name != NULL; name = name->next) {
    if (cs_catalog_find (catalog, name->data) == G_MAXUINT &&
        cs_library_index_find (catalog->index, name->data) == NULL)
      cs_print_line (stderr,
                     _ ("colliderscope-cli: “%s” is used, but is in no library, so it was not checked"),
                     (const char *) name->data);
  }
  return TRUE;
}

static gboolean
check_operands (Check *check, GError **error)
{
  if (check->request->operands[0] == NULL) {
    g_autoptr (CsCatalog) catalog = cs_catalog_new (check->index);

    if (check->request->used_in != NULL && !open_usage (check, catalog, error))
      return FALSE;
    check_catalog (check, catalog);
  } else if (check->request->used_in != NULL) {
    return cs_refuse (error,
                      _ ("--used-in chooses among the parts of the libraries, so give no TARGET with it"));
  }
  for (char *const *operand = check->request->operands; *operand != NULL;) {
    gboolean is_folder = cs_file_test (*operand, G_FILE_TEST_IS_DIR) || cs_name_is_zip (*operand);
    guint n_parts = is_folder ? 0 : check_part_files (check, operand);

    if (n_parts == 0 &&
        !(is_folder ? check_folder (check, *operand, error) : check_target (check, *operand, error)))
      return FALSE;
    operand += MAX (n_parts, 1);
  }
  return TRUE;
}

static void
print_fits (const Check *check)
{
  double sum = 0;

  for (guint i = 0; i < check->fits->len; i++)
    sum += g_array_index (check->fits, Fit, i).score.reach;
  if (check->fits->len > 0)
    cs_print_line (stdout, _ ("Colliders scored: %u. Their mean fit: %u%%."), check->fits->len,
                   cs_share_percent ((float) sum / (float) check->fits->len));
  if (check->n_unscored > 0)
    cs_print_line (stdout, _ ("Not scored, for want of a usable box or of the whole part: %u."),
                   check->n_unscored);
}

static void
write_fits (const Check *check, CsJson *json)
{
  cs_json_begin_array (json, "fits");
  for (guint i = 0; i < check->fits->len; i++) {
    const Fit *fit = &g_array_index (check->fits, Fit, i);

    cs_json_begin_object (json, NULL);
    cs_json_string (json, "name", fit->name);
    cs_json_number (json, "reach", fit->score.reach);
    cs_json_number (json, "walls", fit->score.walls);
    cs_json_number (json, "breach", fit->score.breach);
    cs_json_end_object (json);
  }
  cs_json_end_array (json);
  cs_json_count (json, "unscored", check->n_unscored);
}

static void
write_uses (const Check *check, CsJson *json)
{
  cs_json_begin_array (json, "used");
  for (guint i = 0; i < check->used->len; i++) {
    cs_json_begin_object (json, NULL);
    cs_json_string (json, "name", g_array_index (check->used, Use, i).name);
    cs_json_count (json, "uses", g_array_index (check->used, Use, i).count);
    cs_json_end_object (json);
  }
  cs_json_end_array (json);
}

static void
print_text (const Check *check)
{
  const CsDiagnostics *diagnostics = &check->diagnostics;
  guint counts[CS_N_CODES] = { 0 };

  for (guint i = 0; i < diagnostics->len; i++) {
    cs_print_diagnostic (stdout, diagnostics->items[i]);
    counts[diagnostics->items[i]->code]++;
  }
  if (diagnostics->len > 0)
    putchar ('\n');
  for (CsCode code = 0; code < CS_N_CODES; code++) {
    if (counts[code] > 0)
      cs_print_line (stdout, "%7u  %-25s%s", counts[code], cs_code_name (code), cs_code_title (code));
  }
  if (check->request->fit)
    print_fits (check);
  cs_print_line (stdout, _ ("Checked: %u. Errors: %u. Warnings: %u. Notes: %u."), check->n_checked,
                 cs_diagnostics_count (diagnostics, CS_SEVERITY_ERROR),
                 cs_diagnostics_count (diagnostics, CS_SEVERITY_WARNING),
                 cs_diagnostics_count (diagnostics, CS_SEVERITY_INFO));
}

static void
print_json (const Check *check)
{
  CsJson json = cs_json_begin (cs_print_json);

  cs_json_count (&json, "checked", check->n_checked);
  cs_json_diagnostics (&json, &check->diagnostics);
  if (check->request->fit)
    write_fits (check, &json);
  if (check->usage != NULL)
    write_uses (check, &json);
  cs_json_finish (&json);
}

CsExit
cs_command_check (const CsRequest *request, GError **error)
{
  g_autoptr (CsLibraryIndex) index = cs_request_open_index (request, error);
  g_autoptr (GArray) fits = g_array_new (FALSE, FALSE, sizeof (Fit));
  g_autoptr (GArray) used = g_array_new (FALSE, FALSE, sizeof (Use));
  Check check = { .request = request, .index = index, .fits = fits, .used = used };
  CsExit status = CS_EXIT_FAILURE;

  g_array_set_clear_func (fits, clear_fit);
  if (index != NULL && check_operands (&check, error)) {
    if (request->json)
      print_json (&check);
    else
      print_text (&check);
    status = cs_diagnostics_count (&check.diagnostics, CS_SEVERITY_ERROR) > 0 ||
                 (check.usage != NULL && check.usage->problems.len > 0)
               ? CS_EXIT_FINDINGS
               : CS_EXIT_CLEAN;
  }
  cs_diagnostics_clear (&check.diagnostics);
  g_clear_pointer (&check.local, cs_library_index_unref);
  g_clear_pointer (&check.usage, cs_usage_unref);
  g_free (check.folder);
  return status;
}
