/* Drives the real window with real input, which xdotool sends through the X server. */
#pragma once

#include "src/widgets/common/settings.h"
#include "src/widgets/window/window-private.h"
#include "tests/render/support.h"
#include "tests/support.h"
#include "tests/wait.h"

/* Calls test_init_with_display(), and starts the application: in German, if COLLIDERSCOPE_TEST_GERMAN is set.
 */
void driver_init (int *argc, char ***argv);

/* Opens a window with the default settings, and waits until it is idle. Either argument may be NULL. */
CsWindow *open_window (const char *const *libraries, const char *target);

/* With the settings as they are. The second returns as soon as the window is there. */
CsWindow *reopen_window (const char *const *libraries, const char *target);
CsWindow *start_window (const char *const *libraries, const char *target);

/* As at the very first start: no settings, no target and no libraries given. */
CsWindow *open_first_window (void);

void forget_settings (void);

/* Stores the settings of a file in settings/, which has one for each version of the schema. */
void load_settings (const char *name);
void close_window (CsWindow *window);
void wait_for_frame (GtkWidget *widget);

/* Waits until no job runs and the screen is up to date. */
void settle (CsWindow *window);

/* The first visible widget below @root that has @type. */
gpointer find_type (gpointer root, GType type);

/* The first visible label below @root that contains @text, or NULL. */
GtkWidget *find_label (gpointer root, const char *text);

/* The visible dialog of @type, or NULL. The second waits for one, and gives it the focus. */
GtkWindow *find_dialog (GType type);
GtkWindow *wait_for_dialog (GType type);

/* The arguments are xdotool's. */
void send_input (const char *first, ...) G_GNUC_NULL_TERMINATED;
void focus_window (gpointer window);
void point_at (gpointer widget, double x, double y);
void click (gpointer widget);

/* Waits for the label first. */
void click_label (gpointer root, const char *text);

/* Clicks the widget whose tooltip starts with @tooltip. */
void click_tool (gpointer root, const char *tooltip);

/* Chooses @item from the context menu of the row that has the label @row. */
void choose_from_menu (gpointer root, const char *row, const char *item);

/* Waits for a question that contains @text, and clicks a button. Then @window, unless NULL, gets the focus.
 */
void answer (gpointer window, const char *text, const char *button);

#define press(...) send_input ("key", __VA_ARGS__, NULL)
#define type_text(text) send_input ("type", "--delay", "2", "--", text, NULL)

/* Switches a model from its review to the clashes of its colliders. */
void show_studios_test (CsWindow *window);

/* The name of the open scene. */
const char *open_name (CsWindow *window);

/* How many assets the browser shows. */
guint count_rows (CsWindow *window);

const char *row_name (CsWindow *window, guint position);

CsCamera camera_of (CsWindow *window);
CsElement selection_of (CsWindow *window);

/* Of a frame that is drawn for the purpose. */
double share_in_view (CsWindow *window, Hue hue);

/* Of a CsGlView as GTK composes it, so this covers the way out of the renderer too. */
double share_on_screen (gpointer view, Hue hue);
