#include "src/widgets/dialogs/generator.h"

#include "importers/parts/attachments.h"
#include "src/document/save.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/common/question.h"
#include "src/widgets/common/util.h"
#include "src/widgets/dialogs/comparison.h"
#include "src/widgets/viewport/fit-legend.h"

#include <glib/gi18n-lib.h>

#define POLL_MS 100

typedef enum {
  TICK_IF_BETTER,
  TICK_YES,
  TICK_NO,
} Tick;

struct _CsGenerator {
  AdwWindow parent_instance;

  GtkWidget *list_view;
  GtkWidget *save_button;
  GtkWidget *use_button;
  GtkSpinButton *inset;
  GtkDropDown *detail;
  GtkCheckButton *has_budget;
  GtkSpinButton *budget;
  GtkToggleButton *collider_button;
  GtkToggleButton *fit_button;
  GtkWidget *fit_bar;
  GtkWidget *view_tools;
  GtkWidget *sidebar;
  GtkSingleSelection *selection;
  CsComparison *comparison;

  GtkWidget *busy;
  GtkProgressBar *progress_bar;
  GtkLabel *trial_label;
  GtkLabel *problem_label;
  GtkLabel *folder_label;
  GtkWidget *doubt_expander;
  GtkLabel *doubt_label;

  GListStore *jobs;
  CsLibraryIndex *index;
  CsGeneration *generation; /* NULL once it has closed */
  Tick *ticks;              /* For each proposal */
  gboolean is_binding;      /* A row is being filled, so its tick is not the user's */
  char *folder; /* NULL until it is known, and for a part that is in no library until one is chosen */
  guint poll_source;
};

G_DEFINE_FINAL_TYPE (CsGenerator, cs_generator, ADW_TYPE_WINDOW)

static guint saved_signal;
static guint used_signal;

static const CsProposal *
get_proposal (const CsGenerator *self, guint position)
{
  const GArray *proposals = cs_generation_get_proposals (self->generation);

  return position < proposals->len ? &g_array_index (proposals, CsProposal, position) : NULL;
}

static gboolean
is_accepted (const CsGenerator *self, guint position)
{
  const CsProposal *proposal = get_proposal (self, position);

  /* A single part has no tick. Its Save button stands back instead. */
  return proposal->generated != NULL &&
         (self->ticks[position] == TICK_IF_BETTER
            ? get_proposal (self, 1) == NULL || !cs_proposal_is_worse (proposal)
            : self->ticks[position] == TICK_YES);
}

static void
update_save_button (CsGenerator *self)
{
  g_autofree char *label = NULL;
  guint count = 0;

  for (guint i = 0; get_proposal (self, i) != NULL; i++)
    count += is_accepted (self, i) != FALSE;
  label = g_strdup_printf (_ ("_Save %u"), count);
  gtk_button_set_label (GTK_BUTTON (self->save_button), get_proposal (self, 1) != NULL ? label : _ ("_Save"));
  gtk_widget_set_sensitive (self->save_button, count > 0 && cs_generation_get_job (self->generation) == NULL);
  cs_widget_set_css_class (self->save_button, "suggested-action",
                           get_proposal (self, 1) != NULL || !cs_proposal_is_worse (get_proposal (self, 0)));
  gtk_widget_set_sensitive (self->use_button, gtk_widget_get_sensitive (self->save_button));
}

static void
show_trial (CsGenerator *self, const CsProposal *proposal)
{
  g_autofree char *trial = proposal->generated != NULL && proposal->generated->kind == CS_ATTACHMENT_COLLIDER
                             ? cs_collider_trial_describe (&proposal->trial)
                             : NULL;
  g_autofree char *text = trial != NULL && cs_proposal_is_worse (proposal)
                            ? g_strjoin (" ", _ ("The existing collider does better."), trial, NULL)
                            : g_strdup (trial);

  cs_label_show (self->trial_label, text);
  cs_widget_set_css_class (GTK_WIDGET (self->trial_label), "warning", cs_proposal_is_worse (proposal));
}

static void
show_selected (CsGenerator *self)
{
  guint position = gtk_single_selection_get_selected (self->selection);
  const CsProposal *proposal = self->generation != NULL ? get_proposal (self, position) : NULL;

  if (proposal == NULL || cs_generation_get_job (self->generation) != NULL)
    return;

  cs_label_show (self->problem_label, proposal->generated == NULL && proposal->problem == NULL
                                        ? _ ("Generating was stopped before this part.")
                                        : proposal->problem);
  show_trial (self, proposal);
  cs_generation_show (self->generation, position);
}

