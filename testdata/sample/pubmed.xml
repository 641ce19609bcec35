<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up citation of sample-1-v1.xml. Its headings are the worked example of Ming, Guo and Kilicoglu (2025). -->
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation>
    <PMID Version="1">99000001</PMID>
    <Article><ArticleTitle>Purkinje cells time a learned blink.</ArticleTitle></Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D000818" MajorTopicYN="N">Animals</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D001522" MajorTopicYN="N">Behavior, Animal</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D002531" MajorTopicYN="N">Cerebellum</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D003215" MajorTopicYN="Y">Conditioning, Eyelid</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D003463" MajorTopicYN="N">Cues</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005108" MajorTopicYN="N">Extinction, Psychological</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005246" MajorTopicYN="N">Feedback</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D007858" MajorTopicYN="N">Learning</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D008297" MajorTopicYN="N">Male</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D009068" MajorTopicYN="N">Movement</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D011689" MajorTopicYN="N">Purkinje Cells</DescriptorName><QualifierName UI="Q000502" MajorTopicYN="Y">physiology</QualifierName></MeshHeading>
      <MeshHeading><DescriptorName UI="D011817" MajorTopicYN="N">Rabbits</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D013997" MajorTopicYN="N">Time Factors</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
  <PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/SAMPLE.1</ArticleId></ArticleIdList></PubmedData>
</PubmedArticle>
</PubmedArticleSet>
