/* Fix All: finds the safe repairs to a model on a worker, lists them, and makes them as one step. */
#include "collision/statics/statics.h"
#include "collision/verify/fix.h"
#include "src/commands/model-commands.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n.h>

#define LIST_HEIGHT 280

/* Counted by reference. */
typedef struct {
  CsReview *review;
  CsScene *model; /* The editor's, when the search began */
  CsFix *fix;     /* NULL until it has ended, and if it was cancelled */
} Search;

static void
clear_search (gpointer data)
{
  Search *search = data;

  cs_review_unref (search->review);
  cs_scene_unref (search->model);
  g_clear_pointer (&search->fix, cs_fix_free);
}

static void
unref_search (gpointer search)
{
  g_atomic_rc_box_release_full (search, clear_search);
}

/* The review's scene also has the unsaved edits to parts, so the lines are carried out on the editor's. */
static void
on_answer (GtkWindow *window, CsAnswer answer, gpointer list)
{
  CsWindow *self = CS_WINDOW (window);
  const Search *search = g_object_get_data (list, "search");
  CsEditor *editor = cs_document_get_editor (self->document);
  g_autoptr (CsScene) fixed = NULL;

  if (answer != CS_ANSWER_YES)
    return;
  if (search->model != cs_editor_get_scene (editor)) {
    cs_messenger_show (self->messenger, CS_MESSAGE_ERROR,
                       _ ("The model has changed meanwhile, so nothing was done."));
    return;
  }
  fixed = cs_fix_apply (search->fix, search->model);
  cs_edit_use_model (self->document, fixed, _ ("Fix All"));
}

static void
setup_row (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                               PANGO_WRAP_WORD_CHAR, "margin-top", 4, "margin-bottom", 4,
                                               "margin-start", 8, "margin-end", 8, NULL));
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static GtkWidget *
list_new (const CsDiagnostics *done)
{
  GtkStringList *rows = gtk_string_list_new (NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *list;

  for (guint i = 0; i < done->len; i++)
    gtk_string_list_take (rows,
                          g_strdup_printf (_ ("Line %u: %s"), done->items[i]->line, done->items[i]->message));
  g_signal_connect (factory, "setup", G_CALLBACK (setup_row), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  list = gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (rows))), factory);
  gtk_list_view_set_show_separators (GTK_LIST_VIEW (list), TRUE);
  cs_widget_set_label (list, _ ("Repairs"));
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "has-frame", TRUE, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "min-content-height",
                       MIN (LIST_HEIGHT, 50 * (int) MIN (done->len, LIST_HEIGHT)), "width-request", 420,
                       NULL);
}

/* The review on screen may be with the weights of What If, which repairs are not judged under. */
static void
run_search (gpointer data, CsWork work)
{
  Search *search = data;
  const CsVerdict *shown = search->review->verdict;
  g_autoptr (CsVerdict) verdict = cs_verify_standing (shown->build->scene, shown->build->cache, shown, work);
  g_autoptr (CsReview) review =
    verdict != NULL ? cs_review_new (verdict, search->review->acceptances, NULL) : NULL;

  search->fix = review != NULL ? cs_fix_new (review, cs_verify_standing, work) : NULL;
}

static void
finish_search (gpointer owner, CsJob *job, gpointer data)
{
  CsWindow *self = owner;
  const Search *search = data;
  guint count = search->fix != NULL ? search->fix->done.len : 0;
  g_autofree char *title = g_strdup_printf (ngettext ("Make %u repair?", "Make %u repairs?", count), count);
  GtkWidget *list;

  cs_action_map_enable (G_ACTION_MAP (self), "fix-all", TRUE);
  if (search->fix == NULL || self->closed)
    return;
  if (count == 0) {
    cs_messenger_show (self->messenger, CS_MESSAGE_ERROR,
                       _ ("No repair was found that causes no other mistake."));
    return;
  }
  list = list_new (&search->fix->done);
  g_object_set_data_full (G_OBJECT (list), "search", g_atomic_rc_box_acquire (data), unref_search);
  cs_ask_with_widget (
    GTK_WINDOW (self),
    (CsQuestion){
      title, _ ("Each was tried in the model, and causes no other mistake. One Undo takes them all back."),
      _ ("_Fix All"), NULL, CS_ANSWER_CANCEL },
    list, on_answer);
}

static void
fix_all (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  static const CsJobFuncs funcs = { run_search, finish_search, unref_search };
  CsWindow *self = user_data;
  CsReview *review = cs_document_get_review (self->document);
  Search *search;

  if (review == NULL)
    return;
  search = g_atomic_rc_box_new0 (Search);
  search->review = cs_review_ref (review);
  search->model = cs_scene_ref (cs_editor_get_scene (cs_document_get_editor (self->document)));
  g_simple_action_set_enabled (action, FALSE);
  cs_job_follow (cs_job_start (self->jobs, _ ("Trying the repairs"), &funcs, self, search),
                 self->cancellable);
}

void
cs_window_add_fix_action (CsWindow *self)
{
  static const GActionEntry entry = { .name = "fix-all", .activate = fix_all };

  g_action_map_add_action_entries (G_ACTION_MAP (self), &entry, 1, self);
}
