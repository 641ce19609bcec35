<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up article in eLife's markup. It reports no real study. -->
<article article-type="research-article" xmlns:xlink="http://www.w3.org/1999/xlink">
  <front>
    <journal-meta><journal-title-group><journal-title>Sample Journal</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/Sample.4</article-id>
      <title-group><article-title>A note on counting <italic>E. coli</italic></article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Sample Group</collab></contrib></contrib-group>
      <pub-date date-type="pub"><day>21</day><month>10</month><year>2024</year></pub-date>
      <permissions><license xlink:href="https://www.apache.org/licenses/LICENSE-2.0"/></permissions>
      <abstract>
        <object-id pub-id-type="doi">10.5555/sample.4.001</object-id>
        <p>Plates with more than 10<sup>3</sup> colonies are hard to count.</p>
      </abstract>
      <kwd-group kwd-group-type="author-keywords"><kwd>methods</kwd></kwd-group>
      <kwd-group kwd-group-type="research-organism"><kwd>E. coli</kwd></kwd-group>
    </article-meta>
  </front>
  <body>
    <sec><title>Introduction</title><p>Counting is slow.</p></sec>
    <sec><title>Results</title><p>Dilution helps.</p><fig><caption><p>A caption.</p></caption></fig></sec>
  </body>
  <sub-article article-type="decision-letter">
    <front-stub><article-id pub-id-type="doi">10.5555/sample.4.sa1</article-id></front-stub>
    <body><p>Thank you for submitting your work.</p></body>
  </sub-article>
</article>
