<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/colliderscope/Colliderscope">
    <file>activity.ui</file>
    <file>actor-card.ui</file>
    <file>box-card.ui</file>
    <file>browser.ui</file>
    <file>chart-bar.ui</file>
    <file>compare-window.ui</file>
    <file>comparison.ui</file>
    <file>connector-page.ui</file>
    <file>diagnostic-actions.ui</file>
    <file>diagnostic-row.ui</file>
    <file>diagnostic-view.ui</file>
    <file>diagnostics-panel.ui</file>
    <file>file-row.ui</file>
    <file>generator.ui</file>
    <file>guide.ui</file>
    <file>help.ui</file>
    <file>import-window.ui</file>
    <file>inspector.ui</file>
    <file>item-list.ui</file>
    <file>load-form.ui</file>
    <file>outline-item.ui</file>
    <file>outline.ui</file>
    <file>overview.ui</file>
    <file>part-item.ui</file>
    <file>preferences.ui</file>
    <file>probe-panel.ui</file>
    <file>section-bar.ui</file>
    <file>shape-card.ui</file>
    <file>shortcuts.ui</file>
    <file>side-pane.ui</file>
    <file>source-picker.ui</file>
    <file>style.css</file>
    <file>verdict-card.ui</file>
    <file>viewport.ui</file>
    <file>volume-card.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
  </gresource>
  <gresource prefix="/org/colliderscope/Colliderscope/icons/scalable/actions">
    <file alias="cs-chart-symbolic.svg">icons/cs-chart-symbolic.svg</file>
    <file alias="cs-connectors-symbolic.svg">icons/cs-connectors-symbolic.svg</file>
    <file alias="cs-error-symbolic.svg">icons/cs-error-symbolic.svg</file>
    <file alias="cs-filter-symbolic.svg">icons/cs-filter-symbolic.svg</file>
    <file alias="cs-frame-all-symbolic.svg">icons/cs-frame-all-symbolic.svg</file>
    <file alias="cs-frame-selection-symbolic.svg">icons/cs-frame-selection-symbolic.svg</file>
    <file alias="cs-inactive-symbolic.svg">icons/cs-inactive-symbolic.svg</file>
    <file alias="cs-isolate-symbolic.svg">icons/cs-isolate-symbolic.svg</file>
    <file alias="cs-move-symbolic.svg">icons/cs-move-symbolic.svg</file>
    <file alias="cs-none-symbolic.svg">icons/cs-none-symbolic.svg</file>
    <file alias="cs-opacity-symbolic.svg">icons/cs-opacity-symbolic.svg</file>
    <file alias="cs-probe-symbolic.svg">icons/cs-probe-symbolic.svg</file>
    <file alias="cs-resize-symbolic.svg">icons/cs-resize-symbolic.svg</file>
    <file alias="cs-rotate-symbolic.svg">icons/cs-rotate-symbolic.svg</file>
    <file alias="cs-section-symbolic.svg">icons/cs-section-symbolic.svg</file>
    <file alias="cs-snap-symbolic.svg">icons/cs-snap-symbolic.svg</file>
    <file alias="cs-solid-symbolic.svg">icons/cs-solid-symbolic.svg</file>
    <file alias="cs-trigger-symbolic.svg">icons/cs-trigger-symbolic.svg</file>
    <file alias="cs-warning-symbolic.svg">icons/cs-warning-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/colliderscope/Colliderscope/icons/scalable/apps">
    <file alias="org.colliderscope.Colliderscope.svg">../data/icons/org.colliderscope.Colliderscope.svg</file>
  </gresource>
</gresources>
