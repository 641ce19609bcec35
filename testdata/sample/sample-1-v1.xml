<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up article in eLife's markup. It reports no real study. -->
<article article-type="research-article" xmlns:xlink="http://www.w3.org/1999/xlink">
  <front>
    <journal-meta><journal-title-group><journal-title>Sample Journal</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/Sample.1</article-id>
      <title-group><article-title>Purkinje cells time a learned blink</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Sample Group</collab></contrib></contrib-group>
      <pub-date date-type="pub"><day>14</day><month>03</month><year>2023</year></pub-date>
      <permissions><license xlink:href="https://www.apache.org/licenses/LICENSE-2.0"/></permissions>
      <abstract>
        <object-id pub-id-type="doi">10.5555/sample.1.001</object-id>
        <p>In eyelid conditioning, a tone comes to evoke a blink that peaks just before an air puff. We recorded Purkinje cells in the cerebellum of rabbits during training and extinction. Pauses in their firing preceded each learned blink, and faded with it. The pauses depended on Ca<sup>2+</sup> entry (<xref ref-type="bibr" rid="b1">Sample Group, 2020</xref>).</p>
      </abstract>
      <abstract abstract-type="executive-summary">
        <title>eLife digest</title>
        <p>A rabbit that hears a tone before each puff of air soon learns to blink at just the right moment. A part of the brain called the cerebellum keeps the time.</p>
        <p>The researchers listened to single nerve cells there. The cells fell silent just before each blink, and stopped doing so once the rabbit had unlearned the habit.</p>
        <p><bold>DOI:</bold> <ext-link>https://doi.org/10.5555/sample.1.002</ext-link></p>
      </abstract>
      <kwd-group kwd-group-type="author-keywords"><kwd>motor learning</kwd></kwd-group>
      <kwd-group kwd-group-type="research-organism"><kwd>Other</kwd></kwd-group>
    </article-meta>
  </front>
  <body>
    <sec><title>Introduction</title><p>Timing is learned.</p></sec>
    <sec><title>Results</title><p>Pauses came first.</p><fig><caption><p>A caption.</p></caption></fig></sec>
  </body>
  <sub-article article-type="decision-letter">
    <front-stub><article-id pub-id-type="doi">10.5555/sample.1.sa1</article-id></front-stub>
    <body><p>Thank you for submitting your work.</p></body>
  </sub-article>
</article>
