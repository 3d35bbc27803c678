/* A window's messages. It shows one toast at a time. */
#pragma once

#include <adwaita.h>

typedef enum {
  CS_MESSAGE_DONE,        /* Goes away by itself */
  CS_MESSAGE_ERROR,       /* Stays until it is dismissed */
  CS_MESSAGE_LOAD_FAILED, /* An error that also goes once something else has loaded */
} CsMessageKind;

#define CS_TYPE_MESSENGER (cs_messenger_get_type ())
G_DECLARE_FINAL_TYPE (CsMessenger, cs_messenger, CS, MESSENGER, GObject)

CsMessenger *cs_messenger_new (AdwToastOverlay *overlay);

/* Shows the plain @text in place of any other message. */
void cs_messenger_show (CsMessenger *self, CsMessageKind kind, const char *text);

/* Shows @error as a failure to load, unless that is NULL or a cancellation. */
void cs_messenger_show_failure (CsMessenger *self, const GError *error);

/* Gives the message that is shown a button for @action. */
void cs_messenger_add_button (CsMessenger *self, const char *label, const char *action);

void cs_messenger_hide (CsMessenger *self);
void cs_messenger_hide_failure (CsMessenger *self);

/* Hides a lasting message that has a button. Over another document, its Undo would be taken for that one's.
 */
void cs_messenger_hide_offer (CsMessenger *self);
