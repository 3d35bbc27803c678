/* Whether a model can be built: its joints, the assemblies that they form, and what is wrong with it. */
#pragma once

#include "collision/verify/finding.h"
#include "collision/verify/support.h"

typedef struct {
  guint actors[2]; /* The lower first */
  CsConnectorKind kind;
  gboolean is_interlock; /* No connectors are known to join them, but their shapes do. It has no @kind */
} CsJoint;

/* The layer of the statics defines it. */
typedef struct CsStatics CsStatics;

/* Counted by reference and never changed, so any thread may read it. */
typedef struct {
  CsModelBuild *build;
  GArray *joints; /* CsJoint, ordered by their actors */

  /* Each an ascending array of guint, the largest first. Every actor is in one, if only by itself. */
  GPtrArray *assemblies;
  guint *assembly_indices; /* For each actor */
  CsSupport *supports;     /* For each assembly */
  guint n_pieces;          /* The assemblies, but for stickers, primitives and unknown parts by themselves */

  CsGround ground;
  CsStatics *statics; /* NULL unless it is from cs_verify_loaded() */
  GDestroyNotify free_statics;
  gboolean is_load_unknown; /* It has statics, but those could not be worked out */

  GPtrArray *findings;  /* CsFinding, by code, and the worst of each first */
  GHashTable *seatings; /* The results of its CsReseater */

  CsDiagnostics problems; /* With reading the model, its parts and their connectors */

  /* A flexible part counts as one. */
  guint n_parts;
  guint n_unchecked;          /* Their shapes are not known */
  guint n_without_connectors; /* Their shapes are known, but not how they attach, and nothing grasps them */
} CsVerdict;

/* Verifies @scene, whose parts must have their faces, and their connectors as far as those are known.
 * @earlier is the verdict before an edit, or NULL. The result depends on the rules of @cache, and not on what
 * that holds, on @earlier or on the threads. Returns NULL if cancelled. */
CsVerdict *cs_verify (CsScene *scene, CsBuildCache *cache, const CsVerdict *earlier, CsWork work);

/* cs_verify(), or a function that adds to its findings. */
typedef CsVerdict *(*CsVerifyFunc) (CsScene *scene, CsBuildCache *cache, const CsVerdict *earlier,
                                    CsWork work);

CsVerdict *cs_verdict_ref (CsVerdict *verdict);
void cs_verdict_unref (CsVerdict *verdict);

/* Before it is shared: puts the findings from @first on, which have been appended, in their places. */
void cs_verdict_take_in_findings (CsVerdict *verdict, guint first);

static inline const CsFinding *
cs_verdict_get_finding (const CsVerdict *verdict, guint index)
{
  return g_ptr_array_index (verdict->findings, index);
}

/* The name of its kind as in JSON, such as "stud". */
const char *cs_joint_kind_name (const CsJoint *joint);

/* How many assemblies have more than one part. */
guint cs_verdict_count_assemblies (const CsVerdict *verdict);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsVerdict, cs_verdict_unref)
