"""Read only the abstracts of a folder of JATS files with lxml.

usage: lxml_abstracts.py FOLDER
"""

import json
import sys
from pathlib import Path

from lxml import etree


def main() -> None:
    parser = etree.XMLParser(load_dtd=False, resolve_entities=False)
    for path in sorted(Path(sys.argv[1]).glob("*.xml")):
        abstracts = etree.parse(str(path), parser).iterfind("front/article-meta/abstract")
        print(json.dumps([etree.tostring(a, method="text", encoding="unicode") for a in abstracts]))


if __name__ == "__main__":
    main()
