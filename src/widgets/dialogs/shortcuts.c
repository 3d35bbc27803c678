/* GtkShortcutsWindow is of no use here: in GTK 4.8 it warns, and puts the last page first. */
#include "src/widgets/dialogs/shortcuts.h"

#include "src/platform/desktop.h"
#include "src/widgets/common/question.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

/* One with no keys is a heading. */
static const struct {
  const char *title;
  const char *keys;
} lines[] = {
  { N_ ("Files"), NULL },
  { N_ ("Open a file"), CS_PRIMARY "o" },
  { N_ ("Add a library folder"), CS_PRIMARY "<Shift>o" },
  { N_ ("Reload the libraries"), "F5" },
  { N_ ("Save"), CS_PRIMARY "s" },
  { N_ ("Export the collider preview"), CS_PRIMARY "e" },
  { N_ ("Export the overlay"), CS_PRIMARY "<Shift>e" },
  { N_ ("Export a picture"), CS_PRIMARY "p" },
  { N_ ("Assets"), NULL },
  { N_ ("Search"), CS_PRIMARY "f" },
  { N_ ("Previous or next result"), "Up Down" },
  { N_ ("List"), CS_PRIMARY "1" },
  { N_ ("Thumbnails"), CS_PRIMARY "2" },
  { N_ ("Generate a collider"), CS_PRIMARY "g" },
  { N_ ("Generate connectors"), CS_PRIMARY "<Shift>g" },
  { N_ ("Compare"), CS_PRIMARY "k" },
  { N_ ("The library at a glance"), CS_PRIMARY "l" },
  { N_ ("Window"), NULL },
  { N_ ("Back"), "<Alt>Left" },
  { N_ ("Forward"), "<Alt>Right" },
  { N_ ("New window"), CS_PRIMARY "n" },
  { N_ ("Show or hide the browser"), "F9" },
  { N_ ("Show or hide the side panel"), "<Shift>F9" },
  { N_ ("Next pane"), "F6" },
  { N_ ("Menu of a row"), "<Shift>F10" },
  { N_ ("Help"), "F1" },
  { N_ ("Main menu"), "F10" },
  { N_ ("Preferences"), CS_PRIMARY "comma" },
  { N_ ("Keyboard shortcuts"), CS_PRIMARY "question" },
  { N_ ("Quit"), CS_PRIMARY "q" },
  { N_ ("Preview"), NULL },
  { N_ ("Part, collider, overlay, fit, BSP"), "1...5" },
  { N_ ("Connectors"), "c" },
  { N_ ("X-ray"), "x" },
  { N_ ("Exploded view"), "v" },
  { N_ ("Grid and axes"), "g" },
  { N_ ("Orthographic"), "o" },
  { N_ ("Section plane"), "s" },
  { N_ ("Isolate the selection"), "i" },
  { N_ ("Mark unchecked parts"), "u" },
  { N_ ("Camera"), NULL },
  { N_ ("Frame all"), "a" },
  { N_ ("Frame the selection"), "f" },
  { N_ ("Standard views"), "<Alt>0...6" },
  { N_ ("Orbit"), "Left Right Up Down" },
  { N_ ("Pan"), "<Shift>Left" },
  { N_ ("Zoom"), "plus minus" },
  { N_ ("Selection"), NULL },
  { N_ ("Previous or next box"), "bracketleft bracketright" },
  { N_ ("Deselect"), "Escape" },
  { N_ ("Show the inspector"), "e" },
  { N_ ("Go through the diagnostics"), "d" },
  { N_ ("Hide or show the selection"), "h" },
  { N_ ("Show all that is hidden"), "<Alt>h" },
  { N_ ("Drop onto what is below"), "End" },
  { N_ ("Editing"), NULL },
  { N_ ("Undo"), CS_PRIMARY "z" },
  { N_ ("Redo"), CS_PRIMARY "<Shift>z" },
  { N_ ("Move, rotate or resize"), "m r z" },
  { N_ ("Copy boxes or connectors"), "<Control>c" },
  { N_ ("Paste"), "<Control>v" },
  { N_ ("Duplicate"), CS_PRIMARY "d" },
  { N_ ("Delete"), "Delete" },
  { N_ ("Probe"), NULL },
  { N_ ("Start or end the probe"), "p" },
  { N_ ("Choose which part moves"), "space" },
  { N_ ("Move along the floor"), "Left Right Up Down" },
  { N_ ("Lift or lower"), "Page_Up Page_Down" },
  { N_ ("Spin"), CS_PRIMARY "Page_Up" },
  { N_ ("Roll over"), CS_PRIMARY "Left" },
  { N_ ("Slide until contact"), "Return" },
  { N_ ("Next or previous way to join"), "j <Shift>j" },
};

static GtkWidget *
line_new (const char *title, const char *keys)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *label = cs_label_new (title, NULL, PANGO_ELLIPSIZE_NONE);

  gtk_label_set_wrap (GTK_LABEL (label), TRUE);
  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (GTK_BOX (line), label);
  gtk_box_append (GTK_BOX (line), g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator", keys, "valign",
                                                GTK_ALIGN_CENTER, NULL));
  return line;
}

void
cs_shortcuts_show (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (CS_RESOURCE ("shortcuts.ui"));
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GtkBox *column = GTK_BOX (gtk_builder_get_object (builder, "first_column"));

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++) {
    if (lines[i].keys == NULL && i >= G_N_ELEMENTS (lines) / 2)
      column = GTK_BOX (gtk_builder_get_object (builder, "second_column"));
    gtk_box_append (column, lines[i].keys != NULL
                              ? line_new (_ (lines[i].title), lines[i].keys)
                              : cs_label_new (_ (lines[i].title), "title-4", PANGO_ELLIPSIZE_NONE));
  }
  cs_dialog_attach (window, parent);
  gtk_window_present (window);
}
