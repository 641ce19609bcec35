<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE DescriptorRecordSet SYSTEM "nlmdescriptorrecordset_20240101.dtd">
<!-- IDs, names, terms and tree numbers of MeSH 2024, courtesy of the U.S. National Library of Medicine.
     The scope notes are not NLM's. -->
<DescriptorRecordSet LanguageCode="eng">
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D000163</DescriptorUI><DescriptorName><String>Acquired Immunodeficiency Syndrome</String></DescriptorName>
  <TreeNumberList><TreeNumber>C01.221.250.875.040</TreeNumber><TreeNumber>C01.221.812.640.400.040</TreeNumber><TreeNumber>C01.778.640.400.040</TreeNumber><TreeNumber>C01.925.782.815.616.400.040</TreeNumber><TreeNumber>C01.925.813.400.040</TreeNumber><TreeNumber>C01.925.839.040</TreeNumber><TreeNumber>C12.100.937.640.400.040</TreeNumber><TreeNumber>C20.673.480.040</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0000245</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Acquired Immunodeficiency Syndrome</String></Term><Term IsPermutedTermYN="N" LexicalTag="ABB"><String>AIDS</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D000578</DescriptorUI><DescriptorName><String>Amidines</String></DescriptorName>
  <TreeNumberList><TreeNumber>D02.078</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D000818</DescriptorUI><DescriptorName><String>Animals</String></DescriptorName>
  <TreeNumberList><TreeNumber>B01.050</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D001522</DescriptorUI><DescriptorName><String>Behavior, Animal</String></DescriptorName>
  <TreeNumberList><TreeNumber>F01.145.113</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D001645</DescriptorUI><DescriptorName><String>Biguanides</String></DescriptorName>
  <TreeNumberList><TreeNumber>D02.078.370.141</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D001786</DescriptorUI><DescriptorName><String>Blood Glucose</String></DescriptorName>
  <TreeNumberList><TreeNumber>D09.947.875.359.448.500</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0002696</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Blood Glucose</String></Term><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Blood Sugar</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D001829</DescriptorUI><DescriptorName><String>Body Regions</String></DescriptorName>
  <TreeNumberList><TreeNumber>A01</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D001921</DescriptorUI><DescriptorName><String>Brain</String></DescriptorName>
  <TreeNumberList><TreeNumber>A08.186.211</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D001933</DescriptorUI><DescriptorName><String>Brain Stem</String></DescriptorName>
  <TreeNumberList><TreeNumber>A08.186.211.132</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D002118</DescriptorUI><DescriptorName><String>Calcium</String></DescriptorName>
  <TreeNumberList><TreeNumber>D01.268.552.100</TreeNumber><TreeNumber>D01.552.539.288</TreeNumber><TreeNumber>D23.119.100</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D002477</DescriptorUI><DescriptorName><String>Cells</String></DescriptorName>
  <TreeNumberList><TreeNumber>A11</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D002490</DescriptorUI><DescriptorName><String>Central Nervous System</String></DescriptorName>
  <TreeNumberList><TreeNumber>A08.186</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D002525</DescriptorUI><DescriptorName><String>Cerebellar Cortex</String></DescriptorName>
  <TreeNumberList><TreeNumber>A08.186.211.132.810.428.200.212</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D002531</DescriptorUI><DescriptorName><String>Cerebellum</String></DescriptorName>
  <TreeNumberList><TreeNumber>A08.186.211.132.810.428.200</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D003215</DescriptorUI><DescriptorName><String>Conditioning, Eyelid</String></DescriptorName>
  <TreeNumberList><TreeNumber>F02.463.425.179.408</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0004991</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Conditioning, Eyelid</String></Term><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Eyelid Conditioning</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D003463</DescriptorUI><DescriptorName><String>Cues</String></DescriptorName>
  <TreeNumberList><TreeNumber>F02.463.425.234</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D003920</DescriptorUI><DescriptorName><String>Diabetes Mellitus</String></DescriptorName>
  <TreeNumberList><TreeNumber>C18.452.394.750</TreeNumber><TreeNumber>C19.246</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D003922</DescriptorUI><DescriptorName><String>Diabetes Mellitus, Type 1</String></DescriptorName>
  <TreeNumberList><TreeNumber>C18.452.394.750.124</TreeNumber><TreeNumber>C19.246.267</TreeNumber><TreeNumber>C20.111.327</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D003924</DescriptorUI><DescriptorName><String>Diabetes Mellitus, Type 2</String></DescriptorName>
  <TreeNumberList><TreeNumber>C18.452.394.750.149</TreeNumber><TreeNumber>C19.246.300</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0006155</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Diabetes Mellitus, Type 2</String></Term><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Type 2 Diabetes</String></Term><Term IsPermutedTermYN="N" LexicalTag="ABB"><String>NIDDM</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D004700</DescriptorUI><DescriptorName><String>Endocrine System Diseases</String></DescriptorName>
  <TreeNumberList><TreeNumber>C19</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D004926</DescriptorUI><DescriptorName><String>Escherichia coli</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.440.450.425.325.300</TreeNumber><TreeNumber>B03.660.250.150.180.100</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0007732</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Escherichia coli</String></Term><Term IsPermutedTermYN="N" LexicalTag="ABB"><String>E coli</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D005108</DescriptorUI><DescriptorName><String>Extinction, Psychological</String></DescriptorName>
  <TreeNumberList><TreeNumber>F02.463.425.770.232</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D005123</DescriptorUI><DescriptorName><String>Eye</String></DescriptorName>
  <TreeNumberList><TreeNumber>A01.456.505.420</TreeNumber><TreeNumber>A09.371</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D005138</DescriptorUI><DescriptorName><String>Eyebrows</String></DescriptorName>
  <TreeNumberList><TreeNumber>A01.456.505.420.338</TreeNumber><TreeNumber>A17.360.296</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D005145</DescriptorUI><DescriptorName><String>Face</String></DescriptorName>
  <TreeNumberList><TreeNumber>A01.456.505</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D005246</DescriptorUI><DescriptorName><String>Feedback</String></DescriptorName>
  <TreeNumberList><TreeNumber>L01.906.394.211</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="3"><DescriptorUI>D005260</DescriptorUI><DescriptorName><String>Female</String></DescriptorName></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D005947</DescriptorUI><DescriptorName><String>Glucose</String></DescriptorName>
  <TreeNumberList><TreeNumber>D09.947.875.359.448</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D006146</DescriptorUI><DescriptorName><String>Guanidines</String></DescriptorName>
  <TreeNumberList><TreeNumber>D02.078.370</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D006197</DescriptorUI><DescriptorName><String>Hair</String></DescriptorName>
  <TreeNumberList><TreeNumber>A17.360</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D006257</DescriptorUI><DescriptorName><String>Head</String></DescriptorName>
  <TreeNumberList><TreeNumber>A01.456</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D006321</DescriptorUI><DescriptorName><String>Heart</String></DescriptorName>
  <TreeNumberList><TreeNumber>A07.541</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D006801</DescriptorUI><DescriptorName><String>Humans</String></DescriptorName>
  <TreeNumberList><TreeNumber>B01.050.150.900.649.313.988.400.112.400.400</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0010638</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Humans</String></Term><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Human</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D007004</DescriptorUI><DescriptorName><String>Hypoglycemic Agents</String></DescriptorName>
  <TreeNumberList><TreeNumber>D27.505.696.422</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D007328</DescriptorUI><DescriptorName><String>Insulin</String></DescriptorName>
  <TreeNumberList><TreeNumber>D06.472.699.587.200.500.625</TreeNumber><TreeNumber>D12.644.548.586.200.500.625</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D007854</DescriptorUI><DescriptorName><String>Lead</String></DescriptorName>
  <TreeNumberList><TreeNumber>D01.268.556.435</TreeNumber><TreeNumber>D01.552.544.435</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D007858</DescriptorUI><DescriptorName><String>Learning</String></DescriptorName>
  <TreeNumberList><TreeNumber>F02.463.425</TreeNumber><TreeNumber>F02.784.629.529</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D008099</DescriptorUI><DescriptorName><String>Liver</String></DescriptorName>
  <TreeNumberList><TreeNumber>A03.620</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D008264</DescriptorUI><DescriptorName><String>Macrophages</String></DescriptorName>
  <TreeNumberList><TreeNumber>A11.329.372</TreeNumber><TreeNumber>A11.627.482</TreeNumber><TreeNumber>A11.733.397</TreeNumber><TreeNumber>A15.382.670.522</TreeNumber><TreeNumber>A15.382.680.397</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="3"><DescriptorUI>D008297</DescriptorUI><DescriptorName><String>Male</String></DescriptorName></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D008659</DescriptorUI><DescriptorName><String>Metabolic Diseases</String></DescriptorName>
  <TreeNumberList><TreeNumber>C18.452</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D008687</DescriptorUI><DescriptorName><String>Metformin</String></DescriptorName>
  <TreeNumberList><TreeNumber>D02.078.370.141.450</TreeNumber></TreeNumberList>
  <PharmacologicalActionList><PharmacologicalAction><DescriptorReferredTo><DescriptorUI>D007004</DescriptorUI></DescriptorReferredTo></PharmacologicalAction></PharmacologicalActionList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0013535</ConceptUI><ScopeNote>A drug taken by mouth that lowers blood sugar in type 2 diabetes.</ScopeNote>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Metformin</String></Term><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Dimethylbiguanidine</String></Term></TermList></Concept>
    <Concept PreferredConceptYN="N"><ConceptUI>M0013536</ConceptUI>
      <ConceptRelationList><ConceptRelation RelationName="NRW"><Concept1UI>M0013535</Concept1UI><Concept2UI>M0013536</Concept2UI></ConceptRelation></ConceptRelationList>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="TRD"><String>Glucophage</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D009068</DescriptorUI><DescriptorName><String>Movement</String></DescriptorName>
  <TreeNumberList><TreeNumber>G07.568</TreeNumber><TreeNumber>G11.427.410</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D009369</DescriptorUI><DescriptorName><String>Neoplasms</String></DescriptorName>
  <TreeNumberList><TreeNumber>C04</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0014585</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Neoplasms</String></Term><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Tumors</String></Term></TermList></Concept>
    <Concept PreferredConceptYN="N"><ConceptUI>M0014584</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Cancer</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D009420</DescriptorUI><DescriptorName><String>Nervous System</String></DescriptorName>
  <TreeNumberList><TreeNumber>A08</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D009474</DescriptorUI><DescriptorName><String>Neurons</String></DescriptorName>
  <TreeNumberList><TreeNumber>A08.675</TreeNumber><TreeNumber>A11.671</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D009750</DescriptorUI><DescriptorName><String>Nutritional and Metabolic Diseases</String></DescriptorName>
  <TreeNumberList><TreeNumber>C18</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D009930</DescriptorUI><DescriptorName><String>Organic Chemicals</String></DescriptorName>
  <TreeNumberList><TreeNumber>D02</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D011689</DescriptorUI><DescriptorName><String>Purkinje Cells</String></DescriptorName>
  <TreeNumberList><TreeNumber>A08.186.211.132.810.428.200.212.600</TreeNumber><TreeNumber>A08.675.784</TreeNumber><TreeNumber>A11.671.784</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0018171</ConceptUI><ScopeNote>Large nerve cells that carry the output of the cerebellar cortex.</ScopeNote>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="EPO"><String>Purkinje Cells</String></Term><Term IsPermutedTermYN="Y" LexicalTag="NON"><String>Purkinje Neurons</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D011817</DescriptorUI><DescriptorName><String>Rabbits</String></DescriptorName>
  <TreeNumberList><TreeNumber>B01.050.150.900.649.313.968.700</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D012038</DescriptorUI><DescriptorName><String>Regeneration</String></DescriptorName>
  <TreeNumberList><TreeNumber>G16.762</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D012249</DescriptorUI><DescriptorName><String>Rhombencephalon</String></DescriptorName>
  <TreeNumberList><TreeNumber>A08.186.211.132.810</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D012679</DescriptorUI><DescriptorName><String>Sense Organs</String></DescriptorName>
  <TreeNumberList><TreeNumber>A09</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D013180</DescriptorUI><DescriptorName><String>Sprains and Strains</String></DescriptorName>
  <TreeNumberList><TreeNumber>C26.844</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0020394</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Sprains and Strains</String></Term></TermList></Concept>
    <Concept PreferredConceptYN="N"><ConceptUI>M0020395</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Strains</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D013285</DescriptorUI><DescriptorName><String>Strabismus</String></DescriptorName>
  <TreeNumberList><TreeNumber>C10.292.562.887</TreeNumber><TreeNumber>C11.590.810</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D013997</DescriptorUI><DescriptorName><String>Time Factors</String></DescriptorName>
  <TreeNumberList><TreeNumber>G01.910.857</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D015027</DescriptorUI><DescriptorName><String>Zebrafish</String></DescriptorName>
  <TreeNumberList><TreeNumber>B01.050.150.900.493.200.244.828</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D015835</DescriptorUI><DescriptorName><String>Ocular Motility Disorders</String></DescriptorName>
  <TreeNumberList><TreeNumber>C10.228.758</TreeNumber><TreeNumber>C10.292.562</TreeNumber><TreeNumber>C10.292.562.887.825</TreeNumber><TreeNumber>C11.590</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D015850</DescriptorUI><DescriptorName><String>Interleukin-6</String></DescriptorName>
  <TreeNumberList><TreeNumber>D12.644.276.374.465.224</TreeNumber><TreeNumber>D12.776.467.374.465.202</TreeNumber><TreeNumber>D23.529.374.465.224</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0024272</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Interleukin-6</String></Term><Term IsPermutedTermYN="N" LexicalTag="ABB"><String>IL-6</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D016328</DescriptorUI><DescriptorName><String>NF-kappa B</String></DescriptorName>
  <TreeNumberList><TreeNumber>D05.500.672</TreeNumber><TreeNumber>D12.776.260.600</TreeNumber><TreeNumber>D12.776.660.600</TreeNumber><TreeNumber>D12.776.930.600</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="2"><DescriptorUI>D019478</DescriptorUI><DescriptorName><String>Academic Dissertation</String></DescriptorName>
  <TreeNumberList><TreeNumber>V02.050</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0028970</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Academic Dissertation</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D020540</DescriptorUI><DescriptorName><String>Metencephalon</String></DescriptorName>
  <TreeNumberList><TreeNumber>A08.186.211.132.810.428</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D032383</DescriptorUI><DescriptorName><String>Myocytes, Cardiac</String></DescriptorName>
  <TreeNumberList><TreeNumber>A07.541.704.570</TreeNumber><TreeNumber>A10.690.552.750.570</TreeNumber><TreeNumber>A11.620.500</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0400427</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Myocytes, Cardiac</String></Term><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Cardiomyocytes</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D034582</DescriptorUI><DescriptorName><String>Integumentary System</String></DescriptorName>
  <TreeNumberList><TreeNumber>A17</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D044882</DescriptorUI><DescriptorName><String>Glucose Metabolism Disorders</String></DescriptorName>
  <TreeNumberList><TreeNumber>C18.452.394</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord DescriptorClass="1"><DescriptorUI>D051379</DescriptorUI><DescriptorName><String>Mice</String></DescriptorName>
  <TreeNumberList><TreeNumber>B01.050.150.900.649.313.992.635.505.500</TreeNumber></TreeNumberList>
  <ConceptList>
    <Concept PreferredConceptYN="Y"><ConceptUI>M0014222</ConceptUI>
      <TermList><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Mice</String></Term><Term IsPermutedTermYN="N" LexicalTag="NON"><String>Mouse</String></Term></TermList></Concept>
  </ConceptList></DescriptorRecord>
</DescriptorRecordSet>
