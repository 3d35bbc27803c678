#include "importers/ldraw/file.h"

#include "collision/base/grow.h"
#include "collision/base/hash.h"
#include "importers/io/problem.h"
#include "importers/ldraw/geometry-lines.h"
#include "importers/ldraw/instructions.h"
#include "importers/ldraw/markup.h"
#include "importers/ldraw/names.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A "0 !:" line of a texture, which counts only if the texture turns out to have no fallback. */
typedef struct {
  CsText text;
  guint line;
  CsBfc bfc;
} TexturedLine;

/* A !TEXMAP START that has not ended. */
typedef struct {
  guint first;       /* Its first textured line */
  guint first_place; /* In the reading's places, if it has those */
  gboolean in_fallback;
} Texture;

typedef struct {
  CsLdrawFile *file;
  CsLines lines;
  CsLineReader out; /* Its block is NULL between blocks */
  CsMarkup markup;
  CsInstructions *instructions;
  GArray *textures; /* Texture, the innermost last */
  GArray *textured; /* TexturedLine */
  guint kept_line;  /* The number of the last line that was added to a collider block's text */
  guint n_bad;
  gboolean has_given_up;
} Reader;

static void
clear_block (CsLdrawBlock *block)
{
  for (guint i = 0; i < block->n_names; i++) {
    g_free (block->names[i].spelled);
    g_free (block->names[i].key);
  }
  for (guint i = 0; i < block->n_runs; i++)
    g_free (block->runs[i].name);
  g_free (block->runs);
  g_free (block->name);
  g_free (block->description);
  g_free (block->category);
  g_free (block->flexible_name);
  if (block->collider != NULL)
    g_string_free (block->collider, TRUE);
  cs_diagnostics_clear (&block->problems);
  g_free (block->faces);
  g_free (block->edges);
  g_free (block->contours);
  g_free (block->refs);
  g_free (block->names);
}

static void
add_geometry (Reader *reader, CsText line, guint number)
{
  CsLdrawBlock *block = reader->out.block;
  guint n_refs = block->n_refs;
  g_autofree char *problem = NULL;

  reader->out.line = number;
  reader->out.step = block->last_step;
  reader->out.run = reader->markup.run;
  problem = cs_line_reader_add (&reader->out, line);
  if (problem != NULL && !reader->has_given_up)
    reader->has_given_up =
      !cs_problem_add_bad_line (&block->problems, &reader->n_bad, reader->file->path, number, problem);

  if (block->n_refs == n_refs)
    return;
  if (cs_markup_is_guide (&reader->markup, &block->names[block->refs[n_refs].name])) {
    block->n_refs--;
    cs_instructions_skip_part (reader->instructions);
  } else {
    cs_instructions_add_part (reader->instructions);
  }
  cs_markup_pass_part (&reader->markup);
}

static Texture *
get_texture (const Reader *reader)
{
  return reader->textures->len > 0 ? &g_array_index (reader->textures, Texture, reader->textures->len - 1)
                                   : NULL;
}

static void
note_drawing (const Reader *reader, CsText line, gboolean is_textured)
{
  const Texture *texture = get_texture (reader);
  gboolean is_fallback = texture != NULL && texture->in_fallback;

  cs_ldraw_places_read_drawing (reader->out.reading.places, &reader->lines, line,
                                is_textured   ? CS_PLACE_TEXTURED
                                : is_fallback ? CS_PLACE_FALLBACK
                                              : CS_PLACE_PLAIN,
                                is_fallback ? texture->first_place : 0);
}

/* Ends textures until @depth are left. The lines of one within another wait for the outer one's end. */
static void
end_textures (Reader *reader, guint depth)
{
  CsBfc bfc = reader->out.bfc;

  g_array_set_size (reader->textures, depth);
  if (depth > 0)
    return;
  for (guint i = 0; i < reader->textured->len; i++) {
    const TexturedLine *line = &g_array_index (reader->textured, TexturedLine, i);

    reader->out.bfc = line->bfc;
    add_geometry (reader, line->text, line->line);
  }
  g_array_set_size (reader->textured, 0);
  reader->out.bfc = bfc;
}

