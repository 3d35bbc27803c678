/* What the tests of the library share. They use nothing but its public header. */
#pragma once

#include "src/api/colliderscope.h"
#include "tests/support.h"

#define AT(x, y, z) ((const double[]){ (x), (y), (z) })
#define QUARTER_TURN ((const double[]){ 0, 0, 1, 0, 1, 0, -1, 0, 0 })

/* These two fail the test if the call does. @library is NULL for the sample. */
ColliderscopeParts *open_parts (const char *library);
ColliderscopeBuild *load_text (ColliderscopeParts *parts, const char *text);

/* The strings live until the program ends. */
const char *list_ids (ColliderscopeIds ids); /* "1 2" */
const char *get_text (ColliderscopeBuild *build);
const char *get_json (ColliderscopeBuild *build); /* Its verdict, without the file and the time */

/* "collides 1 2; joins 0" */
const char *try_part (ColliderscopeBuild *build, const char *name, const double *position,
                      const double *rotation);

/* Asserts that @error has @code and that its message has @words, and clears it. */
void take_error (ColliderscopeError **error, ColliderscopeErrorCode code, const char *words);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeBuild, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeFit, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeIds, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopePart, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeParts, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopePose, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeRepair, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeTask, colliderscope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ColliderscopeVerdict, colliderscope_free)
