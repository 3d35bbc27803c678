/* Taking boxes, connectors and the keys of joints from other parts. */
#include "importers/catalog/lookalikes.h"
#include "importers/conn/conn.h"
#include "importers/formats.h"
#include "src/commands/borrow-commands.h"
#include "src/commands/connector-commands.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

/* What is wanted from another part, and for which. */
typedef struct {
  CsLibraryIndex *index;
  CsMesh *mesh;         /* The borrower's */
  char *name;           /* The lender's; or, while those are sought, the borrower's */
  CsConnectorKind kind; /* Of the joint whose key is wanted, or CS_N_CONNECTOR_KINDS for all that it has */
  gboolean replaces;
  CsScene *lender;
  GError *error;
} Loan;

static Loan *
loan_new (CsWindow *self, CsConnectorKind kind, gboolean replaces)
{
  return g_memdup2 (
    &(Loan){ .index = cs_library_index_ref (cs_loader_get_index (cs_document_get_loader (self->document))),
             .mesh = cs_mesh_ref (cs_window_get_generable (self)->mesh),
             .kind = kind,
             .replaces = replaces },
    sizeof (Loan));
}

static void
free_loan (gpointer data)
{
  g_autofree Loan *loan = data;

  cs_library_index_unref (loan->index);
  cs_mesh_unref (loan->mesh);
  g_free (loan->name);
  g_clear_pointer (&loan->lender, cs_scene_unref);
  g_clear_error (&loan->error);
}

static void
run_loan (gpointer data, CsWork work)
{
  Loan *loan = data;

  loan->lender = cs_import_part ((CsImport){ .index = loan->index,
                                             .detail = CS_DETAIL_FULL,
                                             .work = work,
                                             .fill = TRUE,
                                             .fill_part = TRUE,
                                             .fill_connectors = TRUE },
                                 loan->name, &loan->error);
}

/* Returns NULL, or else why there is no key to take. */
static char *
take_key (CsWindow *self, const Loan *loan, const CsActor *lender)
{
  CsConnectors all = cs_connector_set_get_all (lender->connectors);
  const CsConnector *joint = NULL;

  for (const CsConnector *next = all.items; next < all.items + all.len; next++) {
    if (next->kind != loan->kind || !cs_conn_can_hold (next))
      continue;
    if (joint != NULL && joint->key != next->key)
      return g_strdup_printf (
        _ ("%s has such joints with the keys %d and %d. Name a part that has only the one that you mean."),
        lender->name, joint->key, next->key);
    joint = next;
  }
  if (joint == NULL)
    return g_strdup_printf (_ ("No joint of this kind is known for %s. Its key is in the part's .conn, so "
                               "add Studio's folder as a library."),
                            lender->name);
  if (!loan->replaces)
    cs_edit_add_connector (self->document, loan->kind, joint->key ^ 1);
  else if (cs_edit_get_connector (self->document) != NULL)
    cs_edit_set_connector_kind (self->document, loan->kind, joint->key ^ 1);
  return NULL;
}

static void
finish_loan (gpointer window, CsJob *job, gpointer data)
{
  CsWindow *self = window;
  const Loan *loan = data;
  const CsActor *part = !self->closed && !cs_job_is_cancelled (job) ? cs_window_get_generable (self) : NULL;
  const CsActor *lender = loan->lender != NULL && cs_scene_can_show_fit (loan->lender)
                            ? cs_scene_get_actor (loan->lender, 0)
                            : NULL;
  g_autofree char *problem = NULL;

  if (part == NULL || cs_mesh_hash_shape (part->mesh) != cs_mesh_hash_shape (loan->mesh))
    return;
  if (lender == NULL) {
    problem = g_strdup (loan->error != NULL ? loan->error->message : _ ("It has no faces"));
  } else if (loan->kind != CS_N_CONNECTOR_KINDS) {
    problem = take_key (self, loan, lender);
  } else {
    problem = cs_bounds_are_alike (part->mesh->bounds, lender->mesh->bounds)
                ? cs_conn_describe_loss (NULL, lender->connectors)
                : g_strdup_printf (_ ("%s is of another size, so check where its boxes and connectors lie."),
                                   lender->name);
    cs_edit_borrow (self->document, lender);
  }
  if (problem != NULL)
    cs_messenger_show (self->messenger, CS_MESSAGE_ERROR, problem);
}

static void
on_named (GtkWindow *window, CsAnswer answer, gpointer form)
{
  static const CsJobFuncs funcs = { run_loan, finish_loan, free_loan };
  Loan *loan = answer == CS_ANSWER_YES ? g_object_steal_data (form, "loan") : NULL;

  if (loan == NULL)
    return;
  loan->name =
    g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (gtk_widget_get_first_child (form)))));
  cs_job_start (CS_WINDOW (window)->jobs, _ ("Borrow"), &funcs, window, loan);
}

/* Returns the form, whose first child is the entry. It takes over @loan. */
static GtkWidget *
ask_for_part (CsWindow *self, CsQuestion question, Loan *loan)
{
  GtkWidget *form = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("The part's number"),
                                   "activates-default", TRUE, NULL);

  cs_widget_set_label (entry, _ ("The part's number"));
  gtk_box_append (GTK_BOX (form), entry);
  g_object_set_data_full (G_OBJECT (form), "loan", loan, free_loan);
  cs_ask_with_widget (GTK_WINDOW (self), question, form, on_named);
  gtk_widget_grab_focus (entry);
  return form;
}

