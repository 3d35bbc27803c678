/* check-model MODEL [LIBRARY...]: says whether a model can be built, and exits with 0 if it can.
 *
 *   cc check-model.c $(pkg-config --cflags --libs colliderscope) -o check-model */
#include <colliderscope.h>
#include <stdio.h>

static int
print_verdict (const ColliderscopeVerdict *verdict)
{
  size_t count;
  const ColliderscopeFinding *findings = colliderscope_verdict_get_findings (verdict, &count);

  for (size_t i = 0; i < count; i++) {
    if (findings[i].severity != COLLIDERSCOPE_SEVERITY_INFO)
      printf ("line %u: %s [%s]\n", findings[i].line, findings[i].message, findings[i].code);
  }
  printf ("%s. It weighs %.0f g.\n", colliderscope_verdict_get_headline (verdict),
          colliderscope_verdict_get_grams (verdict));
  return colliderscope_verdict_get_outcome (verdict) == COLLIDERSCOPE_BUILDABLE ? 0 : 1;
}

int
main (int argc, char **argv)
{
  ColliderscopeError *error = NULL;
  ColliderscopeParts *parts = NULL;
  ColliderscopeBuild *build = NULL;
  ColliderscopeVerdict *verdict = NULL;
  int status = 2;

  if (argc < 2) {
    fputs ("Usage: check-model MODEL [LIBRARY...]\n", stderr);
    return status;
  }
  parts = colliderscope_parts_open ((const char *const *) argv + 2, &error);
  if (parts != NULL)
    build = colliderscope_build_load (parts, argv[1], NULL, NULL, NULL, &error);
  if (build != NULL)
    verdict = colliderscope_build_verify (build, NULL, 0, NULL, &error);
  if (verdict != NULL)
    status = print_verdict (verdict);
  else
    fprintf (stderr, "%s\n", error->message);

  colliderscope_free (error);
  colliderscope_free (verdict);
  colliderscope_free (build);
  colliderscope_free (parts);
  return status;
}
