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

#ifdef __SANITIZE_ADDRESS__
/* GLib abandons its first table of 2,048 quarks, on purpose, when a program outgrows it. No suppression can
 * name that block without exact stacks, so it is kept in reach: it is the first of its size, from before
 * main(). */
void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  static const volatile void *volatile first_quarks;

  if (size == 2048 * sizeof (char *) && first_quarks == NULL)
    first_quarks = block;
}
#endif

void
driver_init (int *argc, char ***argv)
{
  test_init_with_display (argc, argv);
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv ("GSETTINGS_SCHEMA_DIR", SCHEMA_DIR, TRUE);
  g_log_set_writer_func (write_log, NULL, NULL);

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
    wait_until (!cs_viewport_is_drawing (window->viewport));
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
open_first_window (void)
{
  CsWindow *window;

  forget_settings ();
  window = cs_window_new (GTK_APPLICATION (application), jobs, NULL, NULL);
  gtk_window_present (GTK_WINDOW (window));
  focus_window (window);
  settle (window);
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

void
load_settings (const char *name)
{
  g_autofree char *path = g_build_filename (SETTINGS_DIR, name, NULL);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GSettingsSchema) schema = NULL;
  g_auto (GStrv) keys = NULL;

  forget_settings ();
  g_object_get (cs_settings_get (), "settings-schema", &schema, NULL);
  g_assert_true (g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL));
  keys = g_key_file_get_keys (file, "Settings", NULL, NULL);
  for (guint i = 0; keys[i] != NULL; i++) {
    g_autofree char *text = g_key_file_get_value (file, "Settings", keys[i], NULL);
    g_autoptr (GVariant) value = g_variant_parse (NULL, text, NULL, NULL, NULL);

    /* GSettings passes over a stored key that the schema no longer has. */
    g_assert_true (!g_settings_schema_has_key (schema, keys[i]) ||
                   g_settings_set_value (cs_settings_get (), keys[i], value));
  }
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

GtkWindow *
find_dialog (GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *window = windows; window != NULL; window = window->next) {
    if (G_TYPE_CHECK_INSTANCE_TYPE (window->data, type) && gtk_widget_get_mapped (window->data) &&
        !CS_IS_WINDOW (window->data))
      return window->data;
  }
  return NULL;
}

GtkWindow *
wait_for_dialog (GType type)
{
  wait_until (find_dialog (type) != NULL && gtk_widget_get_width (GTK_WIDGET (find_dialog (type))) > 0);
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

static graphene_rect_t
place_of (GtkWidget *widget)
{
  graphene_rect_t place;

  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (gtk_widget_get_native (widget)), &place));
  return place;
}

/* A window that changes its size is laid out only when the X server has answered, which may be after the next
 * frame. So the pointer follows the widget until that stays where it is. */
void
click (gpointer widget)
{
  g_autoptr (GtkWidget) held = g_object_ref (widget);
  graphene_rect_t before, after;

  wait_for_frame (widget);
  do {
    before = place_of (widget);
    point_at (widget, gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0);
    if (!gtk_widget_get_mapped (held))
      break;
    wait_for_frame (widget);
    after = gtk_widget_get_mapped (held) ? place_of (widget) : before;
  } while (!graphene_rect_equal (&before, &after));
  send_input ("click", "1", NULL);
}

void
click_label (gpointer root, const char *text)
{
  wait_until (find_label (root, text) != NULL);
  wait_for_frame (find_label (root, text));
  click (find_label (root, text));
}

static GtkWidget *
find_by_tooltip (GtkWidget *widget, const char *text)
{
  const char *tooltip = gtk_widget_get_tooltip_text (widget);
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (tooltip != NULL && g_str_has_prefix (tooltip, text))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_by_tooltip (child, text);
  return found;
}

void
click_tool (gpointer root, const char *tooltip)
{
  wait_until (find_by_tooltip (root, tooltip) != NULL);
  click (find_by_tooltip (root, tooltip));
}

void
choose_from_menu (gpointer root, const char *row, const char *item)
{
  wait_until (find_label (root, row) != NULL);
  wait_for_frame (root);
  point_at (find_label (root, row), 4, 4);
  send_input ("click", "3", NULL);
  wait_until (find_type (root, GTK_TYPE_POPOVER) != NULL);
  click_label (find_type (root, GTK_TYPE_POPOVER), item);
  wait_until (find_type (root, GTK_TYPE_POPOVER) == NULL);
}

static GtkWidget *
find_button (GtkWidget *widget, const char *text)
{
  GtkWidget *found = GTK_IS_BUTTON (widget) ? find_label (widget, text) : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_button (child, text);
  return found;
}

void
answer (gpointer window, const char *text, const char *button)
{
  GtkWindow *question;

  wait_until (find_label (question = wait_for_dialog (ADW_TYPE_MESSAGE_DIALOG), text) != NULL);
  g_object_ref (question);
  click (find_button (GTK_WIDGET (question), button));
  wait_until (!gtk_widget_get_mapped (GTK_WIDGET (question)));
  g_object_unref (question);
  if (window != NULL)
    focus_window (window);
}

const char *
row_name (CsWindow *window, guint position)
{
  return cs_part_list_get_part (cs_browser_get_list (window->browser), position)->name;
}

CsCamera
camera_of (CsWindow *window)
{
  return cs_gl_view_get_camera (cs_viewport_get_view (window->viewport));
}

CsElement
selection_of (CsWindow *window)
{
  return cs_selection_get_main (cs_document_get_selection (window->document));
}

double
share_in_view (CsWindow *window, Hue hue)
{
  g_autoptr (CsImage) image = NULL;

  settle (window);
  image = cs_gl_view_capture (cs_viewport_get_view (window->viewport), NULL);
  return share_of (image, hue);
}

double
share_on_screen (gpointer view, Hue hue)
{
  g_autoptr (GdkPaintable) paintable = NULL;
  g_autoptr (GskRenderNode) node = NULL;
  g_autoptr (GdkTexture) texture = NULL;
  g_autoptr (CsImage) image = NULL;
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  wait_until (!cs_gl_view_is_drawing (view));
  wait_for_frame (view);
  paintable = gtk_widget_paintable_new (view);
  gdk_paintable_snapshot (paintable, snapshot, gtk_widget_get_width (view), gtk_widget_get_height (view));
  node = gtk_snapshot_free_to_node (snapshot);
  texture = gsk_renderer_render_texture (gtk_native_get_renderer (gtk_widget_get_native (view)), node, NULL);
  gdk_texture_save_to_png (texture, scratch ("screen.png"));
  image = load_png (scratch ("screen.png"));
  return share_of (image, hue);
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

void
show_studios_test (CsWindow *window)
{
  click_label (window->diagnostics, "Studio’s Test");
  wait_until (!cs_document_shows_review (window->document));
  settle (window);
}
