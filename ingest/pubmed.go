package ingest

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/beevik/etree"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/internal/xmlrec"
)

// pubmedFormat reads baseline, update and EFetch files. Before 2017 the bulk
// files held bare MedlineCitation records.
func pubmedFormat(root string) xmlFormat {
	paths := []string{
		"DeleteCitation/PMID", "DeleteDocument/PMID",
		"PubmedArticle/PubmedData/ArticleIdList/ArticleId", "PubmedBookArticle/PubmedBookData/ArticleIdList/ArticleId",
	}
	under := func(prefix string, parts ...string) {
		for _, part := range parts {
			paths = append(paths, prefix+part)
		}
	}
	work := []string{
		"ArticleTitle", "VernacularTitle", "Abstract/AbstractText", "AuthorList/Author/LastName", "AuthorList/Author/CollectiveName",
	}
	citation := "PubmedArticle/MedlineCitation/"
	if root == "MedlineCitationSet" {
		citation = "MedlineCitation/"
	}
	under(citation, "PMID", "OtherAbstract/AbstractText", "KeywordList/Keyword",
		"MeshHeadingList/MeshHeading/DescriptorName", "MeshHeadingList/MeshHeading/QualifierName")
	under(citation+"Article/", append(work, "ELocationID", "ArticleDate", "Journal/Title", "Journal/JournalIssue/PubDate")...)
	under("PubmedBookArticle/BookDocument/", append(work, "PMID", "ArticleIdList/ArticleId", "KeywordList/Keyword",
		"ContributionDate", "Book/BookTitle", "Book/PubDate")...)
	return xmlFormat{graph.PubMed, xmlrec.NewSchema(root, paths...), readPubMed}
}

func readPubMed(record *etree.Element, _ *File) ([]Record, error) {
	if record.Tag == "DeleteCitation" || record.Tag == "DeleteDocument" {
		return readDeletions(record)
	}
	citation := cmp.Or(find(record, "MedlineCitation"), find(record, "BookDocument"), record)
	a, err := citationOf(find(citation, "PMID"))
	if err != nil {
		return nil, err
	}
	work := cmp.Or(find(citation, "Article"), citation)
	a.Journal = cmp.Or(value(work, "Journal", "Title"), value(work, "Book", "BookTitle"))
	a.Title = cmp.Or(value(work, "ArticleTitle"), value(work, "VernacularTitle"), value(work, "Book", "BookTitle"))
	a.FirstAuthor = pubmedFirstAuthor(work)
	a.DOI = pubmedDOI(record, work)
	a.Date = pubmedDate(work)
	a.Abstract = pubmedAbstract(find(work, "Abstract"))
	a.Headings = pubmedHeadings(find(citation, "MeshHeadingList"))
	for other := range children(citation, "OtherAbstract") {
		if attr(other, "Type") == "plain-language-summary" && cmp.Or(attr(other, "Language"), "eng") == "eng" {
			a.LaySummary = cmp.Or(a.LaySummary, pubmedAbstract(other))
		}
	}
	for list := range children(citation, "KeywordList") {
		for keyword := range children(list, "Keyword") {
			a.Keywords = append(a.Keywords, value(keyword))
		}
	}
	return []Record{{Article: a}}, nil
}

func citationOf(pmid *etree.Element) (*graph.Article, error) {
	a := &graph.Article{PMID: value(pmid)}
	if !isPMID(a.PMID) {
		return nil, fmt.Errorf("a citation's PMID is %.20q", a.PMID)
	}
	if version, _ := strconv.Atoi(attr(pmid, "Version")); version > 1 {
		a.Version = version
	}
	return a, nil
}

func readDeletions(list *etree.Element) (records []Record, err error) {
	for pmid := range children(list, "PMID") {
		if a, bad := citationOf(pmid); bad != nil {
			err = bad
		} else {
			records = append(records, Record{Article: a, Deleted: true})
		}
	}
	return records, err
}

func pubmedFirstAuthor(work *etree.Element) string {
	for list := range children(work, "AuthorList") {
		for author := range children(list, "Author") {
			if attr(list, "Type") != "editors" && attr(author, "ValidYN") != "N" {
				return cmp.Or(value(author, "LastName"), value(author, "CollectiveName"))
			}
		}
	}
	return ""
}

func pubmedDOI(record, work *etree.Element) (doi string) {
	for _, holder := range []*etree.Element{find(record, "PubmedData"), find(record, "PubmedBookData"), work} {
		for id := range children(find(holder, "ArticleIdList"), "ArticleId") {
			if attr(id, "IdType") == "doi" {
				doi = cmp.Or(doi, parseDOI(value(id)))
			}
		}
	}
	for id := range children(work, "ELocationID") {
		if attr(id, "EIdType") == "doi" && attr(id, "ValidYN") != "N" {
			doi = cmp.Or(doi, parseDOI(value(id)))
		}
	}
	return doi
}

// pubmedDate returns the day the article appeared online, else the date of its issue.
func pubmedDate(work *etree.Element) string {
	e := cmp.Or(find(work, "ArticleDate"), find(work, "Journal", "JournalIssue", "PubDate"),
		find(work, "ContributionDate"), find(work, "Book", "PubDate"))
	return cmp.Or(isoDate(value(e, "Year"), value(e, "Month"), value(e, "Day")), freeDate(value(e, "MedlineDate")))
}

func pubmedAbstract(e *etree.Element) string {
	var parts []string
	for part := range children(e, "AbstractText") {
		if text := value(part); text != "" {
			parts = append(parts, labelled(attr(part, "Label"), text))
		}
	}
	return withoutDOI(joinParagraphs(parts))
}

func pubmedHeadings(list *etree.Element) (headings []graph.Heading) {
	topic := func(e *etree.Element) graph.Topic {
		return graph.Topic{ID: graph.ID(attr(e, "UI")), Name: value(e), Major: attr(e, "MajorTopicYN") == "Y"}
	}
	for e := range children(list, "MeshHeading") {
		h := graph.Heading{Topic: topic(find(e, "DescriptorName"))}
		for q := range children(e, "QualifierName") {
			h.Qualifiers = append(h.Qualifiers, topic(q))
		}
		if h.Name != "" {
			headings = append(headings, h)
		}
	}
	return headings
}
