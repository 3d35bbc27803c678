#include "collision/verify/review.h"

#include "collision/verify/describe.h"

#include <glib/gi18n-lib.h>

/* What is only run into is not at fault. */
static void
mark_actors (CsReview *review, const CsFinding *finding, CsHealth health)
{
  for (guint i = 0; i < finding->actors->len && health >= CS_HEALTH_WARNING; i++) {
    guint actor = g_array_index (finding->actors, guint, i);

    if (actor == finding->part || finding->neighbours->len == 0 ||
        bsearch (&actor, finding->neighbours->data, finding->neighbours->len, sizeof actor,
                 cs_compare_indices) == NULL)
      review->actor_healths[actor] = MAX (review->actor_healths[actor], health);
  }
}

static void
add_finding (CsReview *review, guint index)
{
  const CsFinding *finding = cs_verdict_get_finding (review->verdict, index);
  CsFindingPlace place = cs_finding_get_place (finding, review->scene);
  const CsAcceptance *accepted = cs_acceptances_find (review->acceptances, finding, review->scene);
  g_autofree char *message = cs_finding_describe (finding, review->scene);
  CsDiagnostic *diagnostic =
    cs_diagnostics_add (&review->diagnostics, accepted != NULL ? CS_CODE_ACCEPTED : finding->code, place.file,
                        place.line, "%s", message);

  diagnostic->actor_name = g_strdup (cs_scene_get_actor (review->scene, finding->part)->name);
  diagnostic->element = cs_element_for_actor (finding->part);
  diagnostic->other_actor = finding->other;
  diagnostic->finding = index;
  if (accepted == NULL) {
    diagnostic->repair = finding->repair;
    diagnostic->detail = cs_finding_describe_repair (finding);
    mark_actors (review, finding, cs_severity_health (diagnostic->severity));
  } else {
    review->notes[index] = accepted->note;
    diagnostic->detail = *review->notes[index] != '\0' ? g_strdup (review->notes[index]) : NULL;
    review->n_accepted++;
  }
}

/* The errors that say that something could not be read. They are no mistakes in the build. */
static guint
count_unread (const CsReview *review)
{
  guint count = 0;

  for (guint i = 0; i < review->diagnostics.len; i++) {
    const CsDiagnostic *diagnostic = review->diagnostics.items[i];

    count += diagnostic->severity == CS_SEVERITY_ERROR && diagnostic->finding == CS_NO_INDEX &&
             diagnostic->code != CS_CODE_NOTHING_CHECKED;
  }
  return count;
}

static CsHealth
judge (const CsReview *review)
{
  const CsVerdict *verdict = review->verdict;
  gboolean has_gaps = verdict->n_parts == 0 || verdict->n_unchecked > 0 || count_unread (review) > 0;
  CsHealth health = has_gaps || verdict->n_without_connectors > 0 || verdict->is_load_unknown
                      ? CS_HEALTH_NONE
                      : CS_HEALTH_SOLID;

  for (guint i = 0; i < verdict->findings->len; i++) {
    const CsDiagnostic *diagnostic = review->diagnostics.items[i];

    if (diagnostic->severity == CS_SEVERITY_WARNING && !has_gaps)
      health = CS_HEALTH_WARNING;
    else if (diagnostic->severity == CS_SEVERITY_ERROR && diagnostic->code != CS_CODE_PART_UNKNOWN &&
             diagnostic->code != CS_CODE_LIMIT_EXCEEDED)
      return CS_HEALTH_ERROR;
  }
  return health;
}

/* Studio has a few parts at other origins than LDraw has, which then seem to be misplaced. */
static gboolean
may_be_other_library (const CsReview *review)
{
  for (guint i = 0; review->scene->lacks_studio_parts && i < review->verdict->findings->len; i++) {
    CsCode code = review->diagnostics.items[i]->code;

    if (code >= CS_CODE_PARTS_INTERSECT && code <= CS_CODE_NOT_ATTACHED)
      return TRUE;
  }
  return FALSE;
}

static const char *
describe_other_library (void)
{
  return _ (
    "Studio wrote this model, but its parts come from another library. Studio has some parts at another "
    "origin, so a finding may be false. Check the .io file, or use Studio’s library.");
}

