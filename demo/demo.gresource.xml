<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/gameflow-demo">
    <file>actors/guard.flow</file>
    <file>actors/slime.flow</file>
    <file>levels/1.txt</file>
    <file>levels/2.txt</file>
    <file>levels/3.txt</file>
    <file>levels/4.txt</file>
    <file>levels/5.txt</file>
    <file>screens/screens.flow</file>
    <file>window/style.css</file>
  </gresource>
</gresources>
