#include "tests/widgets/driver.h"

#include "src/platform/start.h"
#include "src/widgets/window/application.h"

#include <dlfcn.h>
#include <gdk/x11/gdkx.h>
#include <string.h>

static CsApplication *application;
static GListStore *jobs;

/* A system with no session bus makes GTK warn, and that is no failure of ours. */
static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer user_data)
{
  for (gsize i = 0; i < n_fields; i++) {
    if (g_str_equal (fields[i].key, "MESSAGE") && strstr (fields[i].value, "session bus") != NULL)
      return G_LOG_WRITER_HANDLED;
  }
  return g_log_writer_default (level, fields, n_fields, user_data);
}

void
driver_init (int *argc, char ***argv)
{
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv ("GSETTINGS_SCHEMA_DIR", SCHEMA_DIR, TRUE);
  g_log_set_writer_func (write_log, NULL, NULL);
  test_init_with_home (argc, argv);

  if (g_getenv ("COLLIDERSCOPE_TEST_GERMAN") != NULL) {
    build_german_locale ();
    g_setenv ("LC_ALL", GERMAN, TRUE);
    cs_locale_init ();
  }

  application = cs_application_new ();
  jobs = g_list_store_new (CS_TYPE_JOB);
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE,
                "gtk-recent-files-enabled", FALSE, NULL);
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

void
wait_for_frame (GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  gboolean painted = FALSE;
  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (set_flag), &painted);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  wait_until (painted);
  g_signal_handler_disconnect (clock, handler);
}

void
settle (CsWindow *window)
{
  do {
    wait_until (g_list_model_get_n_items (G_LIST_MODEL (jobs)) == 0);
    wait_for_frame (GTK_WIDGET (window));
  } while (g_list_model_get_n_items (G_LIST_MODEL (jobs)) > 0);
}

CsWindow *
start_window (const char *const *libraries, const char *target)
{
  CsWindow *window = cs_window_new (GTK_APPLICATION (application), jobs,
                                    libraries != NULL ? libraries : (const char *[]){ NULL }, target);

  gtk_window_present (GTK_WINDOW (window));
  wait_until (gtk_widget_get_width (GTK_WIDGET (window)) > 0);
  return window;
}

CsWindow *
reopen_window (const char *const *libraries, const char *target)
{
  CsWindow *window = start_window (libraries, target);

  focus_window (window);
  settle (window);
  return window;
}

void
forget_settings (void)
{
  GSettingsSchema *schema;
  g_auto (GStrv) keys = NULL;

  g_object_get (cs_settings_get (), "settings-schema", &schema, NULL);
  keys = g_settings_schema_list_keys (schema);
  g_settings_schema_unref (schema);
  for (guint i = 0; keys[i] != NULL; i++)
    g_settings_reset (cs_settings_get (), keys[i]);
}

CsWindow *
open_window (const char *const *libraries, const char *target)
{
  forget_settings ();
  return reopen_window (libraries, target);
}

void
close_window (CsWindow *window)
{
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  gtk_window_destroy (GTK_WINDOW (window));
  cs_job_drain (jobs);
  wait_until (window == NULL);
}

static GtkWidget *
find (GtkWidget *widget, GType type, const char *text)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type) &&
      (text == NULL || strstr (gtk_label_get_text (GTK_LABEL (widget)), text) != NULL))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find (child, type, text);
  return found;
}

gpointer
find_type (gpointer root, GType type)
{
  return find (root, type, NULL);
}

GtkWidget *
find_label (gpointer root, const char *text)
{
  return find (root, GTK_TYPE_LABEL, text);
}

static GtkWindow *
find_dialog (GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *window = windows; window != NULL; window = window->next) {
    if (G_TYPE_CHECK_INSTANCE_TYPE (window->data, type) && gtk_widget_get_mapped (window->data) &&
        !CS_IS_WINDOW (window->data) && gtk_widget_get_width (window->data) > 0)
      return window->data;
  }
  return NULL;
}

GtkWindow *
wait_for_dialog (GType type)
{
  wait_until (find_dialog (type) != NULL);
  focus_window (find_dialog (type));
  return find_dialog (type);
}

static void
on_exited (GObject *process, GAsyncResult *result, gpointer done)
{
  g_assert_true (g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, NULL));
  set_flag (done);
}

void
send_input (const char *first, ...)
{
  g_autoptr (GPtrArray) argv = g_ptr_array_new_null_terminated (8, NULL, TRUE);
  g_autoptr (GSubprocess) process = NULL;
  gboolean done = FALSE;
  va_list args;

  g_ptr_array_add (argv, "xdotool");
  va_start (args, first);
  for (const char *arg = first; arg != NULL; arg = va_arg (args, const char *))
    g_ptr_array_add (argv, (gpointer) arg);
  va_end (args);

  process = g_subprocess_newv ((const char *const *) argv->pdata, G_SUBPROCESS_FLAGS_NONE, NULL);
  g_assert_nonnull (process);
  g_subprocess_wait_check_async (process, NULL, on_exited, &done);
  wait_until (done);
  gdk_display_sync (gdk_display_get_default ());
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

static char *
id_of (GtkNative *native)
{
  return g_strdup_printf ("%lu", gdk_x11_surface_get_xid (gtk_native_get_surface (native)));
}

/* No window manager runs, to do this. */
void
focus_window (gpointer window)
{
  g_autofree char *id = id_of (window);

  wait_for_frame (window);
  send_input ("windowraise", id, "windowfocus", id, NULL);
  wait_until (gtk_window_is_active (window));
}

void
point_at (gpointer widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  g_autofree char *id = id_of (native);
  char column[16], row[16];
  double left, top;

  gtk_native_get_surface_transform (native, &left, &top);
  g_assert_true (gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), x, y, &x, &y));
  g_snprintf (column, sizeof column, "%d", (int) (left + x));
  g_snprintf (row, sizeof row, "%d", (int) (top + y));
  send_input ("mousemove", "--window", id, column, row, NULL);
}

void
click (gpointer widget)
{
  wait_for_frame (widget);
  point_at (widget, gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0);
  send_input ("click", "1", NULL);
}

void
click_label (gpointer root, const char *text)
{
  wait_until (find_label (root, text) != NULL);
  wait_for_frame (find_label (root, text));
  click (find_label (root, text));
}

guint
count_rows (CsWindow *window)
{
  return g_list_model_get_n_items (G_LIST_MODEL (cs_browser_get_list (window->browser)));
}

const char *
open_name (CsWindow *window)
{
  const CsAnalysis *analysis = cs_document_get_analysis (window->document);

  return analysis != NULL ? analysis->scene->name : "";
}

#ifdef __SANITIZE_ADDRESS__
/* Mesa unloads drivers that have leaked, after which no suppression can name them. */
int
dlclose (void *handle)
{
  return 0;
}
#endif
