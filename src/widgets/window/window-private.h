/* The window's fields, and the functions that its source files share. */
#pragma once

#include "src/document/export.h"
#include "src/document/install.h"
#include "src/widgets/browser/browser.h"
#include "src/widgets/browser/outline.h"
#include "src/widgets/browser/overview.h"
#include "src/widgets/common/question.h"
#include "src/widgets/diagnostics/diagnostics-panel.h"
#include "src/widgets/inspector/inspector.h"
#include "src/widgets/inspector/probe-panel.h"
#include "src/widgets/viewport/viewport.h"
#include "src/widgets/window/activity.h"
#include "src/widgets/window/side-pane.h"
#include "src/widgets/window/welcome.h"
#include "src/widgets/window/window.h"

typedef enum {
  CS_MESSAGE_DONE, /* Goes away by itself */
  CS_MESSAGE_ERROR,
} CsMessageKind;

/* How a target is reached, which decides what becomes of the history. */
typedef struct {
  gboolean is_step; /* With the arrow keys. One step after another leaves nothing to go back to */
  guint place;      /* Its position in the history, if that is what it is reached by; else CS_NO_INDEX */
} CsRoute;

#define CS_ROUTE_NEW ((CsRoute){ FALSE, CS_NO_INDEX })

/* What the user was about to do when unsaved edits came in the way. */
typedef struct {
  gboolean closes;
  CsTarget target; /* To open. Its name is NULL for none */
  CsRoute route;
} CsDeparture;

struct _CsWindow {
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *window_title;
  GtkWidget *open_button;
  GtkWidget *back_button;
  GtkWidget *forward_button;
  GMenu *recent_section;
  CsActivity *activity;
  GtkWidget *history_box;
  GtkWidget *undo_button;
  GtkWidget *redo_button;
  AdwToastOverlay *toasts;
  CsWelcome *welcome;
  AdwFlap *browser_flap;
  AdwFlap *panel_flap;
  CsSidePane *browser_pane;
  CsSidePane *panel_pane;
  GtkWidget *browser_switcher;
  GtkStack *browser_stack;
  GtkStack *view_stack;
  GtkStack *panel_stack;
  CsBrowser *browser;
  CsOutline *outline;
  CsOverview *overview;
  CsInspector *inspector;
  CsProbePanel *probe_panel;
  CsViewport *viewport;
  CsDiagnosticsPanel *diagnostics;

  GListStore *jobs;
  GCancellable *cancellable; /* For its requests. It is cancelled as the window goes */
  CsLibraryManager *libraries;
  CsDocument *document;
  CsProbe *probe;
  CsDiagnostic *to_select; /* To be selected once its part has loaded; may be NULL */
  gboolean to_repair;      /* Whether @to_select is to be repaired as well */
  CsDeparture departure;
  gboolean saving;
  guint n_exports;                   /* How many exports are under way */
  GArray *places;                    /* The history, for Back and Forward. See window-history.c */
  guint place;                       /* The position in it of what is open */
  CsRoute route;                     /* Of the target that was asked for last */
  AdwToast *toast;                   /* The one that is shown; may be NULL */
  gboolean message_is_about_loading; /* The next load that succeeds hides the message */
  CsWrite *last_write;               /* What Install, Generate or Revert wrote last; may be NULL */
  guint state_source;

  gboolean closed;
};

/* Shows a toast in place of any other. An error stays until it is dismissed. */
void cs_window_show_message (CsWindow *self, CsMessageKind kind, const char *text);

void cs_window_update_title (CsWindow *self);

/* For the callback of a request that has the window's cancellable: shows @error, unless that is NULL or the
 * request was cancelled. */
void cs_window_report_failure (gpointer window, const GError *error);

/* Callbacks that report a failure to open a target, or to load the libraries. The request must have the
 * window's cancellable. */
void cs_window_on_opened (GObject *document, GAsyncResult *result, gpointer window);
void cs_window_on_libraries_loaded (GObject *source, GAsyncResult *result, gpointer window);

/* window-diagnostics.c: what is done for a diagnostic. */
void cs_window_on_requested (CsWindow *self, CsDiagnostic *diagnostic, CsDiagnosticRequest request,
                             gboolean from_library);

/* After a load: does what was asked for a diagnostic of the library, if this is its part. */
void cs_window_finish_request (CsWindow *self);

/* Opens the part that an actor of the model is a placement of. */
void cs_window_open_part_of (CsWindow *self, guint actor);

/* Shows the file at @path in the browser, under @part or as a game's file. @part may be NULL. */
void cs_window_locate (CsWindow *self, const char *part, const char *path);

/* window-findings.c: what is done for a finding of the document's review. Returns FALSE for a request that is
 * the same as for any diagnostic. */
gboolean cs_window_handle_finding (CsWindow *self, const CsDiagnostic *diagnostic,
                                   CsDiagnosticRequest request);

