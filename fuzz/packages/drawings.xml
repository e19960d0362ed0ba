<!-- Parts that every package has. -->
<drawings>
  <core-properties><coreProperties><title>A title</title></coreProperties></core-properties>
  <image><svg/></image>
  <chart><chartSpace>
    <date1904 val="0"/>
    <chartData><data id="0"><strDim><lvl><pt idx="0">a</pt></lvl></strDim><numDim><lvl formatCode="0%"><pt idx="0">1</pt></lvl></numDim></data></chartData>
    <chart>
      <title><tx><rich><p><r><rPr b="1"/><t>Rain</t></r></p></rich></tx></title>
      <plotArea>
        <barChart><ser>
          <tx><v>mm</v></tx>
          <cat><strRef><f>'One'!$A$1:$A$3</f></strRef></cat>
          <val><numRef><numCache><formatCode>0.0</formatCode><pt idx="0"><v>61</v></pt><pt idx="1"><v>54</v></pt></numCache></numRef></val>
        </ser></barChart>
        <plotAreaRegion><series><dataId val="0"/></series></plotAreaRegion>
      </plotArea>
    </chart>
  </chartSpace></chart>
  <diagram><dataModel>
    <ptLst><pt modelId="0" type="doc"/><pt modelId="1"><t><p><r><t>Plan</t></r></p></t></pt><pt modelId="2"><t><p><r><t>Do</t></r></p></t></pt></ptLst>
    <cxnLst><cxn srcId="0" destId="1" srcOrd="0"/><cxn srcId="1" destId="2"/></cxnLst>
  </dataModel></diagram>
</drawings>
