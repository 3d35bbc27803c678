#include "src/widgets/controllers/messenger.h"

#include "src/widgets/common/util.h"

#define MESSAGE_SECONDS 6

struct _CsMessenger {
  GObject parent_instance;

  AdwToastOverlay *overlay;
  AdwToast *toast; /* The one that is shown; may be NULL */
  CsMessageKind kind;
};

G_DEFINE_FINAL_TYPE (CsMessenger, cs_messenger, G_TYPE_OBJECT)

void
cs_messenger_hide (CsMessenger *self)
{
  g_autoptr (AdwToast) toast = g_steal_pointer (&self->toast);

  if (toast != NULL)
    adw_toast_dismiss (toast);
}

void
cs_messenger_hide_failure (CsMessenger *self)
{
  if (self->kind == CS_MESSAGE_LOAD_FAILED)
    cs_messenger_hide (self);
}

void
cs_messenger_hide_offer (CsMessenger *self)
{
  if (self->kind == CS_MESSAGE_ERROR && self->toast != NULL &&
      adw_toast_get_button_label (self->toast) != NULL)
    cs_messenger_hide (self);
}

static void
on_toast_dismissed (CsMessenger *self, AdwToast *toast)
{
  if (toast == self->toast)
    g_clear_object (&self->toast);
}

/* A toast's own title is markup on one line, and a message is plain text that may need several. */
void
cs_messenger_show (CsMessenger *self, CsMessageKind kind, const char *text)
{
  GtkLabel *label =
    g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 70,
                  "lines", 8, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0, NULL);

  cs_messenger_hide (self);
  self->kind = kind;
  cs_label_show (label, text);
  self->toast = g_object_new (ADW_TYPE_TOAST, "custom-title", label, "timeout",
                              kind == CS_MESSAGE_DONE ? MESSAGE_SECONDS : 0, NULL);
  g_signal_connect_object (self->toast, "dismissed", G_CALLBACK (on_toast_dismissed), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->overlay, g_object_ref (self->toast));
}

void
cs_messenger_show_failure (CsMessenger *self, const GError *error)
{
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    cs_messenger_show (self, CS_MESSAGE_LOAD_FAILED, error->message);
}

void
cs_messenger_add_button (CsMessenger *self, const char *label, const char *action)
{
  if (self->toast != NULL)
    g_object_set (self->toast, "button-label", label, "action-name", action, NULL);
}

static void
cs_messenger_dispose (GObject *object)
{
  CsMessenger *self = CS_MESSENGER (object);

  g_clear_object (&self->toast);
  g_clear_object (&self->overlay);
  G_OBJECT_CLASS (cs_messenger_parent_class)->dispose (object);
}

static void
cs_messenger_class_init (CsMessengerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cs_messenger_dispose;
}

static void
cs_messenger_init (CsMessenger *self)
{
}

CsMessenger *
cs_messenger_new (AdwToastOverlay *overlay)
{
  CsMessenger *self = g_object_new (CS_TYPE_MESSENGER, NULL);

  self->overlay = g_object_ref (overlay);
  return self;
}
