<word>
  <officeDocument><document><body>
    <p><pPr><pStyle val="H"/><numPr><ilvl val="0"/><numId val="1"/></numPr></pPr><r><t>Harbour rules</t></r></p>
    <p>
      <r><rPr><b/><vertAlign val="superscript"/><rFonts ascii="Symbol"/></rPr><t>Boats swing</t><tab/><sym font="Wingdings" char="F0FC"/></r>
      <r><footnoteReference id="1"/><commentReference id="1"/><endnoteReference id="1" customMarkFollows="1"/><t>*</t><br type="page"/></r>
      <hyperlink r:id="web" anchor="a"><r><rPr><rStyle val="C"/></rPr><t> on their lines.</t></r></hyperlink>
      <r><fldChar fldCharType="begin"><ffData><ddList><result val="0"/><listEntry val="yes"/></ddList></ffData></fldChar><instrText>HYPERLINK "a.invalid" \l b</instrText><fldChar fldCharType="separate"/><t>here</t><fldChar fldCharType="end"/></r>
      <del><r><rPr><vanish/><color val="FFFFFF"/></rPr><t>gone</t></r></del>
    </p>
    <p><pPr><numPr><ilvl val="1"/><numId val="2"/></numPr><rPr><del/></rPr><sectPr><type val="nextPage"/></sectPr></pPr><r><t>An item</t></r></p>
    <sdt><sdtContent><p><pPr><numPr><ilvl val="1"/><numId val="1"/></numPr></pPr><r><lastRenderedPageBreak/><t>Another</t></r></p></sdtContent></sdt>
    <tbl>
      <tr><trPr><tblHeader/></trPr><tc><tcPr><gridSpan val="2"/></tcPr><p><r><t>Town</t></r></p></tc><tc><tcPr><vMerge val="restart"/></tcPr><p><r><t>mm</t></r></p></tc></tr>
      <tr><trPr><gridBefore val="1"/></trPr><tc><p><r><t>York</t></r></p></tc><tc><tcPr><vMerge/></tcPr><p/></tc></tr>
      <tr><tc><p><r><lastRenderedPageBreak/><t>Leeds</t></r></p></tc><tc><tcPr><hMerge/></tcPr><p/></tc><tc><p><r><t>61</t></r></p></tc></tr>
    </tbl>
    <p><oMathPara><oMath>
      <f><fPr><type val="lin"/></fPr><num><r><rPr><scr val="script"/><sty val="b"/></rPr><t>α</t></r></num><den><rad><deg/><e><r><t>2</t></r></e></rad></den></f>
      <nary><naryPr><chr val="∑"/></naryPr><sub><r><t>i</t></r></sub><e><d><dPr><begChr val="{"/><sepChr val="|"/></dPr><e><m><mr><e><acc><e/></acc></e><e><sSubSup><e/><sup/></sSubSup></e></mr></m></e></d></e></nary>
      <func><fName><limLow><e><r><rPr><nor/></rPr><t>lim</t></r></e><lim/></limLow></fName></func><eqArr><e><groupChr><e><bar><e/></bar></e></groupChr></e></eqArr>
    </oMath></oMathPara></p>
    <p><r>
      <mc:AlternateContent><Choice><drawing><anchor><extent cx="900000" cy="900000"/><docPr descr="A map" hidden="0"/>
        <graphicData><chart r:id="chart"/></graphicData><blip r:embed="image"/>
        <txbxContent><p><r><t>Boxed</t></r></p></txbxContent>
      </anchor></drawing></Choice></mc:AlternateContent>
      <pict><shape style="width:120pt;height:1in" alt="Old"><imagedata r:id="image"/><textpath string="Draft"/></shape></pict>
    </r></p>
    <sectPr><headerReference r:id="header" type="first"/><titlePg/><footnotePr><numFmt val="upperLetter"/><numStart val="1"/><numRestart val="eachPage"/></footnotePr></sectPr>
  </body></document></officeDocument>
  <styles><styles>
    <docDefaults><rPrDefault><rPr><i val="0"/></rPr></rPrDefault></docDefaults>
    <style type="paragraph" styleId="N" default="1"><name val="List Number 2"/></style>
    <style type="paragraph" styleId="H"><name val="heading 1"/><basedOn val="N"/><pPr><outlineLvl val="0"/><pageBreakBefore/></pPr></style>
    <style type="character" styleId="C"><name val="HTML Code"/><basedOn val="C"/></style>
  </styles></styles>
  <numbering><numbering>
    <abstractNum abstractNumId="0">
      <lvl ilvl="0"><start val="1"/><numFmt val="upperRoman"/><lvlText val="%1."/><pStyle val="H"/></lvl>
      <lvl ilvl="1"><start val="3"/><numFmt val="chineseCounting"/><lvlText val="%1.%2"/><lvlRestart val="1"/></lvl>
    </abstractNum>
    <num numId="1"><abstractNumId val="0"/></num>
    <num numId="2"><abstractNumId val="0"/><lvlOverride ilvl="1"><startOverride val="5"/><lvl><numFmt val="bullet"/><lvlText val="o"/></lvl></lvlOverride></num>
  </numbering></numbering>
  <footnotes><footnotes><footnote id="1"><p><r><t>A note.</t></r></p></footnote></footnotes></footnotes>
  <endnotes><endnotes><endnote id="1"><p><r><t>* The end.</t></r></p></endnote></endnotes></endnotes>
  <comments><comments><comment id="1" author="Ann"><p><r><t>Why?</t></r></p></comment></comments></comments>
  <header><hdr><p><fldSimple instr="PAGE"><r><t>1</t></r></fldSimple></p></hdr></header>
</word>
