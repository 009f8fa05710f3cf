<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="9" columns="9">
 <image source="tiles.png" width="144" height="16"/>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="500"/>
   <frame tileid="6" duration="500"/>
  </animation>
 </tile>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="500"/>
   <frame tileid="8" duration="500"/>
  </animation>
 </tile>
</tileset>
