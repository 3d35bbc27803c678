/* The viewport's fields, and the functions that its source files share. */
#pragma once

#include "src/document/fit-tracker.h"
#include "src/render/pick.h"
#include "src/widgets/viewport/box-card.h"
#include "src/widgets/viewport/compass.h"
#include "src/widgets/viewport/handle-layer.h"
#include "src/widgets/viewport/hud.h"
#include "src/widgets/viewport/probe-bar.h"
#include "src/widgets/viewport/section-bar.h"
#include "src/widgets/viewport/viewport.h"

struct _CsViewport {
  GtkBox parent_instance;

  CsGlView *view;
  CsHud *hud;
  CsBoxCard *box_card;
  CsCompass *compass;
  CsSectionBar *section_bar;
  CsProbeBar *probe_bar;
  GtkWidget *probe_hint;
  GtkWidget *model_bar;
  GtkWidget *edit_bar;
  GtkDropDown *snap;
  CsHandleLayer *handles;
  GtkAdjustment *tolerance;
  GtkWidget *toolbar;
  GtkButton *part_button;
  GtkWidget *fit_button;
  GtkWidget *bsp_button;
  GtkWidget *planes_button;
  GtkWidget *opacity_box;
  GtkAdjustment *opacity;
  GtkWidget *notice;
  GtkLabel *notice_title;
  GtkLabel *notice_text;

  CsDocument *document;
  CsFitTracker *fit_tracker;
  GSimpleActionGroup *actions;
  CsViewOptions view_options;
  CsTraits traits; /* Of the scene that the view options were last set up for */

  const char *snap_units;
  gboolean marks_several; /* The picture has marks for more of the selection */

  CsProbe *probe;
  CsTransform grabbed; /* Where the dragged actor was when the drag began */
  CsVec3 grabbed_at;
  gboolean dark;
  char *gl_problem;
  guint repaint_source;
};

/* Makes the picture again, after the view options or the analysis have changed. */
void cs_viewport_repaint (CsViewport *self);

GSimpleActionGroup *cs_viewport_actions_new (CsViewport *self);
void cs_viewport_add_probe_input (CsViewport *self);
void cs_viewport_add_editing (CsViewport *self);

/* Adds marks for the selected plane, and for each selected element but the main one, which the frame
 * outlines. */
void cs_viewport_mark_selected (CsViewport *self, CsPicture *picture);
