/* What happens in a block is kept as events, each of which points to the one before. Storing a buffer only
 * remembers the latest event, and retrieving it goes on from there, so neither copies anything. The finished
 * model is found in one walk back from the last event. */
#include "importers/ldraw/instructions.h"

#include <string.h>

/* LeoCAD's groups may be nested, and each part is labelled with this many of them at most. */
#define MAX_OPEN_GROUPS 16u

/* A place in a block, as the number of each kind of line before it. */
typedef struct {
  guint refs;
  guint faces;
  guint edges;
  guint contours;
} Position;

typedef enum {
  EVENT_LINES,
  EVENT_REMOVE, /* Takes away the earlier parts that have a label */
  EVENT_APPLY_MOD,
  EVENT_REMOVE_MOD,
} EventKind;

/* Here, and for alternatives, an index has one added to it, so that 0 is none. */
typedef struct {
  EventKind kind;
  guint previous;
  const char *name; /* The label, or the build modification */
  Position begin;
  Position end;
  guint alternative; /* The one that these lines are in */
} Event;

/* One of the two runs of lines of a build modification. */
typedef struct {
  const char *name;
  guint outer;
  guint modified; /* For the original lines: the alternative that stands in for them */
  gboolean is_closed;
  gboolean stands;
} Alternative;

/* Something that a meta line says about one part. */
typedef struct {
  guint ref;
  const char *text;   /* Such as "group wing"; NULL for a part that is hidden */
  gint64 hidden_from; /* A step */
} Label;

/* The instructions of one block. */
typedef struct {
  guint block;
  GArray *events;
  GArray *alternatives;
  GArray *labels;           /* In the order of their parts */
  GHashTable *buffers;      /* From a name to an event */
  GHashTable *ldcad_groups; /* From a group's number to its label */
  GHashTable *mods;         /* From a build modification's name to the last event about it */
  GPtrArray *open_groups;
  guint latest;
  guint alternative;
  Position position; /* Where the lines begin that are in no event yet */
} Script;

struct CsInstructions {
  CsLdrawFile *file;
  GPtrArray *scripts;    /* Only of the blocks that have instructions */
  GStringChunk *strings; /* Equal strings are one, so they are compared as pointers */
};

static void
free_script (gpointer data)
{
  Script *script = data;

  g_array_unref (script->events);
  g_array_unref (script->alternatives);
  g_array_unref (script->labels);
  g_hash_table_unref (script->buffers);
  g_hash_table_unref (script->ldcad_groups);
  g_hash_table_unref (script->mods);
  g_ptr_array_unref (script->open_groups);
  g_free (script);
}

CsInstructions *
cs_instructions_new (CsLdrawFile *file)
{
  CsInstructions *instructions = g_new (CsInstructions, 1);

  *instructions =
    (CsInstructions){ file, g_ptr_array_new_with_free_func (free_script), g_string_chunk_new (256) };
  return instructions;
}

void
cs_instructions_free (CsInstructions *instructions)
{
  g_ptr_array_unref (instructions->scripts);
  g_string_chunk_free (instructions->strings);
  g_free (instructions);
}

/* The script of the block that is being read, or NULL if it has none yet. */
static Script *
peek_script (const CsInstructions *instructions)
{
  const GPtrArray *scripts = instructions->scripts;
  Script *last = scripts->len > 0 ? g_ptr_array_index (scripts, scripts->len - 1) : NULL;

  return last != NULL && last->block == instructions->file->n_blocks - 1 ? last : NULL;
}

static Script *
get_script (CsInstructions *instructions)
{
  Script *script = peek_script (instructions);

  if (script != NULL)
    return script;
  script = g_new (Script, 1);
  *script = (Script){
    .block = instructions->file->n_blocks - 1,
    .events = g_array_new (FALSE, FALSE, sizeof (Event)),
    .alternatives = g_array_new (FALSE, FALSE, sizeof (Alternative)),
    .labels = g_array_new (FALSE, FALSE, sizeof (Label)),
    .buffers = g_hash_table_new (NULL, NULL),
    .ldcad_groups = g_hash_table_new (NULL, NULL),
    .mods = g_hash_table_new (NULL, NULL),
    .open_groups = g_ptr_array_new (),
  };
  g_ptr_array_add (instructions->scripts, script);
  return script;
}

static Event *
get_event (const Script *script, guint event)
{
  return event > 0 ? &g_array_index (script->events, Event, event - 1) : NULL;
}

static Alternative *
get_alternative (const Script *script, guint alternative)
{
  return alternative > 0 ? &g_array_index (script->alternatives, Alternative, alternative - 1) : NULL;
}

