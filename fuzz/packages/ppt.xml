<ppt>
  <officeDocument><presentation>
    <sldIdLst><sldId r:id="slide"/><sldId r:id="notesSlide"/></sldIdLst><sldSz cx="9144000" cy="6858000"/>
  </presentation></officeDocument>
  <slide><sld show="1"><cSld><bg><blip r:embed="image"/></bg><spTree>
    <sp><nvSpPr><nvPr><ph type="title"/></nvPr></nvSpPr><txBody><p><r><t>Harbour</t></r><br/><fld><t>rules</t></fld></p></txBody></sp>
    <sp><nvSpPr><cNvPr hidden="0"/><nvPr><ph idx="1"/></nvPr></nvSpPr><txBody>
      <p><r><rPr b="1" baseline="30000" strike="sngStrike"><latin typeface="Consolas"/><hlinkClick r:id="web"/></rPr><t>Boats</t></r></p>
      <p><pPr lvl="1"><buAutoNum type="romanLcParenBoth" startAt="2"/></pPr><m><oMath><r><t>x</t></r></oMath></m></p>
    </txBody></sp>
    <grpSp>
      <grpSpPr><xfrm rot="5400000" flipH="1"><off x="100" y="100"/><ext cx="900000" cy="900000"/><chOff x="0" y="0"/><chExt cx="100" cy="100"/></xfrm></grpSpPr>
      <pic><nvPicPr><cNvPr descr="A map"/></nvPicPr><blipFill><blip r:embed="image"/></blipFill><spPr><xfrm><off x="1" y="1"/><ext cx="90" cy="90"/></xfrm></spPr></pic>
      <graphicFrame><graphic><graphicData><relIds r:dm="diagram"/></graphicData></graphic></graphicFrame>
      <graphicFrame><graphic><graphicData><chart r:id="chart"/></graphicData></graphic></graphicFrame>
    </grpSp>
    <graphicFrame><graphic><graphicData><tbl>
      <tr><tc gridSpan="2" rowSpan="1"><txBody><p><r><t>Town</t></r></p></txBody></tc><tc hMerge="1"/><tc rowSpan="2"/></tr>
      <tr><tc><txBody><p><r><t>York</t></r></p></txBody></tc><tc gridSpan="1"><txBody><p><r><t>54</t></r></p></txBody></tc><tc vMerge="1"/></tr>
    </tbl></graphicData></graphic></graphicFrame>
  </spTree></cSld></sld></slide>
  <slideLayout><sldLayout><cSld><spTree>
    <sp><nvSpPr><nvPr><ph idx="1"/></nvPr></nvSpPr><spPr><xfrm><off x="0" y="900000"/><ext cx="5000000" cy="900000"/></xfrm></spPr></sp>
    <sp><txBody><p><r><t>© The port</t></r></p></txBody></sp>
  </spTree></cSld></sldLayout></slideLayout>
  <slideMaster><sldMaster><txStyles><bodyStyle><lvl1pPr><buFont typeface="Wingdings"/><buChar char="§"/></lvl1pPr></bodyStyle></txStyles></sldMaster></slideMaster>
  <notesSlide><notes><cSld><spTree>
    <sp><nvSpPr><nvPr><ph type="body"/></nvPr></nvSpPr><txBody><p><r><t>Speak slowly.</t></r></p></txBody></sp>
  </spTree></cSld></notes></notesSlide>
  <comments><cmLst><cm authorId="0"><text>Why?</text><replyLst><reply><text>So.</text></reply></replyLst></cm></cmLst></comments>
</ppt>
