i18n.gettext(meson.project_name(), preset: 'glib', args: ['--keyword=g_dngettext:2,3'])
