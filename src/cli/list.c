#include "importers/search.h"
#include "src/cli/command.h"

#include <glib/gi18n-lib.h>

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

static GPtrArray *
find_matches (const CsCatalog *catalog, const char *const *words)
{
  GPtrArray *matches = g_ptr_array_new ();

  for (guint i = 0; i < catalog->n_parts; i++) {
    g_autofree char *text = *words != NULL ? cs_search_text (&catalog->parts[i]) : NULL;

    if (cs_search_matches (text, words))
      g_ptr_array_add (matches, &catalog->parts[i]);
  }
  return matches;
}

static void
print_json (const GPtrArray *parts)
{
  CsJson json = cs_json_begin ();

  cs_json_begin_array (&json, "parts");
  for (guint i = 0; i < parts->len; i++) {
    const CsPart *part = g_ptr_array_index (parts, i);

    cs_json_begin_object (&json, NULL);
    cs_json_string (&json, "name", part->name);
    cs_json_string (&json, "description", part->description);
    cs_json_bool (&json, "collider", part->collider != NULL);
    cs_json_end_object (&json);
  }
  cs_json_end_array (&json);
  cs_json_finish (&json);
}

static void
print_text (const GPtrArray *parts)
{
  const char *with = _ ("collider"), *no_part = _ ("(no part of this name)");

  for (guint i = 0; i < parts->len; i++) {
    const CsPart *part = g_ptr_array_index (parts, i);

    cs_print_line (stdout, "%-20s %-9s %s", part->name, part->collider != NULL ? with : "-",
                   part->geometry != NULL ? part->description : no_part);
  }
  if (parts->len == 0)
    cs_print_line (stderr, "%s", _ ("No part matches"));
}

CsExit
cs_command_list (const CsRequest *request, GError **error)
{
  g_autoptr (CsIndex) index = cs_request_open_index (request, error);
  g_auto (GStrv) words = collect_words (request->operands);
  g_autoptr (CsCatalog) catalog = NULL;
  g_autoptr (GPtrArray) matches = NULL;

  if (index == NULL)
    return CS_EXIT_FAILURE;
  catalog = cs_catalog_new (index);
  cs_catalog_describe (catalog, cs_request_work (request, NULL));
  matches = find_matches (catalog, (const char *const *) words);
  if (request->json)
    print_json (matches);
  else
    print_text (matches);
  return CS_EXIT_CLEAN;
}