CsReview *
cs_review_new (CsVerdict *verdict, CsAcceptances *acceptances, const CsDiagnostics *problems)
{
  CsReview *review = g_atomic_rc_box_new0 (CsReview);

  review->verdict = cs_verdict_ref (verdict);
  review->scene = verdict->build->scene;
  review->acceptances = cs_acceptances_ref (acceptances);
  review->notes = g_new0 (const char *, verdict->findings->len);
  review->actor_healths = g_new (CsHealth, review->scene->actors.len);
  for (guint i = 0; i < review->scene->actors.len; i++)
    review->actor_healths[i] = CS_HEALTH_SOLID;
  for (guint i = 0; i < verdict->findings->len; i++)
    add_finding (review, i);

  /* A file that was not found is told as its unknown part. */
  for (guint i = 0; i < verdict->problems.len; i++) {
    if (verdict->problems.items[i]->code != CS_CODE_UNRESOLVED_REFERENCE || verdict->n_unchecked == 0)
      cs_diagnostics_append (&review->diagnostics, verdict->problems.items[i]);
  }
  if (problems != NULL)
    cs_diagnostics_extend (&review->diagnostics, problems);
  review->health = judge (review);
  if (may_be_other_library (review))
    cs_diagnostics_add (&review->diagnostics, CS_CODE_OTHER_LIBRARY, review->scene->file, 0, "%s",
                        describe_other_library ());
  return review;
}

CsReview *
cs_review_ref (CsReview *review)
{
  return g_atomic_rc_box_acquire (review);
}

static void
clear_review (gpointer data)
{
  CsReview *review = data;

  cs_diagnostics_clear (&review->diagnostics);
  g_free (review->notes);
  g_free (review->actor_healths);
  cs_acceptances_unref (review->acceptances);
  cs_verdict_unref (review->verdict);
}

void
cs_review_unref (CsReview *review)
{
  g_atomic_rc_box_release_full (review, clear_review);
}

const char *
cs_review_get_verdict_name (const CsReview *review)
{
  static const char *const names[] = {
    [CS_HEALTH_SOLID] = "buildable",
    [CS_HEALTH_NONE] = "incomplete",
    [CS_HEALTH_WARNING] = "doubtful",
    [CS_HEALTH_ERROR] = "impossible",
  };

  return names[review->health];
}

char *
cs_review_dup_headline (const CsReview *review)
{
  static const char *const headlines[] = {
    [CS_HEALTH_SOLID] = N_ ("Can be built"),
    [CS_HEALTH_NONE] = N_ ("Could not be fully checked"),
    [CS_HEALTH_WARNING] = N_ ("Needs a closer look"),
    [CS_HEALTH_ERROR] = N_ ("Cannot be built as it is"),
  };
  const CsVerdict *verdict = review->verdict;

  if (verdict->n_parts == verdict->n_unchecked && review->health != CS_HEALTH_ERROR)
    return g_strdup (_ ("Nothing was checked"));
  if (review->health == CS_HEALTH_SOLID && verdict->n_pieces > 1)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Can be built, in %u separate piece",
                                         "Can be built, in %u separate pieces", verdict->n_pieces),
                            verdict->n_pieces);
  return g_strdup (_ (headlines[review->health]));
}

const char *
cs_review_get_limits (void)
{
  return _ ("Not checked: whether joints other than studs slide, turn or break, the order of the steps, and "
            "whether a part is made in its colour.");
}

char *
cs_review_summarize (const CsReview *review)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("Errors: %u. Warnings: %u."),
                   cs_diagnostics_count (&review->diagnostics, CS_SEVERITY_ERROR),
                   cs_diagnostics_count (&review->diagnostics, CS_SEVERITY_WARNING));
  if (review->n_accepted > 0)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("Accepted: %u."), review->n_accepted);
  g_string_append_printf (g_string_append_c (text, ' '), _ ("Parts: %u. Separate pieces: %u."),
                          review->verdict->n_parts, review->verdict->n_pieces);
  return g_string_free (text, FALSE);
}

char *
cs_review_describe_gaps (const CsReview *review)
{
  const CsVerdict *verdict = review->verdict;
  g_autoptr (GPtrArray) sentences = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  if (verdict->n_parts == 0)
    g_ptr_array_add (sentences, g_strdup (_ ("The model has no parts.")));
  if (verdict->n_unchecked > 0)
    g_ptr_array_add (sentences,
                     g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u part could not be checked.",
                                                   "%u parts could not be checked.", verdict->n_unchecked),
                                      verdict->n_unchecked));
  if (verdict->n_without_connectors > 0)
    g_ptr_array_add (
      sentences,
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "It is not known how %u part attaches.",
                                    "It is not known how %u parts attach.", verdict->n_without_connectors),
                       verdict->n_without_connectors));
  if (count_unread (review) > 0)
    g_ptr_array_add (sentences, g_strdup (_ ("Some lines or files could not be read.")));
  if (cs_diagnostics_find (&review->diagnostics, CS_CODE_OTHER_LIBRARY) != NULL)
    g_ptr_array_add (sentences, g_strdup (describe_other_library ()));
  return sentences->len > 0 ? g_strjoinv (" ", (char **) sentences->pdata) : NULL;
}
