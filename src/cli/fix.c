#include "collision/verify/fix.h"

#include "importers/io/file.h"
#include "src/cli/review.h"
#include "src/cli/verdict-json.h"

#include <glib/gi18n-lib.h>

static gboolean
check_target (const CsScene *model, const char *path, GError **error)
{
  g_autofree char *refusal = cs_format_caps_explain (model->caps, CS_STORES_PLACEMENTS);

  if (refusal != NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("“%s” cannot be repaired here. %s"),
                 model->name, refusal);
    return FALSE;
  }
  if (!cs_name_has_suffix (path, ".ldr") && !cs_name_has_suffix (path, ".mpd") &&
      !cs_name_has_suffix (path, ".dat"))
    return cs_refuse (error,
                      _ ("The repaired model is LDraw text, so give a file that ends in .ldr or .mpd"));
  return cs_save_check_path (model, path, error);
}

static CsFix *
fix_model (const CsRequest *request, CsReview *review)
{
  CsProgress progress = { 0 };
  CsMeter *meter = cs_meter_new (_ ("Trying the repairs"), &progress);
  CsFix *fix = cs_fix_new (review, cs_request_work (request, &progress));

  cs_meter_free (meter);
  return fix;
}

static gboolean
write_model (const CsScene *model, CsLibraryIndex *index, const char *path, GError **error)
{
  g_autoptr (GBytes) contents = cs_save_bytes (model, &(CsOutput){ .path = path }, error);

  return contents != NULL && cs_save_check_bytes (model, contents, index, error) &&
         cs_file_write_durably (path, contents, error);
}

static void
print_json (const CsFix *fix, const CsReview *review, double seconds)
{
  CsJson json = cs_json_begin ();

  cs_json_begin_array (&json, "repairs");
  for (guint i = 0; i < fix->done.len; i++) {
    cs_json_begin_object (&json, NULL);
    cs_json_string (&json, "code", cs_code_name (fix->done.items[i]->code));
    cs_json_string (&json, "message", fix->done.items[i]->message);
    cs_json_count (&json, "line", fix->done.items[i]->line);
    cs_json_end_object (&json);
  }
  cs_json_end_array (&json);
  cs_json_review (&json, review, seconds);
  cs_json_finish (&json);
}

static void
print_text (const CsFix *fix, const CsReview *review)
{
  for (guint i = 0; i < fix->done.len; i++) {
    g_autofree char *place = cs_diagnostic_dup_place (fix->done.items[i]);

    cs_print_line (stdout, "%s: %s", place, fix->done.items[i]->message);
  }
  cs_print_line (stdout, _ ("Repairs made: %u. What is left:"), fix->done.len);
  cs_print_review (review);
}

/* What is left is told from the file that was written, so it is just what `verify` would say. */
CsExit
cs_command_fix (const CsRequest *request, GError **error)
{
  g_autoptr (CsLibraryIndex) index = cs_request_open_index (request, error);
  CsImport import = cs_request_get_import (request, index, CS_DETAIL_FACES);
  double seconds = 0;
  g_autoptr (CsReview) before =
    index != NULL ? cs_request_review (request, import, request->operands[0], &seconds, error) : NULL;
  g_autoptr (CsReview) after = NULL;
  g_autoptr (CsFix) fix = NULL;
  g_autoptr (CsScene) fixed = NULL;

  if (before == NULL || !check_target (before->scene, request->output, error))
    return CS_EXIT_FAILURE;
  fix = fix_model (request, before);
  fixed = cs_fix_apply (fix, before->verdict->build->scene);
  if (write_model (fixed, index, request->output, error))
    after = cs_request_review (request, import, request->output, &seconds, error);
  if (after == NULL)
    return CS_EXIT_FAILURE;
  if (request->json)
    print_json (fix, after, seconds);
  else
    print_text (fix, after);
  return cs_request_judge (request, after);
}