static void
show_previews (CsGenerator *self)
{
  cs_comparison_set_side (self->comparison, CS_SIDE_EXISTING, _ ("Existing"),
                          cs_generation_get_preview (self->generation, CS_SIDE_EXISTING));
  cs_comparison_set_side (self->comparison, CS_SIDE_GENERATED, _ ("Generated"),
                          cs_generation_get_preview (self->generation, CS_SIDE_GENERATED));
}

static void
set_folder (CsGenerator *self, const char *path)
{
  g_autofree char *shown = cs_format_path (path);

  g_free (self->folder);
  self->folder = g_strdup (path);
  gtk_label_set_text (self->folder_label, shown);
}

static void
suggest_folder (CsGenerator *self)
{
  const char *loose = cs_generation_get_loose_path (self->generation);
  g_autofree char *folder = loose != NULL ? g_path_get_dirname (loose) : NULL;

  set_folder (self, folder != NULL ? folder : cs_generation_get_suggestion (self->generation));
  gtk_widget_set_visible (self->doubt_expander, loose == NULL);
  if (loose != NULL)
    g_clear_pointer (&self->folder, g_free);
}

static gboolean
on_poll (gpointer user_data)
{
  CsGenerator *self = user_data;
  double fraction = cs_job_get_fraction (cs_generation_get_job (self->generation));

  if (fraction >= 0)
    gtk_progress_bar_set_fraction (self->progress_bar, fraction);
  else
    gtk_progress_bar_pulse (self->progress_bar);
  return G_SOURCE_CONTINUE;
}

static void
on_generation_changed (CsGenerator *self)
{
  gboolean is_busy = cs_generation_get_job (self->generation) != NULL;
  guint selected = gtk_single_selection_get_selected (self->selection);
  g_autoptr (GtkStringList) rows = NULL;

  g_clear_handle_id (&self->poll_source, g_source_remove);
  gtk_widget_set_visible (self->busy, is_busy);
  update_save_button (self);
  if (is_busy) {
    self->poll_source = g_timeout_add (POLL_MS, on_poll, self);
    return;
  }
  if (self->folder == NULL)
    suggest_folder (self);

  rows = gtk_string_list_new (NULL);
  for (guint i = 0; get_proposal (self, i) != NULL; i++)
    gtk_string_list_append (rows, get_proposal (self, i)->name);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (rows));
  gtk_single_selection_set_selected (self->selection, selected != GTK_INVALID_LIST_POSITION ? selected : 0);
  show_selected (self);
}

static void
regenerate (CsGenerator *self)
{
  gboolean has_budget;

  if (self->generation == NULL)
    return;
  has_budget = gtk_check_button_get_active (self->has_budget);

  cs_generation_run (
    self->generation,
    (CsFitSettings){ (float) gtk_spin_button_get_value (self->inset),
                     gtk_drop_down_get_selected (self->detail),
                     has_budget ? (guint) gtk_spin_button_get_value_as_int (self->budget) : 0 });
}

static void
on_mode_toggled (CsGenerator *self, GtkToggleButton *button)
{
  if (self->generation == NULL || !gtk_toggle_button_get_active (button))
    return;
  cs_comparison_set_mode (self->comparison, button == self->fit_button        ? CS_VIEW_FIT
                                            : button == self->collider_button ? CS_VIEW_COLLIDER
                                                                              : CS_VIEW_OVERLAY);
}

static void
on_stop_clicked (CsGenerator *self)
{
  cs_generation_stop (self->generation);
}

static void
on_row_toggled (GtkListItem *item, GtkCheckButton *check)
{
  CsGenerator *self = (CsGenerator *) gtk_widget_get_ancestor (GTK_WIDGET (check), CS_TYPE_GENERATOR);

  if (self == NULL || self->is_binding)
    return;
  self->ticks[gtk_list_item_get_position (item)] = gtk_check_button_get_active (check) ? TICK_YES : TICK_NO;
  update_save_button (self);
}

static void
on_row_setup (CsGenerator *self, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *check = gtk_check_button_new (), *texts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_set_hexpand (texts, TRUE);
  gtk_box_append (GTK_BOX (texts), cs_label_new ("", "title-text", PANGO_ELLIPSIZE_END));
  gtk_box_append (GTK_BOX (texts), cs_label_new ("", "detail", PANGO_ELLIPSIZE_END));
  cs_widget_set_label (check, _ ("Save This One"));
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_row_toggled), item);
  gtk_box_append (GTK_BOX (row), check);
  gtk_box_append (GTK_BOX (row), texts);

  gtk_list_item_set_child (item, row);
}

