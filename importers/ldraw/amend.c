#include "importers/ldraw/amend.h"

#include "collision/scene/model-edit.h"
#include "importers/ldraw/model-text.h"

#include <glib/gi18n-lib.h>

/* What becomes of one placement of a submodel. */
typedef struct {
  gboolean is_touched; /* Something in it changes, at any depth */
  char *copy_name;     /* NULL unless it gets a copy */
  GHashTable *changes; /* To the lines of that copy */
} Plan;

typedef struct {
  const CsScene *model;
  const CsModelText *text;
  const char *line_end;
  Plan *plans;          /* For the main model, and then for each group */
  GHashTable *in_place; /* The changes to the file's own blocks */
  GHashTable *names;    /* The folded names that the file has or places */
} Amender;

char *
cs_ldraw_explain_amending (const CsScene *model, const CsActor *actor)
{
  const char *main_file = actor->file;
  g_autofree char *file = NULL;
  CsTransform space = cs_model_get_space (model, actor->group), inverse;

  if (cs_scene_get_flexible (model, actor) != NULL)
    return g_strdup (_ ("A flexible part is changed in the program that made it."));
  if (!cs_transform_invert (&space, &inverse))
    return g_strdup (_ ("Its submodel is flattened."));
  for (guint i = actor->group; i > 0; i = model->groups[i - 1].parent)
    main_file = model->groups[i - 1].file;
  if (main_file == actor->file)
    return NULL;
  file = g_filename_display_basename (actor->file);
  return g_strdup_printf (_ ("It is placed by “%s”. Open that file to change it."), file);
}

/* The start of the line with @number, or with 0 the end of the text. */
static const char *
find_line (CsText text, guint number)
{
  CsLines lines = cs_lines_begin (text);
  CsText line;

  while (number > 0 && cs_lines_next (&lines, &line)) {
    if (lines.number >= number)
      return lines.whole.data;
  }
  return text.data + text.len;
}

static CsText
span (const char *start, const char *end)
{
  return (CsText){ start, (gsize) (end - start) };
}

static void
list_names (const CsLdrawFile *file, GHashTable *names)
{
  for (const CsLdrawBlock *block = file->blocks; block < file->blocks + file->n_blocks; block++) {
    if (block->name != NULL)
      g_hash_table_add (names, cs_text_fold_string (block->name));
    for (guint i = 0; i < block->n_names; i++)
      g_hash_table_add (names, g_strdup (block->names[i].key));
  }
}

/* "wall-2.ldr" for "wall.ldr". */
static char *
name_copy (const Amender *amender, const char *name)
{
  const char *dot = strrchr (name, '.'), *suffix = dot != NULL ? dot : name + strlen (name);

  for (guint number = 2;; number++) {
    g_autofree char *candidate = g_strdup_printf ("%.*s-%u%s", (int) (suffix - name), name, number, suffix);

    if (g_hash_table_add (amender->names, cs_text_fold_string (candidate)))
      return g_steal_pointer (&candidate);
  }
}

static GHashTable *
get_changes (const Amender *amender, guint group)
{
  return amender->plans[group].changes != NULL ? amender->plans[group].changes : amender->in_place;
}

/* The last placement that is left of a submodel keeps the original. */
static void
plan_copies (const Amender *amender)
{
  const CsScene *model = amender->model;
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);

  for (const CsGroup *group = model->groups; group < model->groups + model->n_groups; group++)
    g_hash_table_insert (counts, (gpointer) group->name,
                         GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, group->name)) + 1));
  for (guint i = 0; i < model->n_groups; i++) {
    const CsGroup *group = &model->groups[i];
    guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, group->name));
    Plan *plan = &amender->plans[i + 1];

    if (!plan->is_touched || (count == 1 && !group->is_shared))
      continue;
    g_hash_table_insert (counts, (gpointer) group->name, GUINT_TO_POINTER (count - 1));
    plan->copy_name = name_copy (amender, group->name);
    plan->changes = cs_line_changes_new ();
    cs_line_changes_add (get_changes (amender, group->parent), group->line,
                         (CsLineChange){ .name = plan->copy_name });
  }
}

