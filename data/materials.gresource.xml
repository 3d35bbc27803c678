<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/colliderscope/Colliderscope">
    <file>materials.tsv</file>
  </gresource>
</gresources>
