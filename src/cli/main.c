#include "importers/io/cache.h"
#include "importers/io/interrupt.h"
#include "src/cli/command.h"
#include "src/library/report.h"
#include "src/platform/process.h"
#include "src/platform/start.h"
#include "src/platform/terminal.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

typedef enum {
  TAKES_NOTHING_MORE = 0,
  TAKES_TARGET = 1 << 0, /* Exactly one operand */
  TAKES_OUTPUT = 1 << 1,
  TAKES_OVERLAY = 1 << 2,
  TAKES_PICTURE = 1 << 3,
  TAKES_TOLERANCE = 1 << 4,
  TAKES_FILL = 1 << 5,
  TAKES_FIT = 1 << 6, /* The generator's options, and a folder to write to */
  TAKES_REPORT = 1 << 7,
  TAKES_SCORING = 1 << 8,
  TAKES_CONNECTORS = 1 << 9,
  TAKES_DESTINATION = 1 << 10,
  TAKES_MODELS = 1 << 11, /* One or more operands, and perhaps a report to write */
  TAKES_SUBMODEL = 1 << 12,
  TAKES_REPLACE = 1 << 13,
  TAKES_EDITED = 1 << 14,
  TAKES_STRICT = 1 << 15,
  TAKES_MODEL = 1 << 16, /* Exactly one operand, which is a model */
  TAKES_EXPLAIN = 1 << 17,
  TAKES_USED_IN = 1 << 18,
  TAKES_READING = 1 << 19,
} Takes;

typedef struct {
  const char *name;
  const char *operands;
  const char *summary;
  Takes takes;
  CsCommandFunc run;
} Command;

static const Command commands[] = {
  { "list", "[WORD...]", N_ ("List the parts that match every word"), TAKES_NOTHING_MORE, cs_command_list },
  { "info", "TARGET", N_ ("Show what a part or a file holds"),
    TAKES_TARGET | TAKES_FILL | TAKES_SUBMODEL | TAKES_CONNECTORS, cs_command_info },
  { "check", "[TARGET|FOLDER...]", N_ ("Report what is wrong, by default in the whole library"),
    TAKES_SCORING | TAKES_USED_IN, cs_command_check },
  { "report", "[WORD...] -o FILE", N_ ("Write the library's health as a spreadsheet or a web page"),
    TAKES_OUTPUT | TAKES_REPORT | TAKES_USED_IN, cs_command_report },
  { "export", "TARGET -o FILE", N_ ("Convert to the format of FILE's extension"),
    TAKES_TARGET | TAKES_OUTPUT | TAKES_OVERLAY | TAKES_FILL | TAKES_SUBMODEL, cs_command_export },
  { "render", "TARGET -o FILE.png", N_ ("Draw the viewport's picture"),
    TAKES_TARGET | TAKES_OUTPUT | TAKES_PICTURE | TAKES_TOLERANCE | TAKES_FILL | TAKES_SUBMODEL |
      TAKES_CONNECTORS,
    cs_command_render },
  { "collide", "TARGET", N_ ("List the parts of a model whose colliders overlap"),
    TAKES_TARGET | TAKES_TOLERANCE | TAKES_FILL | TAKES_SUBMODEL | TAKES_EXPLAIN, cs_command_collide },
  { "verify", "MODEL...", N_ ("Say whether a model can be built, by its parts' real shapes"),
    TAKES_MODELS | TAKES_SUBMODEL | TAKES_STRICT, cs_command_verify },
  { "fix", "MODEL -o FILE", N_ ("Make every repair to a model that is safe, and say what is left"),
    TAKES_MODEL | TAKES_OUTPUT | TAKES_SUBMODEL | TAKES_STRICT, cs_command_fix },
  { "generate", "PART... -o DIR",
    N_ ("Write a collider for each part, or with --missing for all that lack one"), TAKES_FIT,
    cs_command_generate },
  { "import", "MESH -o NAME.dat", N_ ("Make an LDraw part of an STL, 3MF, OBJ or glTF"),
    TAKES_OUTPUT | TAKES_READING, cs_command_import },
  { "install", "PART... [--to DIR]",
    N_ ("Put parts into Studio's CustomParts, with colliders and connectors"),
    TAKES_DESTINATION | TAKES_REPLACE, cs_command_install },
  { "uninstall", "PART... [--to DIR]", N_ ("Take back what was written there, and restore what it replaced"),
    TAKES_DESTINATION | TAKES_EDITED, cs_command_uninstall },
  { "bsp", "TARGET", N_ ("Show the depth and the splits of the BSP tree"), TAKES_TARGET, cs_command_bsp },
};