static void
plan_changes (const Amender *amender, const GArray *amendments)
{
  const CsScene *model = amender->model;

  for (guint i = 0; i < amendments->len; i++) {
    const CsActor *actor = cs_scene_get_actor (model, g_array_index (amendments, CsAmendment, i).actor);

    for (guint k = actor->group; k > 0; k = model->groups[k - 1].parent)
      amender->plans[k].is_touched = TRUE;
  }
  plan_copies (amender);
  for (guint i = 0; i < amendments->len; i++) {
    const CsAmendment *amendment = &g_array_index (amendments, CsAmendment, i);
    const CsActor *actor = cs_scene_get_actor (model, amendment->actor);
    CsTransform space = cs_model_get_space (model, actor->group), inverse;

    if (cs_transform_invert (&space, &inverse))
      cs_line_changes_add (get_changes (amender, actor->group), actor->line,
                           (CsLineChange){ amendment->is_removed, TRUE,
                                           cs_transform_compose (&inverse, &amendment->transform), NULL });
  }
}

/* A file's last line may lack its end. */
static void
start_line (const Amender *amender, GString *out)
{
  if (out->len > 0 && out->str[out->len - 1] != '\n' && out->str[out->len - 1] != '\r')
    g_string_append (out, amender->line_end);
}

static void
append_copy (const Amender *amender, const CsGroup *group, const Plan *plan, GString *out)
{
  const CsModelText *text = amender->text;
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (text->file->by_name, group->name));
  const CsLdrawBlock *block = &text->file->blocks[MAX (index, 1) - 1];
  g_autofree char *old_name = g_strconcat ("0 Name: ", group->name, NULL),
                  *new_name = g_strconcat ("0 Name: ", plan->copy_name, NULL);
  g_autoptr (GString) body = g_string_new (NULL);

  cs_model_text_copy (text,
                      span (find_line (text->text, block->line + 1), find_line (text->text, block->end_line)),
                      plan->changes, body);
  g_string_replace (body, old_name, new_name, 1);
  start_line (amender, out);
  g_string_append_printf (out, "0 FILE %s%s", plan->copy_name, amender->line_end);
  g_string_append_len (out, body->str, (gssize) body->len);
  start_line (amender, out);
  g_string_append_printf (out, "0 NOFILE%s", amender->line_end);
}

GBytes *
cs_ldraw_amend (const CsScene *model, GBytes *raw, const GArray *amendments, const char *added)
{
  g_auto (CsModelText) text = cs_model_text_read (model, raw);
  g_autofree Plan *plans = g_new0 (Plan, model->n_groups + 1);
  g_autoptr (GHashTable) in_place = cs_line_changes_new ();
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const Amender amender = { model, &text, cs_text_line_end (text.text), plans, in_place, names };
  const char *main_end = find_line (text.text, text.file->blocks[text.file->main_block].end_line);
  GString *out = g_string_sized_new (text.text.len);

  list_names (text.file, names);
  plan_changes (&amender, amendments);
  cs_model_text_copy (&text, span (text.text.data, main_end), in_place, out);
  if (*added != '\0')
    start_line (&amender, out);
  for (const char *p = added; *p != '\0'; p++)
    g_string_append_len (out, *p == '\n' ? amender.line_end : p, *p == '\n' ? -1 : 1);
  cs_model_text_copy (&text, span (main_end, text.text.data + text.text.len), in_place, out);
  for (guint i = 1; i <= model->n_groups; i++) {
    if (plans[i].copy_name != NULL)
      append_copy (&amender, &model->groups[i - 1], &plans[i], out);
    g_clear_pointer (&plans[i].changes, g_hash_table_unref);
    g_free (plans[i].copy_name);
  }
  return cs_text_encode_like (out, raw);
}
