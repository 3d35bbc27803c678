/* The window's fields, and the functions that its source files share. */
#pragma once

#include "src/document/install.h"
#include "src/widgets/browser/browser.h"
#include "src/widgets/browser/outline.h"
#include "src/widgets/browser/overview.h"
#include "src/widgets/common/question.h"
#include "src/widgets/controllers/exporter.h"
#include "src/widgets/controllers/navigator.h"
#include "src/widgets/diagnostics/diagnostics-panel.h"
#include "src/widgets/inspector/guide.h"
#include "src/widgets/inspector/inspector.h"
#include "src/widgets/inspector/probe-panel.h"
#include "src/widgets/viewport/viewport.h"
#include "src/widgets/window/activity.h"
#include "src/widgets/window/side-pane.h"
#include "src/widgets/window/welcome.h"
#include "src/widgets/window/window.h"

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
  CsGuide *guide;
  CsProbePanel *probe_panel;
  CsViewport *viewport;
  CsDiagnosticsPanel *diagnostics;

  GListStore *jobs;
  GCancellable *cancellable; /* For its requests. It is cancelled as the window goes */
  CsLibraryManager *libraries;
  CsDocument *document;
  CsProbe *probe;
  CsMessenger *messenger;
  CsSaver *saver;
  CsNavigator *navigator;
  CsExporter *exporter;

  CsDiagnostic *to_select; /* To be selected once its part has loaded; may be NULL */
  gboolean to_repair;      /* Whether @to_select is to be repaired as well */
  char *to_guide;          /* The file to show the guide for, once it has loaded; may be NULL */
  CsWrite *last_write;     /* What Install, Generate or Revert wrote last; may be NULL */
  CsReview *settled;       /* The review of which a finding was last repaired or accepted; may be NULL */
  guint state_source;
  gboolean closed;
};

/* window.c calls all of these files. */

/* window-panes.c: what the three panes and the title show. */
void cs_window_add_pane_actions (CsWindow *self);
void cs_window_update_title (CsWindow *self);
void cs_window_show_welcome (CsWindow *self, gboolean shows);

/* Leaves the welcome page or the overview for the picture. */
void cs_window_show_view (CsWindow *self);

/* Switches a side pane to @page, and unfolds it. */
void cs_window_show_page (CsWindow *self, gpointer page);

/* Sets the panes up for a scene that has loaded. */
void cs_window_arrange_panes (CsWindow *self, gboolean fresh);
gboolean cs_window_is_inspecting (CsWindow *self);

/* The open part or the selected one of a model, if it has a shape to generate from; or NULL. */
const CsActor *cs_window_get_generable (CsWindow *self);

/* The parts that are selected in the browser, if a command is meant for those and not for the open one; else
 * NULL. */
GStrv cs_window_dup_selected_parts (CsWindow *self);

/* window-open.c: opens another target, once the user has decided about any unsaved edits. */
void cs_window_open (CsWindow *self, CsTargetKind kind, const char *target);

/* Asks for a file of any kind that can be read. */
void cs_window_choose_readable (CsWindow *self, const char *title, const char *accept, CsChosenFunc func);

/* For the callback of a request that has the window's cancellable: shows @error, unless that is NULL or the
 * request was cancelled. */
void cs_window_report_failure (gpointer window, const GError *error);

/* Callbacks that report a failure to open a target, or to load the libraries. The request must have the
 * window's cancellable. */
void cs_window_on_opened (GObject *document, GAsyncResult *result, gpointer window);
void cs_window_on_libraries_loaded (GObject *source, GAsyncResult *result, gpointer window);

/* Handlers of the "failed" signals. */
void cs_window_on_document_failed (CsWindow *self, const char *message);
void cs_window_on_libraries_failed (CsWindow *self, const char *message);

/* window-guide.c: importing a mesh, and the steps that get a part ready for Studio. */
void cs_window_add_guide_actions (CsWindow *self);
void cs_window_update_guide_actions (CsWindow *self);
void cs_window_import_mesh (CsWindow *self, const char *path);

/* After a load: shows or hides the guide. */
void cs_window_follow_guide (CsWindow *self, gboolean fresh);

/* window-borrow.c: taking boxes, connectors and keys from other parts. */
void cs_window_add_borrow_actions (CsWindow *self);
void cs_window_update_borrow_actions (CsWindow *self);

/* Asks which part a joint of @kind should fit, and then adds one; or, if it @replaces, makes the selected
 * connector one. */
void cs_window_ask_for_key (CsWindow *self, CsConnectorKind kind, gboolean replaces);

/* window-install.c */
void cs_window_add_install_actions (CsWindow *self);

/* Lets the user take back @write, from the message that is shown and from the main menu. */
void cs_window_offer_undo (CsWindow *self, CsWrite *write);

/* window-generate.c: generates for the generable part; or, with @parts, for those of the libraries. */
void cs_window_generate (CsWindow *self, CsAttachmentKind kind, const char *const *parts);

/* Generates boxes for the subject, which must pass cs_edit_can_fit_mesh(). */
void cs_window_fit_mesh (CsWindow *self);

/* Compares the selected parts, or two colliders of the open or selected one. */
void cs_window_compare (CsWindow *self);

/* window-findings.c: what is done for a finding of the document's review. Returns FALSE for a request that is
 * the same as for any diagnostic. */
gboolean cs_window_handle_finding (CsWindow *self, const CsDiagnostic *diagnostic,
                                   CsDiagnosticRequest request);

/* After a repair or an acceptance, flies to the finding that the list has gone on to. */
void cs_window_follow_findings (CsWindow *self);

/* Carries out @lines, an array of CsLineEdit for the open model. It asks first if they reach several
 * placements of a submodel. */
void cs_window_change_lines (CsWindow *self, GArray *lines, const char *label);

/* window-fix.c */
void cs_window_add_fix_action (CsWindow *self);

/* window-diagnostics.c: what is done for a diagnostic. */
void cs_window_on_requested (CsWindow *self, CsDiagnostic *diagnostic, CsDiagnosticRequest request,
                             gboolean from_library);

/* After a load: does what was asked for a diagnostic of the library, if this is its part. */
void cs_window_finish_request (CsWindow *self);

/* Opens the part that an actor of the model is a placement of. */
void cs_window_open_part_of (CsWindow *self, guint actor);

/* Shows the file at @path in the browser, under @part or as a game's file. @part may be NULL. */
void cs_window_locate (CsWindow *self, const char *part, const char *path);

/* window-edit.c */
void cs_window_add_edit_actions (CsWindow *self);
void cs_window_update_edit_actions (CsWindow *self);

/* window-connectors.c */
void cs_window_add_connector_actions (CsWindow *self);
void cs_window_update_connector_actions (CsWindow *self);

/* window-level.c */
void cs_window_add_level_actions (CsWindow *self);
void cs_window_update_level_actions (CsWindow *self);

/* window-object.c */
void cs_window_add_object_actions (CsWindow *self);
void cs_window_update_object_actions (CsWindow *self);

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

/* window-actions.c: the other actions, and all of those above. */
void cs_window_add_actions (CsWindow *self);
void cs_window_update_actions (CsWindow *self);