/* @kind and then @name, which may be in quotes, in a form that is the same for every spelling. */
static const char *
intern (CsInstructions *instructions, const char *kind, CsText name)
{
  g_autofree char *folded = NULL;
  g_autofree char *text = NULL;

  name = cs_text_trim (name);
  if (name.len >= 2 && name.data[0] == '"' && name.data[name.len - 1] == '"')
    name = (CsText){ name.data + 1, name.len - 2 };
  folded = cs_text_fold_name (name);
  text = g_strconcat (kind, " ", folded, NULL);
  return g_string_chunk_insert_const (instructions->strings, text);
}

static void
add_event (Script *script, Event event)
{
  event.previous = script->latest;
  g_array_append_val (script->events, event);
  script->latest = script->events->len;
}

/* Makes an event of the lines since the last one. */
static void
end_lines (const CsInstructions *instructions, Script *script)
{
  const CsLdrawBlock *block = &instructions->file->blocks[script->block];
  Position end = { block->n_refs, block->n_faces, block->n_edges, block->n_contours };

  add_event (script, (Event){ .kind = EVENT_LINES,
                              .begin = script->position,
                              .end = end,
                              .alternative = script->alternative });
  script->position = end;
}

static Script *
begin_command (CsInstructions *instructions)
{
  Script *script = get_script (instructions);

  end_lines (instructions, script);
  return script;
}

static void
label_next (CsInstructions *instructions, const char *text, gint64 hidden_from)
{
  Script *script = get_script (instructions);
  Label label = { instructions->file->blocks[script->block].n_refs, text, hidden_from };

  g_array_append_val (script->labels, label);
}

static void
read_buffer_exchange (CsInstructions *instructions, CsText rest)
{
  gpointer name = (gpointer) intern (instructions, "buffer", cs_text_take_field (&rest));
  Script *script = begin_command (instructions);
  guint stored = GPOINTER_TO_UINT (g_hash_table_lookup (script->buffers, name));

  if (cs_text_take_word (&rest, "STORE"))
    g_hash_table_insert (script->buffers, name, GUINT_TO_POINTER (script->latest));
  else if (cs_text_take_word (&rest, "RETRIEVE") && stored > 0)
    script->latest = stored;
}

static void
begin_alternative (Script *script, Alternative alternative)
{
  g_array_append_val (script->alternatives, alternative);
  script->alternative = script->alternatives->len;
}

static void
read_build_mod (CsInstructions *instructions, CsText rest)
{
  Script *script = begin_command (instructions);
  Alternative *open = get_alternative (script, script->alternative);

  if (cs_text_take_word (&rest, "BEGIN")) {
    begin_alternative (
      script, (Alternative){ .name = intern (instructions, "mod", rest), .outer = script->alternative });
  } else if (open != NULL && open->modified == 0 && cs_text_take_word (&rest, "END_MOD")) {
    begin_alternative (
      script, (Alternative){ .name = open->name, .outer = open->outer, .modified = script->alternative });
  } else if (open != NULL && cs_text_take_word (&rest, "END")) {
    open->is_closed = TRUE;
    if (open->modified > 0)
      get_alternative (script, open->modified)->is_closed = TRUE;
    script->alternative = open->outer;
  } else if (cs_text_take_word (&rest, "APPLY")) {
    add_event (script, (Event){ .kind = EVENT_APPLY_MOD, .name = intern (instructions, "mod", rest) });
  } else if (cs_text_take_word (&rest, "REMOVE")) {
    add_event (script, (Event){ .kind = EVENT_REMOVE_MOD, .name = intern (instructions, "mod", rest) });
  }
}

static void
read_lpub (CsInstructions *instructions, CsText rest)
{
  static const char *const kinds[] = { "group", "part", "name" };

  if (cs_text_take_word (&rest, "BUILD_MOD")) {
    read_build_mod (instructions, rest);
  } else if (cs_text_take_word (&rest, "NAME")) {
    label_next (instructions, intern (instructions, "name", rest), 0);
  } else if (cs_text_take_word (&rest, "REMOVE")) {
    for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
      CsText name = rest;

      if (cs_text_take_word (&name, kinds[i]))
        add_event (begin_command (instructions),
                   (Event){ .kind = EVENT_REMOVE, .name = intern (instructions, kinds[i], name) });
    }
  }
}

