/* The window's fields, and the functions that its source files share. */
#pragma once

#include "src/document/export.h"
#include "src/widgets/browser/browser.h"
#include "src/widgets/browser/outline.h"
#include "src/widgets/common/question.h"
#include "src/widgets/diagnostics/diagnostics-panel.h"
#include "src/widgets/inspector/inspector.h"
#include "src/widgets/viewport/viewport.h"
#include "src/widgets/window/activity.h"
#include "src/widgets/window/window.h"

typedef enum {
  CS_MESSAGE_DONE, /* Goes away by itself */
  CS_MESSAGE_ERROR,
} CsMessageKind;

/* What the user was about to do when unsaved edits came in the way. */
typedef struct {
  gboolean closes;
  CsTargetKind kind;
  char *target; /* To open; NULL for none */
} CsDeparture;

struct _CsWindow {
  GtkApplicationWindow parent_instance;

  GtkLabel *title_label;
  GtkLabel *subtitle_label;
  GtkWidget *sample_banner;
  GtkWidget *message_bar;
  GtkLabel *message_label;
  GMenu *recent_section;
  GtkPaned *side_paned;
  GtkPaned *preview_paned;
  CsActivity *activity;
  GtkWidget *history_box;
  GtkWidget *undo_button;
  GtkWidget *redo_button;
  GtkWidget *save_button;
  CsInspector *inspector;
  GtkStack *side_stack;
  CsBrowser *browser;
  CsOutline *outline;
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
  guint n_exports; /* How many exports are under way */
  guint message_source;
  gboolean message_is_about_loading; /* The next load that succeeds hides the message */
  guint state_source;
  gboolean panes_are_placed;
  gboolean closed;
};

void cs_window_show_message (CsWindow *self, CsMessageKind kind, const char *text);

/* For the callback of a request that has the window's cancellable: shows @error, unless that is NULL or the
 * request was cancelled. */
void cs_window_report_failure (gpointer window, const GError *error);

/* Callbacks that report a failure to open a target, or to load the libraries. The request must have the
 * window's cancellable. */
void cs_window_on_opened (GObject *document, GAsyncResult *result, gpointer window);
void cs_window_on_libraries_loaded (GObject *source, GAsyncResult *result, gpointer window);

/* Shows the file at @path in the browser, under @part or as a game's file. @part may be NULL. */
void cs_window_locate (CsWindow *self, const char *part, const char *path);

/* window-actions.c */
void cs_window_add_actions (CsWindow *self);
void cs_window_update_actions (CsWindow *self);

/* Asks for a file of any kind that can be read. */
void cs_window_choose_readable (CsWindow *self, const char *title, const char *accept, CsChosenFunc func);

/* window-edit.c */
void cs_window_add_edit_actions (CsWindow *self);
void cs_window_update_edit_actions (CsWindow *self);

/* Applies the repair of a diagnostic of the open document. */
void cs_window_repair (CsWindow *self, const CsDiagnostic *diagnostic);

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

/* Returns whether the window must stay for now. */
gboolean cs_window_ask_to_close (CsWindow *self);

/* Says what was saved, and adds the folder that it went to as a library. */
void cs_window_report_save (CsWindow *self, const CsSave *save);

/* window-generate.c */

/* For the open part or the selected one of a model; or, with @parts, for those of the libraries. */
void cs_window_generate (CsWindow *self, const char *const *parts);

/* The part that cs_window_generate() would take without @parts, or NULL. */
const CsActor *cs_window_get_generable (CsWindow *self);

/* window-export.c */
void cs_window_start_export (CsWindow *self, CsExport *export);
void cs_window_export_as (CsWindow *self, const char *suffix, CsFormatOptions options);
void cs_window_export_preview (CsWindow *self, CsExportFlags flags);
void cs_window_export_picture (CsWindow *self);
void cs_window_export_selected (CsWindow *self);
void cs_window_export_report (CsWindow *self, const char *suffix);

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
