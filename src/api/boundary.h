/* What crosses the library's boundary: results, errors, tasks and numbers. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/math/transform.h"
#include "src/api/colliderscope.h"

/* @size zeroed bytes for colliderscope_free(), counted by reference. @clear is called with them at the end,
 * unless it is NULL. */
gpointer cs_result_new (gsize size, GDestroyNotify clear);

/* Likewise, but it takes over @owner, which has what they point at. */
gpointer cs_result_new_owning (gsize size, gpointer owner, GDestroyNotify free_owner);
gpointer cs_result_ref (gpointer result);
char *cs_result_new_text (const char *text);

/* These two set @error, and return false. */
bool cs_fail (ColliderscopeError **error, ColliderscopeErrorCode code, const char *format, ...)
  G_GNUC_PRINTF (3, 4);
bool cs_fail_with (ColliderscopeError **error, const GError *cause);

/* Fails if the @argument, which a caller has given, is NULL. */
#define CS_REQUIRE(argument, error) ((argument) != NULL || (cs_fail_missing (error, #argument), false))
void cs_fail_missing (ColliderscopeError **error, const char *name);

struct ColliderscopeTask {
  guint n_threads;
  CsProgress progress;
};

/* Here and below, @task may be NULL. */
CsWork cs_task_get_work (ColliderscopeTask *task);

/* Fails if it has been cancelled. */
bool cs_task_goes_on (const ColliderscopeTask *task, ColliderscopeError **error);

/* Sets the origin of @transform, and its axes unless @rotation is NULL. It fails for what no part can have.
 */
bool cs_read_pose (const double position[3], const double rotation[9], CsTransform *transform,
                   ColliderscopeError **error);
ColliderscopePose cs_write_pose (const CsTransform *transform);

/* The shortest decimal that stands for @value, so that 0.707 does not become 0.7070000171. */
double cs_write_number (float value);
void cs_write_vector (CsVec3 vector, double numbers[3]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeBuild, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeError, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeFit, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeParts, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeRepair, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeVerdict, colliderscope_free)
