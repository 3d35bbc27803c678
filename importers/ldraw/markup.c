#include "importers/ldraw/markup.h"

#include "collision/base/grow.h"

#include <string.h>

/* A description or a category is cut off after this many bytes. */
#define MAX_TITLE 1024

char *
cs_ldraw_read_description (CsText text)
{
  static const char *const commands[] = { "Name:",    "Author:", "BFC",   "STEP",     "NOFILE", "//",
                                          "ROTATION", "ROTSTEP", "MLCAD", "BUFEXCHG", "GHOST",  "GROUP",
                                          "SYNTH",    "WRITE",   "PRINT", "LPUB" };
  CsLines lines = cs_lines_begin (text);
  CsText line;

  while (cs_lines_next (&lines, &line) && cs_text_take_word (&line, "0")) {
    line = cs_text_trim (line);

    /* Part Designer starts even a single part with "0 FILE". */
    if (line.len == 0 || (lines.number <= 2 && line.len > 5 && memcmp (line.data, "FILE ", 5) == 0))
      continue;
    /* Part Designer labels it. */
    if (cs_text_take_word (&line, "Description:"))
      return cs_text_to_utf8 (cs_text_trim ((CsText){ line.data, MIN (line.len, MAX_TITLE) }));
    for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
      if (cs_text_take_word (&line, commands[i]))
        return g_strdup ("");
    }
    return line.data[0] == '!' ? g_strdup ("")
                               : cs_text_to_utf8 ((CsText){ line.data, MIN (line.len, MAX_TITLE) });
  }
  return g_strdup ("");
}

static void
read_type (CsLdrawBlock *block, CsText rest)
{
  g_autofree char *type = cs_text_fold_name (cs_text_take_field (&rest));

  if (strstr (type, "model") != NULL)
    block->type = CS_LDRAW_MODEL;
  else if (strstr (type, "primitive") != NULL || strstr (type, "subpart") != NULL)
    block->type = CS_LDRAW_PRIMITIVE;
  else
    block->type = CS_LDRAW_PART;
  if (strstr (type, "helper") != NULL || cs_text_take_word (&rest, "Helper"))
    block->marks |= CS_MARK_HELPER;
  else if (cs_text_take_word (&rest, "Flexible_Section"))
    block->marks |= CS_MARK_SECTION;
}

static void
keep_first (char **value, CsText rest)
{
  rest = cs_text_trim (rest);
  if (*value == NULL && rest.len > 0)
    *value = cs_text_to_utf8 ((CsText){ rest.data, MIN (rest.len, MAX_TITLE) });
}

static void
read_category (CsLdrawBlock *block, CsText rest)
{
  keep_first (&block->category, rest);
  if (cs_text_take_word (&rest, "Helper"))
    block->marks |= CS_MARK_HELPER;
}

static void
open_run (CsMarkup *markup, CsLdrawBlock *block, guint line)
{
  block->runs = CS_GROW (block->runs, block->n_runs);
  block->runs[block->n_runs++] =
    (CsLdrawRun){ markup->announced.len > 0 ? cs_text_to_utf8 (markup->announced) : g_strdup ("LSynth"), line,
                  CS_AABB_EMPTY, FALSE };
  markup->run = block->n_runs;
  markup->announced.len = 0;
}

static void
read_synth (CsMarkup *markup, CsLdrawBlock *block, CsText rest, guint line)
{
  if (cs_text_take_word (&rest, "BEGIN")) {
    *markup = (CsMarkup){ .announced = cs_text_take_field (&rest), .in_synth = TRUE };
  } else if (cs_text_take_word (&rest, "END")) {
    if (markup->in_synth && markup->announced.len > 0) {
      open_run (markup, block, line);
      block->runs[block->n_runs - 1].is_unmade = TRUE;
    }
    *markup = (CsMarkup){ 0 };
  } else if (cs_text_take_word (&rest, "SYNTHESIZED")) {
    markup->run = 0;
    if (cs_text_take_word (&rest, "BEGIN"))
      open_run (markup, block, line);
  }
}