static void
read_texmap (Reader *reader, CsText rest)
{
  const CsLdrawPlaces *places = reader->out.reading.places;
  Texture *texture = get_texture (reader);

  reader->out.block->marks |= CS_MARK_TEXTURED;
  if (cs_text_take_word (&rest, "START"))
    g_array_append_vals (reader->textures,
                         &(Texture){ reader->textured->len, places != NULL ? places->items->len : 0, FALSE },
                         1);
  else if (texture != NULL && cs_text_take_word (&rest, "FALLBACK"))
    texture->in_fallback = TRUE;
  else if (texture != NULL && cs_text_take_word (&rest, "END"))
    end_textures (reader, reader->textures->len - 1);
}

static void
read_textured (Reader *reader, CsText line)
{
  CsText rest = line;

  if (cs_text_take_word (&rest, "0")) {
    cs_ldraw_places_read_meta (reader->out.reading.places, &reader->lines, rest);
    if (cs_text_take_word (&rest, "BFC"))
      cs_bfc_read (&reader->out.bfc, rest);
  } else if (line.len > 0) {
    note_drawing (reader, line, TRUE);
    g_array_append_vals (reader->textured, &(TexturedLine){ line, reader->lines.number, reader->out.bfc }, 1);
    reader->out.bfc.invert_next = FALSE;
    if (reader->textures->len == 0)
      end_textures (reader, 0);
  }
}

static void
end_block (Reader *reader)
{
  end_textures (reader, 0);
  cs_ldraw_places_pass_over (reader->out.reading.places);
  reader->out.block = NULL;
}

static void
begin_block (Reader *reader)
{
  CsLdrawFile *file = reader->file;

  file->blocks = CS_GROW (file->blocks, file->n_blocks);
  reader->out.block = &file->blocks[file->n_blocks++];
  *reader->out.block = (CsLdrawBlock){ .line = reader->lines.number,
                                       .description = cs_ldraw_read_description (reader->lines.rest),
                                       .last_step = 1 };
  reader->out.bfc = (CsBfc){ 0 };
  reader->markup = (CsMarkup){ 0 };
  g_hash_table_remove_all (reader->out.names);
}

static void
index_block (GHashTable *table, const char *name, guint index)
{
  if (!g_hash_table_contains (table, name))
    g_hash_table_insert (table, g_strdup (name), GUINT_TO_POINTER (index + 1));
}

static guint
find_block (const CsLdrawFile *file, const char *spelled, const char *key)
{
  gpointer found = g_hash_table_lookup (file->by_name, spelled);

  return GPOINTER_TO_UINT (found != NULL ? found : g_hash_table_lookup (file->by_key, key));
}

/* Of the blocks so far. */
static void
choose_main_block (CsLdrawFile *file, const char *wanted)
{
  g_autofree char *key = cs_text_fold_string (wanted);
  guint found = find_block (file, wanted, key);

  file->has_wanted_block = found > 0;
  file->main_block = MAX (found, 1) - 1;
}

static void
begin_named_block (Reader *reader, CsText name)
{
  CsLdrawFile *file = reader->file;
  g_autofree char *key = cs_text_fold_name (name);
  const CsLdrawBlock *first = &file->blocks[0];
  CsLdrawBlock *block;

  /* What comes before the first "0 FILE" is the main block only if it draws something. */
  end_block (reader);
  if (file->n_blocks == 1 && first->name == NULL && first->n_faces + first->n_refs + first->n_lines == 0) {
    clear_block (&file->blocks[--file->n_blocks]);
    cs_instructions_free (reader->instructions);
    reader->instructions = cs_instructions_new (file);
  }
  begin_block (reader);
  block = reader->out.block;
  block->name = cs_text_to_utf8 (name);
  if (g_str_has_suffix (key, ".col")) {
    block->collider = g_string_new (NULL);
    reader->kept_line = reader->lines.number;
  }
  index_block (file->by_name, block->name, file->n_blocks - 1);
  index_block (file->by_key, key, file->n_blocks - 1);
  if (reader->out.reading.main_block != NULL)
    choose_main_block (file, reader->out.reading.main_block);
}

