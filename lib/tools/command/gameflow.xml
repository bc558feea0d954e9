<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-gameflow">
    <comment>GameFlow chart</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.flow"/>
  </mime-type>
</mime-info>
