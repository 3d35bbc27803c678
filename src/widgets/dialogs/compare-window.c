#include "src/widgets/dialogs/compare-window.h"

#include "importers/catalog/catalog.h"
#include "src/widgets/common/question.h"
#include "src/widgets/common/util.h"
#include "src/widgets/dialogs/comparison.h"
#include "src/widgets/dialogs/source-picker.h"
#include "src/widgets/viewport/fit-legend.h"

#include <glib/gi18n-lib.h>

struct _CsCompareWindow {
  AdwWindow parent_instance;

  GtkToggleButton *together_button;
  GtkSpinner *spinner;
  CsSourcePicker *first_picker;
  CsSourcePicker *second_picker;
  CsComparison *comparison;
  GtkLabel *first_legend;
  GtkLabel *second_legend;
  GtkWidget *fit_legend;
  GtkLabel *problem_label;

  GListStore *jobs;
  CsLibraryIndex *index;
  GCancellable *loading; /* Of the latest load. It is cancelled as the window goes */
  CsPartPair *pair;      /* NULL until one has loaded */
  CsViewMode mode;
};

G_DEFINE_FINAL_TYPE (CsCompareWindow, cs_compare_window, ADW_TYPE_WINDOW)

static void
show_difference (CsCompareWindow *self)
{
  gboolean is_together = gtk_toggle_button_get_active (self->together_button);

  cs_comparison_set_difference (self->comparison,
                                is_together && self->pair != NULL ? self->pair->difference : NULL);
  gtk_widget_set_visible (self->fit_legend, !is_together && self->mode == CS_VIEW_FIT);
}

static void
show_side (CsCompareWindow *self, guint index, gboolean is_one_part)
{
  CsSourcePicker *picker = index == 0 ? self->first_picker : self->second_picker;
  const CsDrawable *side = self->pair->problems[index] == NULL ? &self->pair->sides[index] : NULL;
  const char *name =
    is_one_part ? cs_source_picker_get_label (picker) : cs_source_picker_get_source (picker).part;
  g_autofree char *description =
    cs_description_tidy (side != NULL ? side->analysis->scene->description : NULL);
  g_autoptr (GString) legend = g_string_new (NULL);

  /* Translators: %s is a part's name, a library, "Generated" or "Collider in use". */
  g_string_printf (legend, _ ("Only: %s"), name);
  if (self->pair->difference != NULL) {
    guint n_boxes = self->pair->difference->n_own_boxes[index];
    g_autofree char *count = cs_format_count (n_boxes);

    cs_facts_add (legend,
                  g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s box", "%s boxes", n_boxes), count));
  }
  cs_label_show (index == 0 ? self->first_legend : self->second_legend, legend->str);
  cs_comparison_set_side (self->comparison, index, *description != '\0' ? description : name, side);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsPartPair) pair = cs_part_pair_load_finish (result, NULL);
  CsCompareWindow *self = user_data;
  gboolean is_one_part;

  /* The window may be gone, or waiting for a later load. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  gtk_spinner_stop (self->spinner);
  if (pair == NULL) {
    cs_label_show (self->problem_label, _ ("Comparing was stopped."));
    return;
  }
  g_clear_pointer (&self->pair, cs_part_pair_free);
  self->pair = g_steal_pointer (&pair);
  is_one_part = g_ascii_strcasecmp (cs_source_picker_get_source (self->first_picker).part,
                                    cs_source_picker_get_source (self->second_picker).part) == 0;
  for (guint i = 0; i < 2; i++)
    show_side (self, i, is_one_part);
  cs_label_show (self->problem_label, self->pair->problems[self->pair->problems[0] == NULL]);
  show_difference (self);
}

static void
load (CsCompareWindow *self)
{
  if (self->loading == NULL)
    return;
  g_cancellable_cancel (self->loading);
  g_object_unref (self->loading);
  self->loading = g_cancellable_new ();
  gtk_spinner_start (self->spinner);
  cs_part_pair_load_async (self->jobs, self->index,
                           (CsPairSource[]){ cs_source_picker_get_source (self->first_picker),
                                             cs_source_picker_get_source (self->second_picker) },
                           self->loading, on_loaded, self);
}

static void
change_mode (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsCompareWindow *self = user_data;

  if (!cs_view_mode_parse (g_variant_get_string (state, NULL), &self->mode))
    return;
  g_simple_action_set_state (action, state);
  cs_comparison_set_mode (self->comparison, self->mode);
  show_difference (self);
}

static void
cs_compare_window_dispose (GObject *object)
{
  CsCompareWindow *self = CS_COMPARE_WINDOW (object);

  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_COMPARE_WINDOW);
  g_clear_object (&self->jobs);
  g_clear_pointer (&self->index, cs_library_index_unref);
  g_clear_pointer (&self->pair, cs_part_pair_free);
  G_OBJECT_CLASS (cs_compare_window_parent_class)->dispose (object);
}

static void
cs_compare_window_class_init (CsCompareWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_compare_window_dispose;
  g_type_ensure (CS_TYPE_COMPARISON);
  g_type_ensure (CS_TYPE_FIT_LEGEND);
  g_type_ensure (CS_TYPE_SOURCE_PICKER);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("compare-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsCompareWindow, together_button);
  gtk_widget_class_bind_template_child (widget_class, CsCompareWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsCompareWindow, first_picker);
  gtk_widget_class_bind_template_child (widget_class, CsCompareWindow, second_picker);
  gtk_widget_class_bind_template_child (widget_class, CsCompareWindow, comparison);
  gtk_widget_class_bind_template_child (widget_class, CsCompareWindow, first_legend);
  gtk_widget_class_bind_template_child (widget_class, CsCompareWindow, second_legend);
  gtk_widget_class_bind_template_child (widget_class, CsCompareWindow, fit_legend);
  gtk_widget_class_bind_template_child (widget_class, CsCompareWindow, problem_label);
  gtk_widget_class_bind_template_callback (widget_class, show_difference);
  gtk_widget_class_bind_template_callback (widget_class, load);
}

static void
cs_compare_window_init (CsCompareWindow *self)
{
  static const GActionEntry entry = {
    .name = "mode", .parameter_type = "s", .state = "'overlay'", .change_state = change_mode
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->mode = CS_VIEW_OVERLAY;
  self->loading = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (actions), &entry, 1, self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "compare", G_ACTION_GROUP (actions));
}

CsCompareWindow *
cs_compare_window_new (GtkWindow *parent, GListStore *jobs, CsLibraryIndex *index, CsScene *open,
                       const char *first, const char *second)
{
  CsCompareWindow *self = g_object_new (CS_TYPE_COMPARE_WINDOW, NULL);

  cs_dialog_attach (GTK_WINDOW (self), parent);
  self->jobs = g_object_ref (jobs);
  self->index = cs_library_index_ref (index);
  cs_source_picker_set_libraries (self->first_picker, index, open);
  cs_source_picker_set_libraries (self->second_picker, index, open);
  cs_source_picker_set_part (self->first_picker, first, FALSE);
  cs_source_picker_set_part (self->second_picker, second != NULL ? second : first, second == NULL);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->together_button));
  load (self);
  return self;
}
