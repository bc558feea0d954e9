// GJS calls this as it loads the namespace. The overrides themselves are in ../gameflow.

/* exported _init */

function _init() {
    imports.gameflow.classes.install();
    imports.gameflow.methods.install();
    imports.gameflow.charts.install();
}
