<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up article in eLife's markup. It reports no real study. -->
<article article-type="research-article" xmlns:xlink="http://www.w3.org/1999/xlink">
  <front>
    <journal-meta><journal-title-group><journal-title>Sample Journal</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/Sample.2</article-id>
      <title-group><article-title>Metformin acts on the liver to lower blood glucose</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Sample Group</collab></contrib></contrib-group>
      <pub-date date-type="pub"><day>09</day><month>01</month><year>2024</year></pub-date>
      <permissions><license xlink:href="https://www.apache.org/licenses/LICENSE-2.0"/></permissions>
      <abstract>
        <object-id pub-id-type="doi">10.5555/sample.2.001</object-id>
        <p>Metformin is the usual first treatment for type 2 diabetes, but where it acts is debated. In mice, we found that metformin lowered blood glucose only when liver cells could take it up. These data lead to a model in which the liver, not the gut, sets the response, whatever the strain.</p>
      </abstract>
      <abstract abstract-type="executive-summary">
        <title>eLife digest</title>
        <p>Metformin is a common medicine for diabetes. It lowers the amount of sugar in the blood, but scientists have not agreed on how.</p>
        <p>In mice whose livers could not absorb the medicine, it no longer worked. So the liver seems to be where it matters.</p>
        <p><bold>DOI:</bold> <ext-link>https://doi.org/10.5555/sample.2.002</ext-link></p>
      </abstract>
      <kwd-group kwd-group-type="author-keywords"><kwd>metabolism</kwd></kwd-group>
      <kwd-group kwd-group-type="research-organism"><kwd>Mouse</kwd></kwd-group>
    </article-meta>
  </front>
  <body>
    <sec><title>Introduction</title><p>The drug is old.</p></sec>
    <sec><title>Results</title><p>Uptake was needed.</p><fig><caption><p>A caption.</p></caption></fig></sec>
  </body>
  <sub-article article-type="decision-letter">
    <front-stub><article-id pub-id-type="doi">10.5555/sample.2.sa1</article-id></front-stub>
    <body><p>Thank you for submitting your work.</p></body>
  </sub-article>
</article>