/* Whether @rest, which follows a line's "0", is MLCad's GHOST and then a line that draws something. */
static gboolean
take_ghost (CsText *rest)
{
  CsText line = cs_text_trim (*rest), fields;
  gint64 type, color;

  if (line.len < 5 || memcmp (line.data, "GHOST", 5) != 0 || !cs_text_take_word (&line, "GHOST"))
    return FALSE;
  fields = line;
  if (!cs_text_take_integer (&fields, &type) || type == 0 || !cs_text_take_integer (&fields, &color))
    return FALSE;
  *rest = cs_text_trim (line);
  return TRUE;
}

static gboolean
is_in_main_model (const Reader *reader)
{
  const CsLdrawReading *reading = &reader->out.reading;

  return reading->is_main_model && reader->file->main_block == reader->file->n_blocks - 1 &&
         (reading->main_block == NULL || reader->file->has_wanted_block);
}

static gboolean
is_step (CsText rest)
{
  return cs_text_take_word (&rest, "ROTSTEP") || (cs_text_take_word (&rest, "STEP") && rest.len == 0);
}

static void
read_block_meta (Reader *reader, CsText rest)
{
  cs_ldraw_places_read_meta (reader->out.reading.places, &reader->lines, rest);
  if (cs_text_take_word (&rest, "BFC")) {
    cs_bfc_read (&reader->out.bfc, rest);
  } else if (cs_text_take_word (&rest, "!TEXMAP")) {
    read_texmap (reader, rest);
  } else if (cs_text_take_word (&rest, "!:")) {
    read_textured (reader, cs_text_trim (rest));
  } else if (is_step (rest)) {
    /* A step ends every texture, and a flexible part that lacks its own end. */
    end_textures (reader, 0);
    reader->markup.run = 0;
    reader->out.block->last_step++;
  } else if (!take_ghost (&rest)) {
    cs_markup_read (&reader->markup, reader->out.block, rest, reader->lines.number);
    cs_instructions_read (reader->instructions, rest);
  } else if (is_in_main_model (reader)) {
    note_drawing (reader, rest, FALSE);
    add_geometry (reader, rest, reader->lines.number);
  } else {
    cs_ldraw_places_pass_over (reader->out.reading.places);
    cs_instructions_skip_part (reader->instructions);
  }
}

/* Whatever is not known is a comment. */
static void
read_meta (Reader *reader, CsText rest)
{
  CsText command = cs_text_trim (rest);

  /* In any other letter case, "0 File ..." is a comment. */
  gboolean begins =
    command.len > 5 && memcmp (command.data, "FILE", 4) == 0 && cs_text_take_word (&rest, "FILE");
  gboolean ends = begins || cs_text_take_word (&rest, "NOFILE") || cs_text_take_word (&rest, "!DATA");

  if (ends && reader->out.block != NULL)
    reader->out.block->end_line = reader->lines.number;
  if (begins)
    begin_named_block (reader, cs_text_trim (rest));
  else if (ends)
    end_block (reader);
  else if (cs_text_take_word (&rest, "!COLOUR"))
    cs_palette_define (&reader->file->palette, rest);
  else if (reader->out.block != NULL && reader->out.block->collider == NULL)
    read_block_meta (reader, rest);
}

/* Appends @line to a collider block's text. Skipped lines become blank ones, so that line numbers stay
 * right. */
static void
keep_line (Reader *reader, CsText line)
{
  GString *text = reader->out.block->collider;

  while (++reader->kept_line < reader->lines.number)
    g_string_append_c (text, '\n');
  g_string_append_c (g_string_append_len (text, line.data, (gssize) line.len), '\n');
}

