<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <enum id="org.colliderscope.Colliderscope.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>

  <schema id="org.colliderscope.Colliderscope" path="/org/colliderscope/Colliderscope/">
    <key name="style" enum="org.colliderscope.Colliderscope.Style">
      <default>'system'</default>
      <summary>Light, dark, or as the desktop has it</summary>
    </key>
    <key name="thumbnail-cache-size" type="u">
      <range min="0" max="10000"/>
      <default>200</default>
      <summary>Megabytes of disk that the cache may take</summary>
      <description>It holds thumbnails, and what has been worked out about parts and models. At 0, all is made anew each time.</description>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>URIs of the files that were opened last, the latest first</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>Width and height of the window when it is not maximized</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="side-width" type="i">
      <default>276</default>
      <summary>Width of the browser, on the left</summary>
    </key>
    <key name="panel-width" type="i">
      <default>296</default>
      <summary>Width of the side panel, on the right</summary>
    </key>
    <key name="show-browser" type="b">
      <default>true</default>
      <summary>Whether the browser is open</summary>
    </key>
    <key name="show-panel" type="b">
      <default>true</default>
      <summary>Whether the side panel is open</summary>
    </key>
    <key name="show-aliases" type="b">
      <default>false</default>
      <summary>Whether redirects, aliases and subparts are listed</summary>
    </key>
    <key name="asset-view" type="s">
      <choices>
        <choice value="list"/>
        <choice value="grid"/>
      </choices>
      <default>'list'</default>
      <summary>Whether assets are shown as rows or as thumbnails</summary>
    </key>
    <key name="last-part" type="s">
      <default>''</default>
      <summary>The part to open when no target is given</summary>
    </key>
    <key name="part-view" type="s">
      <choices>
        <choice value="part"/>
        <choice value="collider"/>
        <choice value="overlay"/>
        <choice value="fit"/>
      </choices>
      <default>'overlay'</default>
      <summary>What the preview shows of a part</summary>
    </key>
    <key name="opacity" type="d">
      <range min="0" max="1"/>
      <default>0.25</default>
      <summary>Opacity of see-through parts</summary>
    </key>
    <key name="show-grid" type="b">
      <default>true</default>
      <summary>Whether the preview has a grid and axes</summary>
    </key>
    <key name="orthographic" type="b">
      <default>false</default>
      <summary>Whether the preview is drawn without perspective</summary>
    </key>
    <key name="fill-colliders" type="b">
      <default>true</default>
      <summary>Whether a model's parts that have no collider are given one</summary>
    </key>
    <key name="models" type="ay">
      <default>b''</default>
      <summary>The model, or the folder of models, whose use of parts the browser shows</summary>
    </key>
    <key name="export-folder" type="ay">
      <default>b''</default>
      <summary>The folder that was last exported to</summary>
    </key>
  </schema>
</schemalist>