static void
print_usage (FILE *stream)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text,
                   "%s\n  colliderscope-cli COMMAND [--library PATH]... [--json] [--threads N] ...\n\n%s\n",
                   _ ("Usage:"), _ ("Commands:"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (text, "  %-10s%-20s%s\n", commands[i].name, commands[i].operands,
                            _ (commands[i].summary));
  g_string_append_printf (
    text, "\n%s\n",
    _ ("A TARGET is a file, or the name of a part with or without “.dat”.\nThe exit status is 0 with "
       "no errors, 1 when errors or clashes were found, and 2 when the command could not run.\nRun "
       "“colliderscope-cli COMMAND --help” for a command's options."));
  cs_terminal_write (stream, text->str);
}

#define FIELD(name) offsetof (CsRequest, name)

/* Each option, with what a command must take to have it, and the field of the request that it sets. */
static const struct {
  Takes needs;
  gsize offset;
  GOptionEntry entry;
} options[] = {
  { TAKES_NOTHING_MORE,
    FIELD (libraries),
    { "library", 'l', 0, G_OPTION_ARG_FILENAME_ARRAY, NULL,
      N_ ("Use this folder or zip, and no saved library; the first has priority"), "PATH" } },
  { TAKES_NOTHING_MORE,
    FIELD (json),
    { "json", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the result as JSON"), NULL } },
  { TAKES_NOTHING_MORE,
    FIELD (n_threads),
    { "threads", 0, 0, G_OPTION_ARG_INT, NULL, N_ ("Use this many threads (default: one for each core)"),
      "N" } },
  { TAKES_NOTHING_MORE,
    FIELD (older),
    { "older", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Read an .ntsn as the engine did before February 2024, with angles in radians"), NULL } },
  { TAKES_TARGET,
    FIELD (manual_planes),
    { "no-auto-planes", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Build a BSP tree from clippers and polygons alone"), NULL } },
  { TAKES_SUBMODEL,
    FIELD (submodel),
    { "submodel", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("Take this submodel of the file as the main one"),
      "NAME" } },
  { TAKES_SCORING,
    FIELD (fit),
    { "fit", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Also score each collider against its part"), NULL } },
  { TAKES_OVERLAY,
    FIELD (avian),
    { "avian", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Write a .scn.ron with only the types that Bevy and Avian know"), NULL } },
  { TAKES_OVERLAY,
    FIELD (handle),
    { "handle", 0, 0, G_OPTION_ARG_FILENAME, NULL,
      N_ ("Write a .3do's collision volumes under the handle of this name"), "NAME" } },
  { TAKES_OUTPUT,
    FIELD (output),
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, NULL, N_ ("Write to this file"), "FILE" } },
  { TAKES_OVERLAY,
    FIELD (overlay),
    { "overlay", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Add the part itself, transparent"), NULL } },
  { TAKES_PICTURE,
    FIELD (size),
    { "size", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("The size in pixels (default: 1280x800)"), "WxH" } },
  { TAKES_PICTURE,
    FIELD (view),
    { "view", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("What to draw"),
      "part|collider|overlay|fit|stress|bsp" } },
  { TAKES_PICTURE,
    FIELD (section),
    { "section", 0, 0, G_OPTION_ARG_FILENAME, NULL,
      N_ ("Cut across this axis, in the middle or at a position"), "AXIS[=AT]" } },
  { TAKES_PICTURE,
    FIELD (xray),
    { "xray", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Draw the parts and the boxes see-through"), NULL } },
  { TAKES_PICTURE,
    FIELD (exploded),
    { "exploded", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Move the boxes of a part apart"), NULL } },
  { TAKES_PICTURE,
    FIELD (dark),
    { "dark", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Draw in the dark style"), NULL } },
  { TAKES_READING,
    FIELD (unit),
    { "unit", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("The unit of the mesh (default: mm)"),
      "mm|cm|m|in|ldu" } },
  { TAKES_READING,
    FIELD (up),
    { "up", 0, 0, G_OPTION_ARG_FILENAME, NULL,
      N_ ("The axis that is up (default: z for STL and 3MF, else y)"), "x|y|z" } },
  { TAKES_MODELS,
    FIELD (loads),
    { "load", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, N_ ("Rest a weight on this part, counted from 0"),
      "ACTOR=GRAMS" } },
  { TAKES_EXPLAIN,
    FIELD (explain),
    { "explain", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Say which clashes are real, and which real overlaps the colliders miss"), NULL } },
  { TAKES_USED_IN,
    FIELD (used_in),
    { "used-in", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL,
      N_ ("Take only the parts of this model or folder of models, the most used first"), "MODEL|FOLDER" } },
  { TAKES_FILL,
    FIELD (fill),
    { "generate", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Fill in the colliders that a model's parts lack"),
      NULL } },
  { TAKES_FIT,
    FIELD (output),
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, NULL, N_ ("Write NAME.col files to this folder"), "DIR" } },
  { TAKES_CONNECTORS,
    FIELD (connectors),
    { "connectors", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Add the parts' connectors, from whichever source has them"), NULL } },
  { TAKES_DESTINATION,
    FIELD (output),
    { "to", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("The CustomParts folder (default: Studio's)"), "DIR" } },
  { TAKES_EDITED,
    FIELD (edited),
    { "edited", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Also take back the files that you have edited"), NULL } },
  { TAKES_REPLACE,
    FIELD (replace),
    { "replace", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Replace files without asking"), NULL } },
  { TAKES_FIT,
    FIELD (connectors),
    { "connectors", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Write NAME.conn files, and no colliders"), NULL } },
  { TAKES_FIT,
    FIELD (missing),
    { "missing", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Take every part whose collider is absent or empty, and is not in DIR yet"), NULL } },
  { TAKES_FIT,
    FIELD (replace),
    { "replace", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Replace files in DIR"), NULL } },
  { TAKES_FIT,
    FIELD (inset),
    { "inset", 0, 0, G_OPTION_ARG_FILENAME, NULL,
      N_ ("Stay this far under the surface (default: 1.5, like Studio)"), "LDU" } },
  { TAKES_FIT,
    FIELD (detail),
    { "detail", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("How small a feature gets a box (default: normal)"),
      "coarse|normal|fine" } },
  { TAKES_FIT,
    FIELD (max_boxes),
    { "max-boxes", 0, 0, G_OPTION_ARG_INT, NULL, N_ ("Keep only the most useful boxes of each part"), "N" } },
  { TAKES_REPORT,
    FIELD (max_pictures),
    { "pictures", 0, 0, G_OPTION_ARG_INT, NULL,
      N_ ("Give this many parts a picture in an .html file, worst first (default: 500)"), "N" } },
  { TAKES_MODELS,
    FIELD (output),
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, NULL, N_ ("Also write a report to this .html or .csv file"),
      "FILE" } },
  { TAKES_MODELS,
    FIELD (max_pictures),
    { "pictures", 0, 0, G_OPTION_ARG_INT, NULL,
      N_ ("Give this many findings of each model a picture, worst first (default: 500)"), "N" } },
  { TAKES_STRICT,
    FIELD (strict),
    { "strict", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Exit with 1 for a warning too"), NULL } },
  { TAKES_TOLERANCE,
    FIELD (tolerance),
    { "tolerance", 0, 0, G_OPTION_ARG_FILENAME, NULL,
      N_ ("Pass over overlaps that are less deep than this (default: 0, so touching counts)"), "D" } },
  { TAKES_NOTHING_MORE,
    FIELD (operands),
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, NULL } },
};

static void
add_options (GOptionContext *context, Takes takes, CsRequest *request)
{
  for (guint i = 0; i < G_N_ELEMENTS (options); i++) {
    GOptionEntry entries[] = { options[i].entry, G_OPTION_ENTRY_NULL };

    entries[0].arg_data = G_STRUCT_MEMBER_P (request, options[i].offset);
    if ((options[i].needs & ~takes) == 0)
      g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  }
}

/* @argv starts with the command's name. */
static gboolean
parse (const Command *command, char **argv, CsRequest *request, GError **error)
{
  g_autofree char *synopsis = g_strdup_printf ("%s %s", command->name, command->operands);
  g_autoptr (GOptionContext) context = g_option_context_new (synopsis);
  g_auto (GStrv) rest = g_strdupv (argv);

  g_option_context_set_summary (context, _ (command->summary));
  add_options (context, command->takes, request);
  if (!g_option_context_parse_strv (context, &rest, error))
    return FALSE;
  if (request->operands == NULL)
    request->operands = g_new0 (char *, 1);

  if (request->json || (request->output != NULL && cs_name_has_suffix (request->output, ".csv")))
    cs_locale_use_c ();

  if (request->n_threads < 0)
    return cs_refuse (error, _ ("--threads cannot be negative"));
  if (command->takes & TAKES_TARGET && g_strv_length (request->operands) != 1)
    return cs_refuse (error, _ ("Give exactly one TARGET: a file, or the name of a part"));
  if (command->takes & TAKES_MODELS && request->operands[0] == NULL)
    return cs_refuse (error, _ ("Give at least one MODEL: an .ldr, .mpd or .io file"));
  if (command->takes & TAKES_MODEL && g_strv_length (request->operands) != 1)
    return cs_refuse (error, _ ("Give exactly one MODEL: an .ldr or .mpd file"));
  if (request->max_pictures < 0)
    return cs_refuse (error, _ ("--pictures cannot be negative"));
  if (command->takes & TAKES_OUTPUT && request->output == NULL)
    return cs_refuse (error, _ ("Give the file to write with -o FILE"));
  if (command->takes & TAKES_FIT && request->output == NULL)
    return cs_refuse (error, _ ("Give the folder to write to with -o DIR"));
  return TRUE;
}

static CsExit
run (const Command *command, char **argv)
{
  g_autoptr (GError) error = NULL;
  CsRequest request = { .max_pictures = CS_DEFAULT_REPORT_PICTURES };
  CsExit status = parse (command, argv, &request, &error) ? command->run (&request, &error) : CS_EXIT_FAILURE;

  if (error == NULL && (fflush (stdout) != 0 || ferror (stdout)))
    g_set_error (&error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Cannot write the result: %s"),
                 g_strerror (errno));
  if (error != NULL)
    cs_print_failure (error->message);

  for (guint i = 0; i < G_N_ELEMENTS (options); i++) {
    gpointer field = G_STRUCT_MEMBER_P (&request, options[i].offset);

    if (options[i].entry.arg == G_OPTION_ARG_FILENAME)
      g_clear_pointer ((char **) field, g_free);
    else if (options[i].entry.arg == G_OPTION_ARG_FILENAME_ARRAY)
      g_clear_pointer ((GStrv *) field, g_strfreev);
  }
  return error != NULL ? CS_EXIT_FAILURE : status;
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = cs_process_dup_arguments (argv);
  const char *first = *arguments != NULL ? arguments[1] : NULL;

  cs_terminal_init ();
  cs_locale_init ();
  cs_interrupt_init ();
  cs_cache_use_user_folder ();
  g_set_prgname ("colliderscope-cli");

  if (g_strcmp0 (first, "--version") == 0) {
    puts ("colliderscope-cli " PACKAGE_VERSION);
    return CS_EXIT_CLEAN;
  }
  if (g_strcmp0 (first, "--help") == 0 || g_strcmp0 (first, "-h") == 0 || g_strcmp0 (first, "help") == 0) {
    print_usage (stdout);
    return CS_EXIT_CLEAN;
  }
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (g_strcmp0 (first, commands[i].name) == 0)
      return (int) run (&commands[i], arguments + 1);
  }

  if (first != NULL)
    cs_print_line (stderr, _ ("colliderscope-cli: “%s” is not a command. The command comes first."), first);
  print_usage (stderr);
  return CS_EXIT_FAILURE;
}
