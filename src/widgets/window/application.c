#include "src/widgets/window/application.h"

#include "importers/io/cache.h"
#include "importers/io/file.h"
#include "importers/io/text.h"
#include "src/platform/desktop.h"
#include "src/render/program.h"
#include "src/widgets/common/settings.h"
#include "src/widgets/common/util.h"
#include "src/widgets/dialogs/help.h"
#include "src/widgets/window/window.h"

#include <glib/gi18n-lib.h>

#define RENDERER_VARIABLE "GSK_RENDERER"

struct _CsApplication {
  AdwApplication parent_instance;

  GListStore *jobs;
  gboolean chooses_renderer; /* The user has not */

  GError *error; /* Why it cannot run */
};

G_DEFINE_FINAL_TYPE (CsApplication, cs_application, ADW_TYPE_APPLICATION)

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_about_show (gtk_application_get_active_window (user_data));
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_autolist (GtkWindow) windows = NULL;

  /* Closing one may destroy others. */
  for (const GList *window = gtk_application_get_windows (user_data); window != NULL; window = window->next)
    windows = g_list_append (windows, g_object_ref (window->data));
  for (const GList *window = windows; window != NULL; window = window->next)
    gtk_window_close (window->data);
}

static void
apply_style (CsApplication *self)
{
  static const AdwColorScheme schemes[] = { [CS_STYLE_SYSTEM] = ADW_COLOR_SCHEME_DEFAULT,
                                            [CS_STYLE_LIGHT] = ADW_COLOR_SCHEME_FORCE_LIGHT,
                                            [CS_STYLE_DARK] = ADW_COLOR_SCHEME_FORCE_DARK };

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      schemes[g_settings_get_enum (cs_settings_get (), "style")]);
}

static void
follow_style (CsApplication *self)
{
  g_autoptr (GAction) action = g_settings_create_action (cs_settings_get (), "style");

  g_action_map_add_action (G_ACTION_MAP (self), action);
  g_signal_connect_object (cs_settings_get (), "changed::style", G_CALLBACK (apply_style), self,
                           G_CONNECT_SWAPPED);

  apply_style (self);
}

static void
apply_cache_limit (CsApplication *self)
{
  cs_cache_set_limit (cs_settings_get_cache_limit ());
}

static void
set_up_cache (CsApplication *self)
{
  cs_cache_use_user_folder ();
  g_signal_connect_object (cs_settings_get (), "changed::thumbnail-cache-size",
                           G_CALLBACK (apply_cache_limit), self, G_CONNECT_SWAPPED);
  apply_cache_limit (self);
}

/* With no graphics card, GTK's OpenGL renderer takes four times as long over a frame as its Cairo one, which
 * repaints only what has changed. The preview is drawn with OpenGL either way. Adding a variable is not safe
 * once there are threads, so Cairo is asked for at the start, and that is taken back here. */
static void
choose_widget_renderer (GdkDisplay *display)
{
  g_autoptr (GdkGLContext) context = gdk_display_create_gl_context (display, NULL);

  if (context == NULL || !gdk_gl_context_realize (context, NULL))
    return;
  gdk_gl_context_make_current (context);
  if (!cs_gl_is_software ())
    g_unsetenv (RENDERER_VARIABLE);
  gdk_gl_context_clear_current ();
}