static void
read_line (Reader *reader, CsText line)
{
  const Texture *texture = get_texture (reader);
  CsText rest = line;

  if (line.data[0] == '0' && cs_text_take_word (&rest, "0")) {
    read_meta (reader, rest);
  } else if (reader->out.block != NULL && reader->out.block->collider != NULL) {
    keep_line (reader, line);
  } else if (reader->out.block != NULL) {
    if (texture != NULL && texture->in_fallback)
      g_array_set_size (reader->textured, texture->first);
    if (reader->out.reading.places != NULL)
      note_drawing (reader, line, FALSE);
    add_geometry (reader, line, reader->lines.number);
  } else if (reader->file->stray_line == 0 && cs_text_take_word (&rest, "1")) {
    reader->file->stray_line = reader->lines.number;
  }
}

static void
finish_block (CsLdrawFile *file, guint index)
{
  const CsLdrawBlock *block = &file->blocks[index];

  for (guint i = block->n_refs; i-- > 0;) {
    block->names[block->refs[i].name].n_refs++;
    block->names[block->refs[i].name].line = block->refs[i].line;
  }

  /* A packed model may name a block with its folder, and refer to it without. */
  if (block->name != NULL) {
    g_autofree char *key = cs_text_fold_string (block->name);

    index_block (file->by_key, cs_ldraw_strip_folder (key), index);
  }
}

CsLdrawFile *
cs_ldraw_file_read (CsText text, const char *path, CsLdrawReading reading)
{
  CsLdrawFile *file = g_atomic_rc_box_new0 (CsLdrawFile);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) textures = g_array_new (FALSE, FALSE, sizeof (Texture));
  g_autoptr (GArray) textured = g_array_new (FALSE, FALSE, sizeof (TexturedLine));
  Reader reader = { .file = file,
                    .lines = cs_lines_begin (text),
                    .out = { .reading = reading, .names = names },
                    .instructions = cs_instructions_new (file),
                    .textures = textures,
                    .textured = textured };
  CsText line;

  file->path = g_strdup (path);
  file->content_hash = cs_hash_bytes (0, text.data, text.len);
  file->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  file->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  begin_block (&reader);
  while (!reader.has_given_up && cs_lines_next (&reader.lines, &line))
    read_line (&reader, line);
  end_block (&reader);

  cs_instructions_apply (reader.instructions);
  cs_instructions_free (reader.instructions);
  for (guint i = 0; i < file->n_blocks; i++)
    finish_block (file, i);
  cs_diagnostics_add_rest (&file->blocks[file->main_block].problems, CS_CODE_PARSE_ERROR, path, reader.n_bad);
  return file;
}

CsLdrawFile *
cs_ldraw_file_load (const CsAsset *asset, CsLdrawReading reading)
{
  GError *error = NULL;
  g_autoptr (GBytes) bytes = reading.contents != NULL ? cs_text_decode (g_bytes_ref (reading.contents))
                                                      : cs_asset_read (asset, CS_READ_ALL, &error);
  CsText text = bytes != NULL ? cs_text_from_bytes (bytes) : cs_text_from_string ("");
  CsLdrawFile *file = cs_ldraw_file_read (text, asset->path, reading);

  /* Even a part with no geometry has a header, so this is what a failed export leaves. */
  if (bytes != NULL && cs_text_trim (text).len == 0)
    g_set_error_literal (&error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("Expected lines of LDraw, but the file is empty"));
  file->error = error;
  return file;
}

guint
cs_ldraw_file_find_block (const CsLdrawFile *file, const CsLdrawName *name)
{
  guint block = find_block (file, name->spelled, name->key);

  return block > 0 ? block
                   : GPOINTER_TO_UINT (g_hash_table_lookup (file->by_key, cs_ldraw_strip_folder (name->key)));
}

CsLdrawFile *
cs_ldraw_file_ref (CsLdrawFile *file)
{
  return g_atomic_rc_box_acquire (file);
}

static void
clear_file (gpointer data)
{
  CsLdrawFile *file = data;

  for (guint i = 0; i < file->n_blocks; i++)
    clear_block (&file->blocks[i]);
  g_free (file->blocks);
  g_free (file->path);
  g_clear_error (&file->error);
  g_hash_table_unref (file->by_name);
  g_hash_table_unref (file->by_key);
  cs_palette_clear (&file->palette);
}

void
cs_ldraw_file_unref (CsLdrawFile *file)
{
  g_atomic_rc_box_release_full (file, clear_file);
}
