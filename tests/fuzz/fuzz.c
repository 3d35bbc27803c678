/* libFuzzer's entry points. tests/fuzz/run sets the environment that they need. */
#include "tests/fuzz/harness.h"

#include <stdint.h>

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static Harness *harness;

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  const char *name = g_getenv ("FUZZ_TARGET"), *folder = g_getenv ("FUZZ_FOLDER");
  const FuzzTarget *target = fuzz_targets;

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  while (target->name != NULL && g_strcmp0 (target->name, name) != 0)
    target++;
  if (target->name == NULL || folder == NULL)
    g_error ("FUZZ_TARGET must name a target, and FUZZ_FOLDER a folder to write in");
  harness = harness_new (target, folder);
  return 0;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  harness_run (harness, data, size);
  return 0;
}