static void
read_leocad (CsInstructions *instructions, CsText rest)
{
  gint64 step = 0;

  if (cs_text_take_word (&rest, "PIECE")) {
    if (cs_text_take_word (&rest, "HIDDEN") ||
        (cs_text_take_word (&rest, "STEP_HIDE") && cs_text_take_integer (&rest, &step)))
      label_next (instructions, NULL, step);
  } else if (cs_text_take_word (&rest, "GROUP")) {
    GPtrArray *open = get_script (instructions)->open_groups;

    if (cs_text_take_word (&rest, "BEGIN"))
      g_ptr_array_add (open, (gpointer) intern (instructions, "group", rest));
    else if (cs_text_take_word (&rest, "END") && open->len > 0)
      g_ptr_array_remove_index (open, open->len - 1);
  }
}

/* The value of one of LDCad's "[key=value]" options, given its start. It is empty if there is none. */
static CsText
find_option (CsText options, const char *start)
{
  const char *found = g_strstr_len (options.data, (gssize) options.len, start);
  const char *value = found != NULL ? found + strlen (start) : options.data + options.len;
  const char *end = memchr (value, ']', (gsize) (options.data + options.len - value));

  return (CsText){ value, end != NULL ? (gsize) (end - value) : 0 };
}

static void
read_ldcad (CsInstructions *instructions, CsText rest)
{
  if (cs_text_take_word (&rest, "GROUP_DEF")) {
    g_hash_table_insert (get_script (instructions)->ldcad_groups,
                         (gpointer) intern (instructions, "id", find_option (rest, "[LID=")),
                         (gpointer) intern (instructions, "group", find_option (rest, "[name=")));
  } else if (cs_text_take_word (&rest, "GROUP_NXT")) {
    for (CsText ids = find_option (rest, "[ids="); ids.len > 0;) {
      const char *group = g_hash_table_lookup (get_script (instructions)->ldcad_groups,
                                               intern (instructions, "id", cs_text_take_field (&ids)));

      if (group != NULL)
        label_next (instructions, group, 0);
    }
  }
}

void
cs_instructions_read (CsInstructions *instructions, CsText rest)
{
  if (cs_text_take_word (&rest, "BUFEXCHG")) {
    read_buffer_exchange (instructions, rest);
  } else if (cs_text_take_word (&rest, "!LPUB") || cs_text_take_word (&rest, "LPUB")) {
    read_lpub (instructions, rest);
  } else if (cs_text_take_word (&rest, "!LEOCAD")) {
    read_leocad (instructions, rest);
  } else if (cs_text_take_word (&rest, "!LDCAD")) {
    read_ldcad (instructions, rest);
  } else if (cs_text_take_word (&rest, "MLCAD")) {
    if (cs_text_take_word (&rest, "BTG"))
      label_next (instructions, intern (instructions, "group", rest), 0);
    else if (cs_text_take_word (&rest, "HIDE"))
      cs_instructions_skip_part (instructions);
  }
}

void
cs_instructions_add_part (CsInstructions *instructions)
{
  const Script *script = peek_script (instructions);

  for (guint i = 0; script != NULL && i < MIN (script->open_groups->len, MAX_OPEN_GROUPS); i++) {
    Label label = { instructions->file->blocks[script->block].n_refs - 1,
                    g_ptr_array_index (script->open_groups, i), 0 };

    g_array_append_val (script->labels, label);
  }
}

void
cs_instructions_skip_part (CsInstructions *instructions)
{
  const Script *script = peek_script (instructions);
  GArray *labels = script != NULL ? script->labels : NULL;

  while (labels != NULL && labels->len > 0 &&
         g_array_index (labels, Label, labels->len - 1).ref ==
           instructions->file->blocks[script->block].n_refs)
    g_array_set_size (labels, labels->len - 1);
}

/* Finds the last word on each build modification. Those that the block does not define are a submodel's, and
 * go to @shared. */
static void
collect_mods (const Script *script, GHashTable *shared)
{
  g_autoptr (GHashTable) defined = g_hash_table_new (NULL, NULL);

  for (guint i = 1; i <= script->alternatives->len; i++)
    g_hash_table_add (defined, (gpointer) get_alternative (script, i)->name);
  for (Event *event = get_event (script, script->latest); event != NULL;
       event = get_event (script, event->previous)) {
    GHashTable *mods = g_hash_table_contains (defined, event->name) ? script->mods : shared;

    if ((event->kind == EVENT_APPLY_MOD || event->kind == EVENT_REMOVE_MOD) &&
        !g_hash_table_contains (mods, event->name))
      g_hash_table_insert (mods, (gpointer) event->name, event);
  }
}