static void
on_row_bind (CsGenerator *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);
  const CsProposal *proposal = get_proposal (self, position);
  GtkWidget *check = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  GtkWidget *texts = gtk_widget_get_next_sibling (check);
  g_autofree char *change =
    cs_generation_get_kind (self->generation) == CS_ATTACHMENT_COLLIDER
      ? g_strdup_printf (cs_proposal_is_worse (proposal) ? _ ("%s · %u%% → %u%% · does worse")
                                                         : "%s · %u%% → %u%%",
                         proposal->name, cs_share_percent (proposal->scores[CS_SIDE_EXISTING].reach),
                         cs_share_percent (proposal->scores[CS_SIDE_GENERATED].reach))
      : g_strdup_printf ("%s · %u → %u", proposal->name, proposal->counts[CS_SIDE_EXISTING],
                         proposal->counts[CS_SIDE_GENERATED]);

  gtk_widget_set_sensitive (check, proposal->generated != NULL);
  self->is_binding = TRUE;
  gtk_check_button_set_active (GTK_CHECK_BUTTON (check), is_accepted (self, position));
  self->is_binding = FALSE;
  cs_label_show (GTK_LABEL (gtk_widget_get_first_child (texts)), proposal->description);
  cs_label_show (GTK_LABEL (gtk_widget_get_last_child (texts)),
                 proposal->generated != NULL ? change : proposal->name);
  cs_list_name_row (gtk_list_item_get_child (item));
}

static void
tick_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsGenerator *self = CS_GENERATOR (widget);

  for (guint i = 0; get_proposal (self, i) != NULL; i++)
    self->ticks[i] = g_variant_get_boolean (parameter) ? TICK_YES : TICK_NO;
  on_generation_changed (self);
}

static void
on_folder_chosen (GtkWindow *window, const char *path, gpointer data)
{
  if (path != NULL)
    set_folder (CS_GENERATOR (window), path);
}

static void
on_change_clicked (CsGenerator *self)
{
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (cs_choose (GTK_WINDOW (self), _ ("Choose a CustomParts Folder"),
                                                        GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("_Choose"),
                                                        on_folder_chosen, NULL, NULL)));
}

static void on_saved (GObject *source, GAsyncResult *result, gpointer user_data);

static void
on_replace_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  CsSave *save = data;

  save->existing = answer == CS_ANSWER_YES ? CS_OVERWRITE_REPLACE : CS_OVERWRITE_SKIP;
  if (answer != CS_ANSWER_CANCEL)
    cs_save_run_async (save, CS_GENERATOR (window)->jobs, NULL, on_saved, g_object_ref (window));
}

/* After a failure the dialog stays, so that another folder can be tried. */
static void
on_saved (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsGenerator) self = user_data;
  g_autoptr (CsSave) save = cs_save_run_finish (result);

  if (self->generation == NULL)
    return;
  update_save_button (self);
  if (save->in_the_way->len > 0) {
    cs_ask_to_replace (GTK_WINDOW (self), save->in_the_way, save->files->len, on_replace_answer,
                       cs_save_ref (save), (GDestroyNotify) cs_save_unref);
  } else if (save->failure != NULL && save->n_written == 0) {
    cs_label_show (self->problem_label, save->failure);
  } else {
    g_signal_emit (self, saved_signal, 0, save);
    gtk_window_close (GTK_WINDOW (self));
  }
}

static void
on_save_clicked (CsGenerator *self)
{
  g_autoptr (CsSave) save = cs_save_new (self->index);

  for (guint i = 0; get_proposal (self, i) != NULL; i++) {
    g_autoptr (GBytes) contents =
      is_accepted (self, i) ? cs_attachment_write (get_proposal (self, i)->generated) : NULL;
    CsSaveFile *file;

    if (contents == NULL)
      continue;
    cs_save_add (save, get_proposal (self, i)->name, cs_generation_get_kind (self->generation), NULL,
                 contents, NULL);
    file = &g_array_index (save->files, CsSaveFile, save->files->len - 1);
    file->is_generated = TRUE;
    file->shape = get_proposal (self, i)->shape;
  }
  if (self->folder == NULL) {
    CsSaveFile *file = &g_array_index (save->files, CsSaveFile, 0);

    file->path = g_strdup (cs_generation_get_loose_path (self->generation));
    file->placed = TRUE;
  }
  save->custom_parts = g_strdup (self->folder);
  gtk_widget_set_sensitive (self->save_button, FALSE);
  cs_save_run_async (save, self->jobs, NULL, on_saved, g_object_ref (self));
}

static void
on_use_clicked (CsGenerator *self)
{
  g_signal_emit (self, used_signal, 0, get_proposal (self, 0)->generated);
  gtk_window_close (GTK_WINDOW (self));
}

