<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up article in eLife's markup. It reports no real study. -->
<article article-type="research-article" xmlns:xlink="http://www.w3.org/1999/xlink">
  <front>
    <journal-meta><journal-title-group><journal-title>Sample Journal</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/Sample.3</article-id>
      <title-group><article-title>Macrophages guide heart regeneration</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Sample Group</collab></contrib></contrib-group>
      <pub-date date-type="pub"><day>02</day><month>09</month><year>2024</year></pub-date>
      <permissions><license xlink:href="https://www.apache.org/licenses/LICENSE-2.0"/></permissions>
      <abstract>
        <object-id pub-id-type="doi">10.5555/sample.3.001</object-id>
        <p>The zebrafish heart regrows after injury. We show that macrophages reach the wound within a day and release IL-6, which prompts cardiomyocytes to divide. Without macrophages, a scar formed instead.</p>
      </abstract>
      <abstract abstract-type="executive-summary">
        <title>eLife digest</title>
        <p>Unlike people, zebrafish can mend a damaged heart. Immune cells rush to the wound and tell the heart muscle to grow back. When these cells were missing, the fish formed a scar.</p>
        <p><bold>DOI:</bold> <ext-link>https://doi.org/10.5555/sample.3.002</ext-link></p>
      </abstract>
      <kwd-group kwd-group-type="author-keywords"><kwd>regeneration</kwd></kwd-group>
      <kwd-group kwd-group-type="research-organism"><kwd>Zebrafish</kwd></kwd-group>
    </article-meta>
  </front>
  <body>
    <sec><title>Introduction</title><p>Some hearts regrow.</p></sec>
    <sec><title>Results</title><p>Macrophages came first.</p><fig><caption><p>A caption.</p></caption></fig></sec>
  </body>
  <sub-article article-type="decision-letter">
    <front-stub><article-id pub-id-type="doi">10.5555/sample.3.sa1</article-id></front-stub>
    <body><p>Thank you for submitting your work.</p></body>
  </sub-article>
</article>
