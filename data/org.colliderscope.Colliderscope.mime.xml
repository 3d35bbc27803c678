<?xml version="1.0" encoding="UTF-8"?>
<!-- A glob that no other type has wins whatever its weight and whatever the file holds. So the extensions that other
     formats share (.col, .dat, .mpd, .io, .ase and .3do) have none, and are known by their first bytes. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bricklink-collider">
    <comment>Studio collider</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-generic"/>
    <!-- The two tags, then the start of a unit vector. -->
    <magic priority="20">
      <match type="string" offset="0" value="9 0 ">
        <match type="string" offset="4" value="1 0 0 "/>
        <match type="string" offset="4" value="-1 0 0 "/>
        <match type="string" offset="4" value="0 "/>
        <match type="string" offset="4:5" value="0."/>
        <match type="string" offset="4:5" value="1."/>
      </match>
    </magic>
  </mime-type>

  <mime-type type="application/x-ldraw">
    <comment>LDraw part or model</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.ldr"/>
    <magic priority="30">
      <match type="string" offset="0:3" value="0 ">
        <match type="string" offset="0:256" value="0 Name:"/>
        <match type="string" offset="0:256" value="0 !LDRAW_ORG "/>
      </match>
    </magic>
  </mime-type>

  <mime-type type="application/x-multi-part-ldraw">
    <comment>LDraw multi-part document</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-generic"/>
    <magic priority="40">
      <match type="string" offset="0:3" value="0 FILE "/>
    </magic>
  </mime-type>

  <mime-type type="application/x-bricklink-studio">
    <comment>Studio model</comment>
    <sub-class-of type="application/zip"/>
    <generic-icon name="package-x-generic"/>
    <!-- The name of the zip's first member. -->
    <magic priority="70">
      <match type="string" offset="0" value="PK\003\004">
        <match type="string" offset="30" value="model.ldr"/>
      </match>
    </magic>
  </mime-type>

  <mime-type type="application/x-nutshellengine-scene">
    <comment>NutshellEngine scene</comment>
    <sub-class-of type="application/json"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.ntsn"/>
  </mime-type>

  <mime-type type="application/x-bevy-scene">
    <comment>Bevy scene</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.scn.ron"/>
  </mime-type>

  <mime-type type="model/x-ascii-scene-export">
    <comment>3ds Max ASCII scene export</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-generic"/>
    <!-- The second is UTF-16, in either byte order. -->
    <magic priority="50">
      <match type="string" offset="0:3" value="*3DSMAX_ASCIIEXPORT"/>
      <match type="string" offset="0:3" value="*\x003\x00D\x00S\x00M\x00A\x00X\x00_"/>
    </magic>
  </mime-type>

  <mime-type type="model/x-papyrus-3do">
    <comment>Grand Prix Legends object</comment>
    <magic priority="50">
      <match type="string" offset="0" value="4OD3"/>
    </magic>
  </mime-type>
</mime-info>
