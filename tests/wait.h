/* Running the main loop until something has happened. */
#pragma once

#include <glib.h>

/* Only a test that has failed anyway waits this long. */
#define WAIT_SECONDS 60

#define wait_until(condition)                                                      \
  G_STMT_START                                                                     \
  {                                                                                \
    gint64 deadline = g_get_monotonic_time () + WAIT_SECONDS * G_TIME_SPAN_SECOND; \
    while (!(condition)) {                                                         \
      if (g_get_monotonic_time () > deadline)                                      \
        g_error ("%s: gave up waiting for %s", G_STRLOC, #condition);              \
      if (!g_main_context_iteration (NULL, FALSE))                                 \
        g_usleep (1000);                                                           \
    }                                                                              \
  }                                                                                \
  G_STMT_END
