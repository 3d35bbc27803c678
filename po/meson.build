# Without line numbers, the template changes only when a string does.
catalogs = i18n.gettext(
  meson.project_name(),
  preset: 'glib',
  args: [
    '--keyword=g_dngettext:2,3',
    '--add-location=file',
    '--add-comments=Translators:',
    '--copyright-holder=The Colliderscope contributors',
  ],
)[0]
