#include "importers/library/part.h"

#include "importers/library/layout.h"

void
cs_part_find_files (CsPart *part, const CsLibraryIndex *index, const char *name)
{
  for (CsAttachmentKind kind = 0; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    if (part->files[kind] == NULL)
      part->files[kind] = cs_library_index_find_partner (index, name, cs_attachment_suffix (kind));
  }
}

const CsAsset *
cs_part_get_main_file (const CsPart *part)
{
  for (CsAttachmentKind kind = 0; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    if (part->files[kind] != NULL)
      return part->files[kind];
  }
  return NULL;
}