/* Carries out @lines, an array of CsLineEdit for the open model. It asks first if they reach several
 * placements of a submodel. */
void cs_window_change_lines (CsWindow *self, GArray *lines, const char *label);

/* window-panes.c: what the three panes show. */
void cs_window_add_pane_actions (CsWindow *self);
void cs_window_show_welcome (CsWindow *self, gboolean shows);

/* Leaves the welcome page or the overview for the picture. */
void cs_window_show_view (CsWindow *self);

/* Switches a side pane to @page, and unfolds it. */
void cs_window_show_page (CsWindow *self, gpointer page);

/* Sets the panes up for a scene that has loaded. */
void cs_window_arrange_panes (CsWindow *self, gboolean fresh);
gboolean cs_window_is_inspecting (CsWindow *self);
void cs_window_follow_panel (CsWindow *self);

/* window-history.c */
void cs_window_add_history (CsWindow *self);
void cs_window_on_button_pressed (CsWindow *self, int n_presses, double x, double y,
                                  GtkGestureSingle *gesture);

/* Opens @target at once. Unsaved edits are lost. */
void cs_window_travel (CsWindow *self, CsTarget target, CsRoute route);

/* After a load: puts everything back as it was left, if the history led here. */
void cs_window_arrive (CsWindow *self);

/* window-actions.c */
void cs_window_add_actions (CsWindow *self);
void cs_window_update_actions (CsWindow *self);

/* Asks for a file of any kind that can be read. */
void cs_window_choose_readable (CsWindow *self, const char *title, const char *accept, CsChosenFunc func);

/* window-edit.c */
void cs_window_add_edit_actions (CsWindow *self);
void cs_window_update_edit_actions (CsWindow *self);

/* window-connectors.c */
void cs_window_add_connector_actions (CsWindow *self);
void cs_window_update_connector_actions (CsWindow *self);

/* window-install.c */
void cs_window_add_install_actions (CsWindow *self);

/* Lets the user take back @write, from the message that is shown and from the main menu. */
void cs_window_offer_undo (CsWindow *self, CsWrite *write);

/* window-level.c */
void cs_window_add_level_actions (CsWindow *self);
void cs_window_update_level_actions (CsWindow *self);
void cs_window_read_with_option (CsWindow *self, const char *name);

/* window-object.c */
void cs_window_add_object_actions (CsWindow *self);
void cs_window_update_object_actions (CsWindow *self);

/* window-save.c */
void cs_window_save (CsWindow *self);

/* Opens another target, once the user has decided about any unsaved edits. */
void cs_window_open (CsWindow *self, CsTargetKind kind, const char *target);
void cs_window_open_target (CsWindow *self, CsTarget target, CsRoute route);

/* Returns whether the window must stay for now. */
gboolean cs_window_ask_to_close (CsWindow *self);

/* Says what was saved, and adds the folder that it went to as a library. */
void cs_window_report_save (CsWindow *self, const CsSave *save);

/* window-generate.c */

/* For the open part or the selected one of a model; or, with @parts, for those of the libraries. */
void cs_window_generate (CsWindow *self, CsAttachmentKind kind, const char *const *parts);

/* Generates boxes for the subject, which must pass cs_edit_can_fit_mesh(). */
void cs_window_fit_mesh (CsWindow *self);

/* The part that cs_window_generate() would take without @parts, or NULL. */
const CsActor *cs_window_get_generable (CsWindow *self);

/* The parts that are selected in the browser, if a command is meant for those and not for the open one; else
 * NULL. */
GStrv cs_window_dup_selected_parts (CsWindow *self);

/* Compares the selected parts, or two colliders of the open or selected one. */
void cs_window_compare (CsWindow *self);

/* window-export.c */
void cs_window_start_export (CsWindow *self, CsExport *export);
void cs_window_export_as (CsWindow *self, const char *suffix, CsFormatOptions options);
void cs_window_export_preview (CsWindow *self, CsExportFlags flags);
void cs_window_export_picture (CsWindow *self);
void cs_window_export_selected (CsWindow *self);
void cs_window_export_report (CsWindow *self, const char *suffix);
void cs_window_export_review (CsWindow *self, const char *suffix);

/* Returns FALSE, and asks nothing, if no export is under way. */
gboolean cs_window_ask_to_stop_export (CsWindow *self);

/* window-recovery.c */
void cs_window_offer_recovery (CsWindow *self);

/* window-password.c */
void cs_window_ask_for_password (CsWindow *self, gboolean was_wrong);

/* window-recent.c */
void cs_window_add_recent_actions (CsWindow *self);

/* Puts the open file at the top of the list. */
void cs_window_note_recent (CsWindow *self);

/* window-state.c: sets the window up as it was left, and from then on keeps the settings up to date. */
void cs_window_restore_state (CsWindow *self);
