#include "importers/check/verdict-json.h"
#include "src/api/build.h"
#include "src/cli/review.h"

#include <glib/gi18n-lib.h>

/* The path is checked first, since the repairs may take long. */
static ColliderscopeRepair *
repair (const CsRequest *request, ColliderscopeBuild *build, size_t *count, GError **error)
{
  ColliderscopeTask task = { .n_threads = (guint) request->n_threads };
  CsMeter *meter = cs_meter_new (_ ("Trying the repairs"), &task.progress);
  g_autoptr (ColliderscopeRepair) repairs = NULL;
  ColliderscopeError *failure = NULL;

  if (cs_check_save_path (build->base, request->output, &failure))
    repairs = colliderscope_build_fix (build, count, &task, &failure);
  cs_meter_free (meter);
  if (repairs != NULL && cs_api_save (build, request->output, CS_SAVING_ANYWHERE, &failure))
    return g_steal_pointer (&repairs);
  cs_take_library_error (failure, error);
  return NULL;
}

static void
print_json (const ColliderscopeRepair *repairs, size_t count, const ColliderscopeVerdict *verdict)
{
  CsJson json = cs_json_begin (cs_print_json);

  cs_json_begin_array (&json, "repairs");
  for (size_t i = 0; i < count; i++) {
    cs_json_begin_object (&json, NULL);
    cs_json_string (&json, "code", repairs[i].code);
    cs_json_string (&json, "message", repairs[i].message);
    cs_json_count (&json, "line", repairs[i].line);
    cs_json_end_object (&json);
  }
  cs_json_end_array (&json);
  cs_json_review (&json, verdict->review, verdict->seconds);
  cs_json_finish (&json);
}

static void
print_text (const ColliderscopeRepair *repairs, size_t count, const ColliderscopeVerdict *verdict)
{
  for (size_t i = 0; i < count; i++) {
    g_autofree char *line = cs_describe_problem (repairs[i].file, repairs[i].line, repairs[i].message);

    cs_print_line (stdout, "%s", line);
  }
  cs_print_line (stdout, _ ("Repairs made: %u. What is left:"), (guint) count);
  cs_print_review (verdict->review);
}

/* What is left is told from the file that was written, so it is just what `verify` would say. */
CsExit
cs_command_fix (const CsRequest *request, GError **error)
{
  g_autoptr (ColliderscopeParts) parts = cs_request_open_parts (request, error);
  g_autoptr (ColliderscopeBuild) build =
    parts != NULL ? cs_request_open_build (request, parts, request->operands[0], error) : NULL;
  size_t count = 0;
  g_autoptr (ColliderscopeRepair) repairs = build != NULL ? repair (request, build, &count, error) : NULL;
  g_autoptr (ColliderscopeVerdict) verdict =
    repairs != NULL ? cs_request_verify (request, parts, request->output, error) : NULL;

  if (verdict == NULL)
    return CS_EXIT_FAILURE;
  if (request->json)
    print_json (repairs, count, verdict);
  else
    print_text (repairs, count, verdict);
  return cs_request_judge (request, verdict->review);
}
