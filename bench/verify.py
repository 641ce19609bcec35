"""Check what laygraph reads against elifetools and Biopython. Exits with 1 on a difference.

The peers keep markup that laygraph renders, so texts are compared by their letters and digits.
"""

import argparse
import gzip
import html
import io
import json
import re
import subprocess
import sys
import tempfile
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from Bio import Entrez, Medline
from elifetools import parseJATS

Fields = dict[str, Any]


def letters(text: str | None) -> str:
    text = re.sub(r"""</?[A-Za-z][\w:-]*(?:\s+[\w:-]+="[^"]*")*\s*/?>""", "", text or "")
    return "".join(c for c in unicodedata.normalize("NFKC", text) if c.isalnum())


def ours(laygraph: str, path: Path) -> list[Fields]:
    with tempfile.TemporaryDirectory() as db:
        subprocess.run([laygraph, "import", "-q", "--db", db, path], check=True)
        rows = subprocess.check_output([laygraph, "articles", "--json", "--db", db]).splitlines()
    return [json.loads(row) for row in rows]


def without_asides(markup: str) -> str:
    """Drop what laygraph leaves out by rule: citations in brackets, and trial registration."""
    cite = r'<xref ref-type="bibr"[^>]*>(?:(?!</xref>).)*</xref>'
    markup = re.sub(rf"\(\s*{cite}(?:\s*[;,]?\s*(?:and )?{cite})*\s*\)", "", markup)
    return re.sub(r"<p>(?:<bold>)?Clinical trial registration.*?</p>", "", markup)


def elife(folder: Path) -> Iterator[tuple[str, Fields]]:
    for path in sorted(folder.glob("*.xml")):
        soup = parseJATS.parse_document(str(path))
        texts = {a.get("abstract_type"): a.get("full_content") or "" for a in parseJATS.abstracts(soup)}
        plain = {k: letters(html.unescape(without_asides(v))) for k, v in texts.items()}
        authors = [a.get("surname") or a.get("collab") for a in parseJATS.authors(soup)]
        yield parseJATS.doi(soup).lower(), {
            "title": letters(parseJATS.title(soup)),
            "abstract": plain.get(None, ""),
            "lay_summary": plain.get("executive-summary", ""),
            "first_author": letters(authors[0] if authors else ""),
            "date": "{:04}{:02}{:02}".format(*parseJATS.pub_date(soup)[:3]),
            "license": letters(parseJATS.license_url(soup)),
        }  # fmt: skip


def topic(element: Any) -> tuple[str, bool]:
    return str(element), element.attributes.get("MajorTopicYN") == "Y"


def abstract_text(parts: list[Any]) -> str:
    labelled = (p.attributes.get("Label", "").replace("UNLABELLED", "") + p for p in parts if p.strip())
    return letters(re.sub(r"DOI: ?http\S+/10\.7554/\S+$", "", "".join(labelled)))


def prolog(own: bytes) -> bytes:
    """Name a DTD that Biopython ships, since it would download any other."""
    named = re.findall(r"pubmed_\d+\.dtd", own.decode())
    shipped = [name for name in named if (Path(Entrez.__file__).parent / "DTDs" / name).exists()]
    return f'<?xml version="1.0"?><!DOCTYPE PubmedArticleSet SYSTEM "{[*shipped, "pubmed_250101.dtd"][0]}">'.encode()


def pubmed(data: bytes) -> Iterator[tuple[str, Fields]]:
    records = Entrez.read(io.BytesIO(data), validate=False)  # type: ignore[no-untyped-call]
    for record in records["PubmedArticle"] if isinstance(records, dict) else [r for r in records if "MedlineCitation" in r]:
        citation = record["MedlineCitation"]
        article = citation["Article"]
        ids = [i for i in record["PubmedData"]["ArticleIdList"] if i.attributes.get("IdType") == "doi"]
        lay = [o for o in citation["OtherAbstract"] if o.attributes["Type"] == "plain-language-summary"]
        headings = citation.get("MeshHeadingList", [])
        fields = {
            "title": letters(article["ArticleTitle"] or article.get("VernacularTitle")),
            "abstract": abstract_text(article.get("Abstract", {}).get("AbstractText", [])),
            "lay_summary": abstract_text(lay[0]["AbstractText"] if lay else []),
            "headings": [[topic(h["DescriptorName"]), *map(topic, h["QualifierName"])] for h in headings],
        }
        for author in article.get("AuthorList", [])[:1]:
            fields["first_author"] = letters(author.get("LastName") or author.get("CollectiveName"))
        if ids and ids[0].startswith("10."):
            fields["doi"] = letters(re.sub(r"(elife\.\d+)\.\d$", r"\1", ids[0].lower()))
        yield str(citation["PMID"]), fields


def medline(data: bytes) -> Iterator[tuple[str, Fields]]:
    for record in Medline.parse(io.StringIO(data.decode(), newline=None)):  # type: ignore[no-untyped-call]
        yield record["PMID"], {
            "title": letters(record.get("TI") or record.get("TT")),
            "abstract": letters(record.get("AB")),
            "headings": [[(part.strip("*"), "*" in part) for part in h.split("/")] for h in record.get("MH", [])],
        }  # fmt: skip


def comparable(row: Fields, field: str) -> Any:
    if field != "headings":
        return letters(row.get(field))
    return [[(t["name"], t.get("major", False)) for t in [h, *h.get("qualifiers", [])]] for h in row.get(field, [])]


def compare(rows: dict[str, Fields], expected: dict[str, Fields], counts: Counter[str]) -> None:
    for key, fields in expected.items():
        counts["records"] += 1
        for field, want in fields.items():
            if (got := comparable(rows.get(key, {}), field)) != want:
                counts["differences"] += 1
                at = next((i for i, (a, b) in enumerate(zip(got, want, strict=False)) if a != b), min(len(got), len(want)))
                print(f"{key} {field}: {got[at : at + 40]!r}, but the peer has {want[at : at + 40]!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("laygraph", help="the built command")
    parser.add_argument("--elife", type=Path, help="a folder of eLife XML, one version of each article")
    parser.add_argument("--pubmed", type=Path, nargs="*", default=[], help="PubMed XML or MEDLINE files")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    counts: Counter[str] = Counter()
    if args.elife:
        compare({a["id"]: a for a in ours(args.laygraph, args.elife)}, dict(elife(args.elife)), counts)
    for path in args.pubmed:
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        root = data.find(b"<PubmedArticleSet")
        try:
            expected = dict(medline(data) if b"PMID- " in data[:100] else pubmed(prolog(data[:root]) + data[root:]))
        except ValueError:
            print(f"{path.name}: skipped, since Biopython cannot read its old format")
            continue
        for deleted in re.findall(rb"<DeleteCitation>.*?</DeleteCitation>", data, re.DOTALL):
            for pmid in re.findall(rb">(\d+)<", deleted):
                expected.pop(pmid.decode(), None)
        if expected:
            compare({a["pmid"]: a for a in ours(args.laygraph, path)}, expected, counts)
    print(f"{counts['records']} records, {counts['differences']} differences")
    sys.exit(counts["differences"] > 0)


if __name__ == "__main__":
    main()