/* MLCad puts the lines that it generates for a hose, a belt or a spring between SKIP_BEGIN and SKIP_END. */
static void
read_mlcad (CsMarkup *markup, CsLdrawBlock *block, CsText rest, guint line)
{
  CsText whole = rest;

  if (cs_text_take_word (&rest, "FLEXHOSE") || cs_text_take_word (&rest, "RUBBER_BELT") ||
      cs_text_take_word (&rest, "SPRING"))
    markup->announced = cs_text_take_field (&whole);
  else if (cs_text_take_word (&rest, "SKIP_BEGIN") && markup->announced.len > 0 && !markup->in_synth)
    open_run (markup, block, line);
  else if (cs_text_take_word (&rest, "SKIP_END") && !markup->in_synth)
    markup->run = 0;
}

static void
read_leocad (CsMarkup *markup, CsLdrawBlock *block, CsText rest, guint line)
{
  float p[3];
  CsLdrawRun *run;

  if (!cs_text_take_word (&rest, "SYNTH") || !cs_text_take_word (&rest, "CONTROL_POINT") ||
      cs_text_take_floats (&rest, p, 3) != 3 || !cs_vec3_is_finite (cs_vec3 (p[0], p[1], p[2])))
    return;
  if (!markup->bends_next || markup->run == 0)
    open_run (markup, block, line);
  markup->bends_next = TRUE;
  run = &block->runs[markup->run - 1];
  run->bend = cs_aabb_union (run->bend, cs_aabb_around (cs_vec3 (p[0], p[1], p[2]), cs_vec3_splat (0)));
}

static gboolean
is_ldcad_flexible (CsText rest)
{
  g_autofree char *options = cs_text_take_word (&rest, "CONTENT") ? cs_text_fold_name (rest) : NULL;

  return options != NULL &&
         (strstr (options, "[type=path]") != NULL || strstr (options, "[type=spring]") != NULL);
}

/* The older ways to say "part", and the lines that Studio and Part Designer put into their parts. */
static gboolean
says_part (CsText rest)
{
  static const char *const words[] = { "CONVERTED_STUDIO_PART", "PE_TEX_PATH", "PE_TEX_INFO", "BL_Item_No" };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (cs_text_take_word (&rest, words[i]))
      return TRUE;
  }
  return (cs_text_take_word (&rest, "Unofficial") || cs_text_take_word (&rest, "Un-official") ||
          cs_text_take_word (&rest, "LDRAW_ORG")) &&
         (cs_text_take_word (&rest, "Part") || cs_text_take_word (&rest, "Element") ||
          cs_text_take_word (&rest, "Shortcut"));
}

void
cs_markup_read (CsMarkup *markup, CsLdrawBlock *block, CsText rest, guint line)
{
  if (cs_text_take_word (&rest, "!LDRAW_ORG")) {
    if (block->type == CS_LDRAW_UNTYPED)
      read_type (block, rest);
  } else if (cs_text_take_word (&rest, "!CATEGORY")) {
    read_category (block, rest);
  } else if (cs_text_take_word (&rest, "SYNTH") || cs_text_take_word (&rest, "!SYNTH")) {
    read_synth (markup, block, rest, line);
  } else if (cs_text_take_word (&rest, "MLCAD")) {
    read_mlcad (markup, block, rest, line);
  } else if (cs_text_take_word (&rest, "!LEOCAD")) {
    read_leocad (markup, block, rest, line);
  } else if (cs_text_take_word (&rest, "!LDCAD")) {
    block->marks |= is_ldcad_flexible (rest) ? CS_MARK_FLEXIBLE : 0;
  } else if (cs_text_take_word (&rest, "FlexibleBrick:")) {
    block->marks |= CS_MARK_FLEXIBLE;
    keep_first (&block->flexible_name, rest);
  } else if (cs_text_take_word (&rest, "CustomBrick") || cs_text_take_word (&rest, "NumOfBricks:")) {
    block->marks |= CS_MARK_STUDIO;
  } else if (says_part (rest)) {
    block->marks |= CS_MARK_PART;
  }
}

void
cs_markup_pass_part (CsMarkup *markup)
{
  if (markup->bends_next)
    *markup = (CsMarkup){ 0 };
}

gboolean
cs_markup_is_guide (const CsMarkup *markup, const CsLdrawName *name)
{
  return markup->in_synth && markup->run == 0 && g_str_has_prefix (name->key, "ls") &&
         g_ascii_isdigit (name->key[2]);
}
