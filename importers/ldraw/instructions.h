/* A file that is made for building instructions shows some parts for a step, and takes them away again. This
 * follows the meta lines that do so, and leaves what is in the finished model. */
#pragma once

#include "importers/ldraw/file.h"

typedef struct CsInstructions CsInstructions;

CsInstructions *cs_instructions_new (CsLdrawFile *file);
void cs_instructions_free (CsInstructions *instructions);

/* These three are about the file's last block, as it is being read. @rest follows a line's "0". */
void cs_instructions_read (CsInstructions *instructions, CsText rest);

/* Some meta lines apply to the next part. Call the first of these when that has been added to the block, and
 * the second when it has been passed over. */
void cs_instructions_add_part (CsInstructions *instructions);
void cs_instructions_skip_part (CsInstructions *instructions);

/* Removes from each block what the finished model does not have. Call it once, at the end of the file. */
void cs_instructions_apply (CsInstructions *instructions);
