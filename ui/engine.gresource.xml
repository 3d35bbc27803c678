<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/colliderscope/Colliderscope">
    <file>report.css</file>
    <file>shaders/box.glsl</file>
    <file>shaders/common.glsl</file>
    <file>shaders/face.glsl</file>
    <file>shaders/line.glsl</file>
  </gresource>
</gresources>