/* A job that keeps the dialog alive must find it closed. */
static void
cs_generator_unrealize (GtkWidget *widget)
{
  CsGenerator *self = CS_GENERATOR (widget);

  g_clear_handle_id (&self->poll_source, g_source_remove);
  if (self->generation != NULL) {
    gtk_single_selection_set_model (self->selection, NULL);
    g_signal_handlers_disconnect_by_data (self->generation, self);
    cs_generation_stop (self->generation);
  }
  g_clear_object (&self->generation);
  GTK_WIDGET_CLASS (cs_generator_parent_class)->unrealize (widget);
}

static void
cs_generator_dispose (GObject *object)
{
  CsGenerator *self = CS_GENERATOR (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_GENERATOR);
  g_clear_object (&self->jobs);
  g_clear_pointer (&self->index, cs_library_index_unref);
  g_clear_pointer (&self->ticks, g_free);
  g_clear_pointer (&self->folder, g_free);
  G_OBJECT_CLASS (cs_generator_parent_class)->dispose (object);
}

static void
cs_generator_class_init (CsGeneratorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_generator_dispose;
  widget_class->unrealize = cs_generator_unrealize;
  saved_signal = g_signal_new ("saved", CS_TYPE_GENERATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_POINTER);

  used_signal = g_signal_new ("used", CS_TYPE_GENERATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                              1, G_TYPE_POINTER);

  gtk_widget_class_install_action (widget_class, "generator.tick-all", "b", tick_all);

  g_type_ensure (CS_TYPE_COMPARISON);
  g_type_ensure (CS_TYPE_FIT_LEGEND);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("generator.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, list_view);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, save_button);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, use_button);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, inset);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, detail);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, has_budget);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, budget);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, collider_button);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, fit_button);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, fit_bar);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, view_tools);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, sidebar);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, selection);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, comparison);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, busy);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, problem_label);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, folder_label);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, doubt_expander);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, doubt_label);
  gtk_widget_class_bind_template_child (widget_class, CsGenerator, trial_label);
  gtk_widget_class_bind_template_callback (widget_class, on_save_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_use_clicked);
  gtk_widget_class_bind_template_callback (widget_class, regenerate);
  gtk_widget_class_bind_template_callback (widget_class, show_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_row_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_mode_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_change_clicked);
}

static void
cs_generator_init (CsGenerator *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_spin_button_use_point (GTK_SPIN_BUTTON (self->inset));
  gtk_drop_down_set_selected (self->detail, CS_FIT_DEFAULTS.detail);
  gtk_label_set_text (self->doubt_label, cs_custom_parts_describe_doubt ());
  cs_list_leave_on_tab (self->list_view);
}

CsGenerator *
cs_generator_new (GtkWindow *parent, GListStore *jobs, CsLibraryIndex *index, CsGeneration *generation)
{
  CsGenerator *self = g_object_new (CS_TYPE_GENERATOR, NULL);
  guint count = cs_generation_get_proposals (generation)->len;
  gboolean is_collider = cs_generation_get_kind (generation) == CS_ATTACHMENT_COLLIDER;
  g_autofree char *number = cs_format_count (count);
  g_autofree char *title = NULL;

  cs_dialog_attach (GTK_WINDOW (self), parent);
  self->jobs = g_object_ref (jobs);
  self->index = cs_library_index_ref (index);
  self->generation = g_object_ref (generation);
  self->ticks = g_new0 (Tick, count);
  if (is_collider)
    title = count == 1 ? g_strdup_printf (_ ("Generate a Collider for %s"), get_proposal (self, 0)->name)
                       : g_strdup_printf (_ ("Generate Colliders for %s Parts"), number);
  else
    title = count == 1 ? g_strdup_printf (_ ("Generate Connectors for %s"), get_proposal (self, 0)->name)
                       : g_strdup_printf (_ ("Generate Connectors for %s Parts"), number);
  gtk_widget_set_visible (self->fit_bar, is_collider);
  gtk_widget_set_visible (self->view_tools, is_collider);
  if (!is_collider)
    cs_comparison_show_connectors (self->comparison);
  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_widget_set_visible (self->sidebar, count > 1);
  g_signal_connect_swapped (generation, "notify::preview", G_CALLBACK (show_previews), self);
  show_previews (self);
  g_signal_connect_swapped (generation, "notify::job", G_CALLBACK (on_generation_changed), self);
  regenerate (self);
  return self;
}

void
cs_generator_offer_use (CsGenerator *self, gboolean only)
{
  gtk_widget_set_visible (self->use_button, TRUE);
  gtk_widget_set_visible (self->save_button, !only);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->folder_label)), !only);
}
