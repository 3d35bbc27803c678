#include "importers/io/interrupt.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>

static atomic_int n_writers;
static atomic_int pending_signal;
static _Thread_local int depth; /* How many holds this thread has */

static void
end_if_idle (void)
{
  int number = pending_signal;

  if (number != 0 && n_writers == 0) {
    signal (number, SIG_DFL);
    raise (number);
  }
}

/* A second signal ends the program at once, in case a write hangs. */
static void
on_signal (int number)
{
  signal (number, SIG_DFL);
  pending_signal = number;
  if (n_writers == 0)
    raise (number);
}

void
cs_interrupt_init (void)
{
  static const int numbers[] = {
    SIGINT,
    SIGTERM,
#ifdef SIGHUP
    SIGHUP,
#endif
  };

  /* nohup, and a shell that starts a program in the background, ask for a signal to be ignored. */
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++) {
    if (signal (numbers[i], on_signal) == SIG_IGN)
      signal (numbers[i], SIG_IGN);
  }
}

void
cs_interrupt_hold (void)
{
  if (depth++ > 0)
    return;
  n_writers++;
  if (pending_signal == 0)
    return;

  /* The program is ending, and only waits for writes that had begun. */
  cs_interrupt_release ();
  for (;;)
    g_usleep (G_USEC_PER_SEC);
}

void
cs_interrupt_release (void)
{
  if (--depth > 0)
    return;
  n_writers--;
  end_if_idle ();
}
