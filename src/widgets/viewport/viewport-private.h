/* The viewport's fields, and the functions that its source files share. */
#pragma once

#include "collision/detect/suggest.h"
#include "src/document/fit-tracker.h"
#include "src/paint/pick.h"
#include "src/widgets/viewport/box-card.h"
#include "src/widgets/viewport/compass.h"
#include "src/widgets/viewport/handle-layer.h"
#include "src/widgets/viewport/hud.h"
#include "src/widgets/viewport/section-bar.h"
#include "src/widgets/viewport/viewport.h"

struct _CsViewport {
  GtkBox parent_instance;

  CsGlView *view;
  CsHud *hud;
  CsBoxCard *box_card;
  CsCompass *compass;
  CsSectionBar *section_bar;
  GtkWidget *connectors_button;
  GtkWidget *isolate_button;
  GtkWidget *probe_button;
  GtkWidget *compare_button;
  GtkWidget *edit_bar;
  GMenu *snap_menu;
  CsHandleLayer *handles;

  GtkWidget *toolbar;
  GtkButton *part_button;
  GtkWidget *fit_button;
  GtkWidget *stress_button;
  GtkWidget *bsp_button;
  GtkWidget *planes_button;
  GtkWidget *opacity_box;
  GtkAdjustment *opacity;
  GtkWidget *notice;
  GtkLabel *notice_title;
  GtkLabel *notice_text;

  CsDocument *document;
  CsFitTracker *fit_tracker;
  CsReview *review; /* That the view options are for; may be NULL */
  GSimpleActionGroup *actions;
  CsViewOptions view_options;
  CsTraits traits; /* Of the scene that the view options were last set up for */

  const char *snap_units;
  gboolean marks_several; /* The picture has marks for more of the selection */

  CsSuggester *suggester; /* While connectors are being placed, once the part has been studied */
  guint n_studies;        /* That are under way */
  CsConnector suggestion;
  gboolean has_suggestion;

  CsProbe *probe;
  CsTransform grabbed; /* Where the dragged actor was when the drag began */
  CsVec3 grabbed_at;
  gboolean is_painting;      /* A job is making a picture */
  gboolean is_picture_stale; /* Something has changed since that job began */
  char *gl_problem;
  guint repaint_source;
};

/* Makes the picture again, after the view options or the analysis have changed. */
void cs_viewport_repaint (CsViewport *self);

/* Marks and describes what is selected. */
void cs_viewport_update_selection (CsViewport *self);

/* viewport-paint.c: makes and shows a picture of the document. For a large scene that happens on a worker,
 * and the last picture stays until it is done. */
void cs_viewport_paint (CsViewport *self);

/* Says why the view is empty, if it is. @picture is NULL while nothing is open. */
void cs_viewport_update_notice (CsViewport *self, const CsPicture *picture);

/* Sets which actors are framed and isolated together. Either may be CS_NO_INDEX. With @focusing they stand
 * out, and what is in front of them fades. */
void cs_viewport_set_subjects (CsViewport *self, guint first, guint second, gboolean focusing);

GSimpleActionGroup *cs_viewport_actions_new (CsViewport *self);
void cs_viewport_add_probe_input (CsViewport *self);
void cs_viewport_add_editing (CsViewport *self);

/* Adds marks for the selected plane, and for each selected element but the main one, which the frame
 * outlines. */
void cs_viewport_mark_selected (CsViewport *self, CsPicture *picture);

/* viewport-place.c */
void cs_viewport_add_placing (CsViewport *self);
void cs_viewport_stop_placing (CsViewport *self);
void cs_viewport_mark_suggestion (CsViewport *self, CsPicture *picture);

/* Adds the connector that fits at this point of the view. Returns FALSE if none are being placed. */
gboolean cs_viewport_place (CsViewport *self, double x, double y);
