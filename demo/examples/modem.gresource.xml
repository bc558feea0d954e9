<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/modem">
    <file>modem.flow</file>
  </gresource>
</gresources>
