// Where gi-docgen's pages find the types of other libraries.
/* global baseURLs:writable */ // eslint-disable-line no-unused-vars
baseURLs = [
  ['GLib', 'https://docs.gtk.org/glib/'],
  ['GObject', 'https://docs.gtk.org/gobject/'],
  ['Gio', 'https://docs.gtk.org/gio/'],
];
