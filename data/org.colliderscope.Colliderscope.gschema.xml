<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.colliderscope.Colliderscope" path="/org/colliderscope/Colliderscope/">
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>Width and height of the window when it is not maximized</summary>
    </key>
  </schema>
</schemalist>