/* A submodel is built before it is placed, so what another block says of a modification comes last. */
static void
choose_alternatives (const Script *script, GHashTable *shared)
{
  for (guint i = 1; i <= script->alternatives->len; i++) {
    Alternative *alternative = get_alternative (script, i);
    const Alternative *outer = get_alternative (script, alternative->outer);
    const Event *last = g_hash_table_lookup (
      g_hash_table_contains (shared, alternative->name) ? shared : script->mods, alternative->name);
    gboolean is_removed = last != NULL && last->kind == EVENT_REMOVE_MOD;

    alternative->stands = (outer == NULL || outer->stands) &&
                          (!alternative->is_closed || is_removed == (alternative->modified > 0));
  }
}

/* Whether the part at @ref is hidden, or has a name or a label that is in the set @removed. Parts are asked
 * about from the last to the first, and @n_labels counts down the labels that are left. */
static gboolean
is_gone (CsInstructions *instructions, const Script *script, guint ref, GHashTable *removed, guint *n_labels)
{
  const CsLdrawBlock *block = &instructions->file->blocks[script->block];
  CsText name = cs_text_from_string (block->names[block->refs[ref].name].key);
  gboolean gone = g_hash_table_size (removed) > 0 &&
                  (g_hash_table_contains (removed, intern (instructions, "part", name)) ||
                   g_hash_table_contains (removed, intern (instructions, "name", name)));

  for (; *n_labels > 0 && g_array_index (script->labels, Label, *n_labels - 1).ref >= ref; --*n_labels) {
    const Label *label = &g_array_index (script->labels, Label, *n_labels - 1);

    if (label->ref == ref)
      gone |= label->text != NULL ? g_hash_table_contains (removed, label->text)
                                  : label->hidden_from <= block->last_step;
  }
  return gone;
}

/* Moves items @begin to @end of @array to just before those from @first_kept on, and returns where they
 * begin. */
static guint
keep (gpointer array, gsize size, guint begin, guint end, guint first_kept)
{
  first_kept -= end - begin;
  if (end > begin)
    memmove ((char *) array + first_kept * size, (char *) array + begin * size, (end - begin) * size);
  return first_kept;
}

/* Moves the items from @first_kept on to the start of @array, and returns how many they are. */
static guint
drop_rest (gpointer array, gsize size, guint first_kept, guint count)
{
  keep (array, size, first_kept, count, count - first_kept);
  return count - first_kept;
}

static void
apply_script (CsInstructions *instructions, const Script *script)
{
  CsLdrawBlock *block = &instructions->file->blocks[script->block];
  g_autoptr (GHashTable) removed = g_hash_table_new (NULL, NULL);
  Position kept = script->position;
  guint n_labels = script->labels->len;

  for (const Event *event = get_event (script, script->latest); event != NULL;
       event = get_event (script, event->previous)) {
    const Alternative *alternative = get_alternative (script, event->alternative);

    if (event->kind == EVENT_REMOVE)
      g_hash_table_add (removed, (gpointer) event->name);
    if (event->kind != EVENT_LINES || (alternative != NULL && !alternative->stands))
      continue;
    for (guint ref = event->end.refs; ref-- > event->begin.refs;) {
      if (!is_gone (instructions, script, ref, removed, &n_labels))
        block->refs[--kept.refs] = block->refs[ref];
    }
    kept.faces = keep (block->faces, sizeof (CsFace), event->begin.faces, event->end.faces, kept.faces);
    kept.edges = keep (block->edges, sizeof (CsEdge), event->begin.edges, event->end.edges, kept.edges);
    kept.contours =
      keep (block->contours, sizeof (CsContour), event->begin.contours, event->end.contours, kept.contours);
  }
  block->n_refs = drop_rest (block->refs, sizeof (CsLdrawRef), kept.refs, block->n_refs);
  block->n_faces = drop_rest (block->faces, sizeof (CsFace), kept.faces, block->n_faces);
  block->n_edges = drop_rest (block->edges, sizeof (CsEdge), kept.edges, block->n_edges);
  block->n_contours = drop_rest (block->contours, sizeof (CsContour), kept.contours, block->n_contours);
}

void
cs_instructions_apply (CsInstructions *instructions)
{
  const GPtrArray *scripts = instructions->scripts;
  g_autoptr (GHashTable) shared = scripts->len > 0 ? g_hash_table_new (NULL, NULL) : NULL;

  for (guint i = 0; i < scripts->len; i++) {
    end_lines (instructions, g_ptr_array_index (scripts, i));
    collect_mods (g_ptr_array_index (scripts, i), shared);
  }
  for (guint i = 0; i < scripts->len; i++) {
    choose_alternatives (g_ptr_array_index (scripts, i), shared);
    apply_script (instructions, g_ptr_array_index (scripts, i));
  }
}
