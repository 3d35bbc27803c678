#include "src/cli/command.h"

#include "importers/bevy/options.h"
#include "importers/catalog/search.h"
#include "importers/gpl/object-file.h"
#include "importers/io/problem.h"
#include "importers/io/zip.h"
#include "importers/ldraw/options.h"
#include "importers/nutshell/options.h"
#include "src/platform/terminal.h"

#include <glib/gi18n-lib.h>

#define MAX_PROMPTS 3

gboolean
cs_refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

CsWork
cs_request_work (const CsRequest *request, CsProgress *progress)
{
  return (CsWork){ (guint) request->n_threads, progress };
}

gboolean
cs_request_get_tolerance (const CsRequest *request, float *tolerance, GError **error)
{
  CsText text = cs_text_from_string (request->tolerance != NULL ? request->tolerance : "0");

  if (cs_text_take_floats (&text, tolerance, 1) == 1 && text.len == 0 && *tolerance >= 0 &&
      isfinite (*tolerance))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--tolerance must be a depth of 0 or more, and not “%s”"), request->tolerance);
  return FALSE;
}

CsLibraryIndex *
cs_request_open_index (const CsRequest *request, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  CsLibraryIndex *index = cs_import_libraries ((const char *const *) request->libraries, warnings, error);

  for (guint i = 0; i < warnings->len; i++)
    cs_print_failure (g_ptr_array_index (warnings, i));
  return index;
}

CsCatalog *
cs_request_open_catalog (const CsRequest *request, GError **error)
{
  g_autoptr (CsLibraryIndex) index = cs_request_open_index (request, error);
  CsCatalog *catalog = index != NULL ? cs_catalog_new (index) : NULL;

  if (catalog != NULL)
    cs_catalog_describe (catalog, catalog->n_parts, cs_request_work (request, NULL));
  return catalog;
}

/* Each operand is a query of its own, so `list 2 x 4` has three words and `list "2 x 4"` one size. */
static GStrv
collect_words (char *const *operands)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (; *operands != NULL; operands++) {
    g_auto (GStrv) words = cs_search_words (*operands);

    g_strv_builder_addv (builder, (const char **) words);
  }
  return g_strv_builder_end (builder);
}

GArray *
cs_request_find_parts (const CsRequest *request, const CsCatalog *catalog)
{
  g_auto (GStrv) words = collect_words (request->operands);
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < catalog->n_parts; i++) {
    g_autofree char *text = *words != NULL ? cs_search_text (&catalog->parts[i]) : NULL;

    if (cs_search_matches (text, (const char *const *) words))
      g_array_append_val (matches, i);
  }
  return matches;
}

static char *
ask_for_password (const char *target, const GError *failure)
{
  g_autofree char *name = g_filename_display_basename (target);
  g_autofree char *shown = cs_text_excerpt (cs_text_from_string (name));
  g_autofree char *prompt = g_strdup_printf (failure->code == CS_PASSWORD_ERROR_WRONG
                                               ? _ ("That is not the password of “%s”. Try again: ")
                                               : _ ("Password for “%s”: "),
                                             shown);

  return cs_terminal_ask_secret (prompt);
}

