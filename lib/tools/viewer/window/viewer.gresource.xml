<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/gameflow/viewer">
    <file>desk.ui</file>
    <file>play-bar.ui</file>
    <file>style.css</file>
    <file>window.ui</file>
  </gresource>
</gresources>
