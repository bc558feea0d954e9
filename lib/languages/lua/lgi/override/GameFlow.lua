-- lgi runs this as it loads the namespace.

require('lgi.override.GameFlow-Classes')
require('lgi.override.GameFlow-Methods')
require('lgi.override.GameFlow-Charts')