gpointer
cs_open_with_password (CsOpenFunc open, gconstpointer user_data, const char *target, GError **error)
{
  /* Kept until the program ends, so that a folder of files with one password asks for it once. */
  static char *typed;
  const char *preset = g_getenv ("COLLIDERSCOPE_PASSWORD");
  gboolean is_preset = preset != NULL && *preset != '\0';
  g_autoptr (GError) failure = NULL;

  for (int n_asked = 0;; n_asked++) {
    gpointer opened;

    g_clear_error (&failure);
    opened = open (target, is_preset ? preset : typed, user_data, &failure);
    if (opened != NULL)
      return opened;
    if (failure->domain != CS_PASSWORD_ERROR || is_preset || n_asked == MAX_PROMPTS)
      break;
    g_free (typed);
    typed = ask_for_password (target, failure);
    if (typed == NULL)
      break;
  }
  if (g_error_matches (failure, CS_PASSWORD_ERROR, CS_PASSWORD_ERROR_NEEDED))
    g_set_error (error, failure->domain, failure->code,
                 _ ("%s. The password can be given in COLLIDERSCOPE_PASSWORD"), failure->message);
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

static gpointer
import_with_meter (const char *target, const char *password, gconstpointer settings, GError **error)
{
  CsImport import = *(const CsImport *) settings;
  CsProgress progress = { 0 };
  CsMeter *meter = import.fill ? cs_meter_new (_ ("Filling in colliders"), &progress) : NULL;
  CsScene *scene;

  import.password = password;
  import.work.progress = &progress;
  scene = cs_import_target (import, target, error);
  g_clear_pointer (&meter, cs_meter_free);
  return scene;
}

CsScene *
cs_import_with_password (CsImport import, const char *target, GError **error)
{
  return cs_open_with_password (import_with_meter, &import, target, error);
}

CsImport
cs_request_get_import (const CsRequest *request, CsLibraryIndex *index, CsDetail detail)
{
  return (CsImport){ .index = index,
                     .detail = detail,
                     .work = cs_request_work (request, NULL),
                     .fill = request->fill,
                     .fill_connectors = request->connectors,
                     .options = cs_request_get_format_options (request) };
}

CsScene *
cs_request_import (const CsRequest *request, CsImport import, const char *target, GError **error)
{
  g_autoptr (CsScene) scene = cs_import_with_password (import, target, error);
  g_autofree char *opened =
    scene != NULL ? cs_format_options_dup_value (scene->options, CS_LDRAW_SUBMODEL) : NULL;

  if (scene == NULL || request->submodel == NULL || opened != NULL)
    return g_steal_pointer (&scene);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” has no submodel “%s”"), scene->name,
               request->submodel);
  return NULL;
}

CsScene *
cs_request_load (const CsRequest *request, CsDetail detail, GError **error)
{
  g_autoptr (CsLibraryIndex) index = cs_request_open_index (request, error);

  return index != NULL ? cs_request_import (request, cs_request_get_import (request, index, detail),
                                            request->operands[0], error)
                       : NULL;
}

CsExit
cs_print_read_problems (const CsDiagnostics *diagnostics, gboolean has_connectors)
{
  g_auto (CsDiagnostics) sorted = { 0 };
  CsExit status = CS_EXIT_CLEAN;

  cs_diagnostics_extend_missing_first (&sorted, diagnostics);
  for (guint i = 0; i < sorted.len; i++) {
    const CsDiagnostic *diagnostic = sorted.items[i];
    CsCode code = diagnostic->code;

    if (diagnostic->element.kind == CS_ATTACHMENT_CONNECTORS && !has_connectors)
      continue;
    if (cs_problem_is_loss (diagnostic))
      status = CS_EXIT_FINDINGS;
    else if (code != CS_CODE_UNRESOLVED_REFERENCE && code != CS_CODE_PART_MISSING &&
             code != CS_CODE_COLLIDER_EMPTY && code != CS_CODE_CONNECTORS_VERSIONED &&
             code != CS_CODE_LOOKS_LIKE_RADIANS && code != CS_CODE_PLANE_SIGN &&
             code != CS_CODE_NEVER_PLACED && code != CS_CODE_ENGINE_REFUSES)
      continue;
    cs_print_diagnostic (stderr, diagnostic);
  }
  return status;
}

CsFormatOptions
cs_request_get_format_options (const CsRequest *request)
{
  CsFormatOptions options =
    cs_format_options_with ((CsFormatOptions){ 0 }, CS_NUTSHELL_OLDER, request->older);
  g_autofree char *submodel =
    request->submodel != NULL ? cs_format_option_with_value (CS_LDRAW_SUBMODEL, request->submodel) : NULL;

  if (submodel != NULL)
    options = cs_format_options_with (options, submodel, TRUE);
  options = cs_format_options_with (options, CS_BEVY_AVIAN, request->avian);
  return cs_format_options_with (options, CS_GPL_MANUAL_PLANES, request->manual_planes);
}

CsUsage *
cs_request_open_usage (const CsRequest *request, const CsCatalog *catalog, GError **error)
{
  CsImport import = cs_request_get_import (request, catalog->index, CS_DETAIL_MEASURE);
  CsUsage *usage;

  if (request->used_in[1] != NULL) {
    cs_refuse (error, _ ("Give --used-in once. For several models, name their folder"));
    return NULL;
  }
  import.password = g_getenv ("COLLIDERSCOPE_PASSWORD");
  usage = cs_usage_new (import, request->used_in[0], error);
  for (guint i = 0; usage != NULL && i < usage->problems.len; i++)
    cs_print_diagnostic (stderr, usage->problems.items[i]);
  return usage;
}