static void
cs_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { .name = "about", .activate = show_about },
    { .name = "quit", .activate = quit },
  };

  /* Plain keys are in window.ui, where a text entry gets them first. */
  static const char *const accelerators[][2] = {
    { "app.quit", CS_PRIMARY "q" },
    { "window.close", CS_PRIMARY "w" },
    { "win.open", CS_PRIMARY "o" },
    { "win.add-folder", CS_PRIMARY "<Shift>o" },
    { "win.new-window", CS_PRIMARY "n" },
    { "win.back", "<Alt>Left" },
    { "win.forward", "<Alt>Right" },
    { "win.help", "F1" },
    { "win.reload", "F5" },
    { "win.next-pane", "F6" },
    { "win.show-browser", "F9" },
    { "win.show-panel", "<Shift>F9" },
    { "win.overview", CS_PRIMARY "l" },
    { "win.compare", CS_PRIMARY "k" },
    { "win.search", CS_PRIMARY "f" },
    { "win.save", CS_PRIMARY "s" },
    { "win.generate", CS_PRIMARY "g" },
    { "win.generate-connectors", CS_PRIMARY "<Shift>g" },
    { "win.export-preview", CS_PRIMARY "e" },
    { "win.export-overlay", CS_PRIMARY "<Shift>e" },
    { "win.export-picture", CS_PRIMARY "p" },
    { "win.asset-view::list", CS_PRIMARY "1" },
    { "win.asset-view::grid", CS_PRIMARY "2" },
    { "win.preferences", CS_PRIMARY "comma" },
    { "win.shortcuts", CS_PRIMARY "question" },
  };

  CsApplication *self = CS_APPLICATION (application);

  /* This also loads style.css from the resources. */
  G_APPLICATION_CLASS (cs_application_parent_class)->startup (application);

  if (cs_settings_open (application, &self->error)) {
    set_up_cache (self);
    follow_style (self);
  }
  if (self->chooses_renderer)
    choose_widget_renderer (gdk_display_get_default ());
  gtk_window_set_default_icon_name (g_application_get_application_id (application));
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries), application);
  for (guint i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), accelerators[i][0],
                                           (const char *[]){ accelerators[i][1], NULL });
}

static int
cs_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("colliderscope %s\n", PACKAGE_VERSION);
  return 0;
}

static int
cs_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autofree const char **libraries = NULL;
  g_autofree const char **targets = NULL;
  const char *target;
  gboolean is_library;
  CsWindow *window;

  g_variant_dict_lookup (options, "library", "^a&ay", &libraries);
  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &targets);
  target = targets != NULL ? targets[0] : NULL;
  if (CS_APPLICATION (application)->error != NULL) {
    g_application_command_line_printerr (command_line, "%s\n", CS_APPLICATION (application)->error->message);
    return 2;
  }
  if (target != NULL && targets[1] != NULL) {
    g_application_command_line_printerr (command_line, "%s\n",
                                         _ ("Give at most one TARGET: a file, or the name of a part"));
    return 2;
  }

  is_library = target != NULL && (cs_name_is_zip (target) || cs_file_test (target, G_FILE_TEST_IS_DIR));
  window = cs_window_new (GTK_APPLICATION (application), CS_APPLICATION (application)->jobs, libraries,
                          is_library ? NULL : target);
  if (is_library)
    cs_window_add_library (window, target);
  gtk_window_present (GTK_WINDOW (window));
  return 0;
}

/* A file that is being written is finished first. */
static void
cs_application_shutdown (GApplication *application)
{
  cs_job_drain (CS_APPLICATION (application)->jobs);
  G_APPLICATION_CLASS (cs_application_parent_class)->shutdown (application);
}

static void
cs_application_finalize (GObject *object)
{
  CsApplication *self = CS_APPLICATION (object);

  g_object_unref (self->jobs);

  g_clear_error (&self->error);
  G_OBJECT_CLASS (cs_application_parent_class)->finalize (object);
}

static void
cs_application_class_init (CsApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_application_finalize;
  application_class->startup = cs_application_startup;
  application_class->handle_local_options = cs_application_handle_local_options;
  application_class->command_line = cs_application_command_line;
  application_class->shutdown = cs_application_shutdown;
}

static void
cs_application_init (CsApplication *self)
{
  const GOptionEntry options[] = {
    { "library", 'l', 0, G_OPTION_ARG_FILENAME_ARRAY, NULL,
      _ ("Use this folder or zip, and no saved library; the first has priority"), "PATH" },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, "[TARGET]" },
    G_OPTION_ENTRY_NULL,
  };

  self->chooses_renderer = g_getenv (RENDERER_VARIABLE) == NULL;
  g_setenv (RENDERER_VARIABLE, "cairo", FALSE);
  self->jobs = g_list_store_new (CS_TYPE_JOB);
  g_application_add_main_option_entries (G_APPLICATION (self), options);
}

/* Each start is a process of its own, since each may have other libraries. */
CsApplication *
cs_application_new (void)
{
  return g_object_new (CS_TYPE_APPLICATION, "application-id", "org.colliderscope.Colliderscope", "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE | G_APPLICATION_NON_UNIQUE, NULL);
}
