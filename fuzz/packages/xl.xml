<xl>
  <officeDocument><workbook>
    <workbookPr date1904="0"/>
    <sheets><sheet name="One" r:id="worksheet"/><sheet name="Two's" state="hidden" r:id="worksheet"/></sheets>
  </workbook></officeDocument>
  <worksheet><worksheet>
    <cols><col min="4" max="4" hidden="1"/></cols>
    <sheetData>
      <row r="1"><c r="A1" t="s" s="1"><v>0</v></c></row>
      <row r="3"><c r="A3" t="s" s="1"><v>1</v></c><c t="inlineStr"><is><t>Rain</t></is></c><c r="D3" t="b"><v>1</v></c><c t="str"><f>A1</f><v>Day</v></c></row>
      <row r="4"><c r="B4" s="2"><v>-1234.5</v></c><c s="2"><v>0.25</v></c><c r="E4" s="3"><v>45000.5</v></c></row>
      <row r="5" hidden="1"><c><v>7</v></c><c><v>8</v></c></row>
      <row><c t="e"><v>#N/A</v></c><c><f>1+2</f></c><c t="d" s="3"><v>2024-02-29T12:00:00</v></c></row>
      <row r="9"><c r="G9"><v>1</v></c><c r="H9"><v>2</v></c></row>
      <row r="10"><c r="G10"><v>3</v></c><c r="H10"><v>4</v></c></row>
    </sheetData>
    <mergeCells><mergeCell ref="A1:E1"/><mergeCell ref="A3:A4"/><mergeCell ref="B3:C3"/></mergeCells>
    <hyperlinks><hyperlink ref="A3" r:id="web" location="a"/></hyperlinks>
    <drawing r:id="drawing"/>
  </worksheet></worksheet>
  <sharedStrings><sst><si><t>Weather_x000D_</t></si><si><r><t>To</t></r><r><t>wn</t></r></si></sst></sharedStrings>
  <styles><styleSheet>
    <numFmts><numFmt numFmtId="164" formatCode="#,##0.0;(0);;@"/></numFmts>
    <fonts><font/><font><b/></font></fonts>
    <cellXfs><xf/><xf fontId="1"/><xf numFmtId="164"/><xf numFmtId="22"/></cellXfs>
  </styleSheet></styles>
  <drawing><wsDr><twoCellAnchor>
    <from><col>1</col><row>2</row></from>
    <graphicFrame><graphic><graphicData><chart r:id="chart"/></graphicData></graphic></graphicFrame>
  </twoCellAnchor></wsDr></drawing>
  <comments><comments>
    <authors><author>Ann</author></authors>
    <commentList><comment ref="B4" authorId="0"><text><t>Ann: too low</t></text></comment></commentList>
  </comments></comments>
  <threadedComment><ThreadedComments><threadedComment ref="A1" personId="1"><text>Why?</text></threadedComment></ThreadedComments></threadedComment>
</xl>
