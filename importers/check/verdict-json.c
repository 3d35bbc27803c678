#include "importers/check/verdict-json.h"

#include "collision/statics/statics.h"
#include "collision/verify/describe.h"

static void
write_actors (CsJson *json, const char *key, const GArray *actors)
{
  cs_json_begin_array (json, key);
  for (guint i = 0; i < actors->len; i++)
    cs_json_count (json, NULL, g_array_index (actors, guint, i));
  cs_json_end_array (json);
}

static void
write_move (CsJson *json, const char *key, CsVec3 move)
{
  if (cs_vec3_length (move) > 0)
    cs_json_vector (json, key, move);
  else
    cs_json_null (json, key);
}

static const char *
name_repair (CsRepair repair)
{
  return repair == CS_REPAIR_SEAT          ? "seat"
         : repair == CS_REPAIR_PART        ? "move"
         : repair == CS_REPAIR_REMOVE_COPY ? "remove"
                                           : NULL;
}

static void
write_finding (CsJson *json, const CsReview *review, guint index)
{
  const CsFinding *finding = cs_verdict_get_finding (review->verdict, index);
  CsFindingPlace place = cs_finding_get_place (finding, review->scene);

  cs_json_begin_object (json, NULL);
  cs_json_string (json, "code", cs_code_name (finding->code));
  cs_json_string (json, "severity", cs_severity_name (cs_code_severity (finding->code)));
  write_actors (json, "actors", finding->actors);
  write_actors (json, "at_fault", finding->movers);
  write_actors (json, "neighbors", finding->neighbours);
  cs_json_string (json, "message", review->diagnostics.items[index]->message);
  cs_json_number (json, "clearance",
                  cs_finding_has_parting (finding) ? cs_vec3_length (finding->parting) : NAN);
  write_move (json, "move", finding->parting);
  write_move (json, "seat", finding->repair == CS_REPAIR_SEAT ? finding->seating : cs_vec3_splat (0));
  cs_json_string (json, "repair", name_repair (finding->repair));
  cs_json_number (json, "thickness", finding->thickness);
  cs_json_number (json, "utilisation", finding->utilisation > 0 ? finding->utilisation : NAN);
  cs_json_number (json, "grams", finding->grams > 0 ? finding->grams : NAN);
  write_move (json, "miss", finding->miss);
  cs_json_count (json, "places", finding->n_places);
  cs_json_string (json, "file", place.file);
  cs_json_count (json, "line", place.line);
  cs_json_bool (json, "accepted", review->notes[index] != NULL);
  cs_json_string (json, "note", review->notes[index]);
  cs_json_end_object (json);
}

static void
write_joints (CsJson *json, const GArray *joints)
{
  cs_json_begin_array (json, "joints");
  for (guint i = 0; i < joints->len; i++) {
    const CsJoint *joint = &g_array_index (joints, CsJoint, i);

    cs_json_begin_object (json, NULL);
    cs_json_count (json, "a", joint->actors[0]);
    cs_json_count (json, "b", joint->actors[1]);
    cs_json_string (json, "kind", cs_joint_kind_name (joint));
    cs_json_end_object (json);
  }
  cs_json_end_array (json);
}

void
cs_json_review (CsJson *json, const CsReview *review, double seconds)
{
  const CsVerdict *verdict = review->verdict;
  guint n_findings = verdict->findings->len;

  cs_json_string (json, "file", review->scene->file);
  cs_json_string (json, "verdict", cs_review_get_verdict_name (review));
  cs_json_count (json, "actors", review->scene->actors.len);
  cs_json_count (json, "parts", verdict->n_parts);
  cs_json_count (json, "unchecked", verdict->n_unchecked);
  cs_json_count (json, "without_connectors", verdict->n_without_connectors);
  cs_json_number (json, "seconds", (float) seconds);
  cs_json_number (json, "grams", verdict->statics->total.grams);
  cs_json_number (json, "utilisation", verdict->statics->utilisation);
  cs_json_bool (json, "utilisation_is_bound", verdict->statics->is_bound);
  write_joints (json, verdict->joints);
  cs_json_begin_array (json, "assemblies");
  for (guint i = 0; i < verdict->assemblies->len; i++)
    write_actors (json, NULL, g_ptr_array_index (verdict->assemblies, i));
  cs_json_end_array (json);
  cs_json_begin_array (json, "pieces");
  for (guint i = 0; i < verdict->assemblies->len; i++) {
    cs_json_begin_object (json, NULL);
    cs_json_string (json, "support", cs_support_name (verdict->supports[i]));
    cs_json_number (json, "grams", verdict->statics->pieces[i].grams);
    cs_json_vector (json, "centre", verdict->statics->pieces[i].centre);
    cs_json_end_object (json);
  }
  cs_json_end_array (json);
  cs_json_begin_array (json, "findings");
  for (guint i = 0; i < n_findings; i++)
    write_finding (json, review, i);
  cs_json_end_array (json);
  cs_json_diagnostics (
    json, &(CsDiagnostics){ review->diagnostics.len > 0 ? &review->diagnostics.items[n_findings] : NULL,
                            review->diagnostics.len - n_findings });
}