void
cs_window_ask_for_key (CsWindow *self, CsConnectorKind kind, gboolean replaces)
{
  if (cs_window_get_generable (self) != NULL)
    ask_for_part (
      self,
      (CsQuestion){
        _ ("Which part should it fit?"),
        _ ("In Studio, such a joint fits only its own counterpart. It takes its key from that part."),
        _ ("_Choose"), NULL, CS_ANSWER_CANCEL },
      loan_new (self, kind, replaces));
}

static gpointer
seek_lookalikes (gpointer data, CsProgress *progress, GError **error)
{
  const Loan *loan = data;

  return cs_list_lookalikes (loan->index, &(CsActor){ .name = loan->name, .mesh = loan->mesh }, progress);
}

static void
on_lookalike_clicked (GtkButton *button, GtkEditable *entry)
{
  gtk_editable_set_text (entry, gtk_button_get_label (button));
}

static void
on_lookalikes_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) form = user_data;
  g_auto (GStrv) names = g_task_propagate_pointer (G_TASK (result), NULL);
  GtkWidget *entry = gtk_widget_get_first_child (form);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (entry)),
                      names != NULL && *names != NULL ? _ ("These have the same shape:")
                                                      : _ ("No part of the same shape was found."));
  for (char **name = names; name != NULL && *name != NULL; name++) {
    GtkWidget *button = gtk_button_new_with_label (*name);

    g_signal_connect_object (button, "clicked", G_CALLBACK (on_lookalike_clicked), entry, G_CONNECT_DEFAULT);
    gtk_flow_box_append (g_object_get_data (G_OBJECT (form), "lookalikes"), button);
    gtk_widget_set_focusable (gtk_widget_get_parent (button), FALSE);
    if (*gtk_editable_get_text (GTK_EDITABLE (entry)) == '\0')
      gtk_editable_set_text (GTK_EDITABLE (entry), *name);
  }
}

/* Lookalikes are found seconds after the question is shown. If it grew then, one of them would take the place
 * of the button that the user is about to click. */
static void
make_room_for_lookalikes (GtkWidget *form)
{
  GtkWidget *list = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous",
                                  TRUE, "valign", GTK_ALIGN_START, NULL);

  gtk_box_append (GTK_BOX (form),
                  cs_label_new (_ ("Looking for parts of the same shape…"), "dim", PANGO_ELLIPSIZE_END));
  gtk_box_append (GTK_BOX (form),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "min-content-height", 100, NULL));
  g_object_set_data (G_OBJECT (form), "lookalikes", list);
}

static void
borrow (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  static const CsJobCall call = { seek_lookalikes, free_loan, (GDestroyNotify) g_strfreev };
  CsWindow *self = user_data;
  Loan *search = loan_new (self, CS_N_CONNECTOR_KINDS, FALSE);
  GtkWidget *form =
    ask_for_part (self,
                  (CsQuestion){ _ ("Use the Collider and Connectors of…"),
                                _ ("They take the place of this part's own. Undo brings those back."),
                                _ ("_Use Them"), NULL, CS_ANSWER_CANCEL },
                  loan_new (self, CS_N_CONNECTOR_KINDS, FALSE));

  search->name = g_strdup (cs_window_get_generable (self)->name);
  make_room_for_lookalikes (form);
  cs_job_call_async (self->jobs, _ ("Looking for parts of the same shape…"), &call, search,
                     on_lookalikes_found, g_object_ref (form));
}

static void
copy (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_autoptr (CsClipping) clipping = cs_edit_copy (CS_WINDOW (user_data)->document);
  g_autofree char *text = g_strdup_printf (_ ("Copied. Boxes: %u. Connectors: %u."), clipping->boxes->len,
                                           clipping->connectors->len);

  gdk_clipboard_set (gtk_widget_get_clipboard (user_data), CS_TYPE_CLIPPING, clipping);
  cs_messenger_show (CS_WINDOW (user_data)->messenger, CS_MESSAGE_DONE, text);
}

static void
paste (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  GdkContentProvider *content = gdk_clipboard_get_content (gtk_widget_get_clipboard (user_data));
  g_auto (GValue) value = G_VALUE_INIT;

  if (content != NULL &&
      gdk_content_provider_get_value (content, g_value_init (&value, CS_TYPE_CLIPPING), NULL))
    cs_edit_paste (CS_WINDOW (user_data)->document, g_value_get_boxed (&value));
  else
    gtk_widget_error_bell (user_data);
}

void
cs_window_add_borrow_actions (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "borrow", .activate = borrow },
    { .name = "copy", .activate = copy },
    { .name = "paste", .activate = paste },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

void
cs_window_update_borrow_actions (CsWindow *self)
{
  gboolean can_change =
    cs_window_get_generable (self) != NULL && cs_edit_can_change_connectors (self->document) &&
    cs_edit_explain_lock (self->document,
                          cs_selection_get_subject (cs_document_get_selection (self->document))) == NULL;

  cs_action_map_enable (G_ACTION_MAP (self), "borrow", can_change);
  cs_action_map_enable (G_ACTION_MAP (self), "copy", cs_window_get_generable (self) != NULL);
  cs_action_map_enable (G_ACTION_MAP (self), "paste", can_change);
}
