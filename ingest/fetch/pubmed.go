package fetch

import (
	"context"
	"fmt"
	"slices"

	"github.com/laygraph/laygraph/graph"
)

// PubMedOptions set up requests to NCBI's E-utilities.
type PubMedOptions struct {
	BaseURL string // defaults to EUtilsBaseURL
	APIKey  string // raises the rate from 3 requests a second to 10
	Email   string // where NCBI can reach the user before blocking them
	Refresh bool   // also ask about articles that have headings
}

// A PubMedReport counts the DOIs of a fetch.
type PubMedReport struct {
	Current    int // had headings, and were not asked about
	Asked      int
	Indexed    int      // came back with headings
	NotIndexed int      // are in PubMed, but without headings so far
	Missing    []string // got no citation
	// Unread are the PMIDs that a search found, but that PubMed did not deliver whole. Their DOIs are among the missing.
	Unread []string
}

const doisPerSearch = 200

// PubMed stores the citations of the stored articles that have a DOI and no
// headings. It stores each batch as it arrives, so another call goes on where a
// failed one stopped; the report is valid with an error too.
func (c *Client) PubMed(ctx context.Context, store *graph.Store, opts PubMedOptions) (*PubMedReport, error) {
	report := &PubMedReport{}
	var dois []string
	for a, err := range store.Articles(ctx) {
		switch {
		case err != nil:
			return report, err
		case a.DOI == "" || a.DOI != a.ID:
		case len(a.Headings) > 0 && !opts.Refresh:
			report.Current++
		default:
			dois = append(dois, a.DOI)
		}
	}
	eutils := c.newEUtils(opts)
	for batch := range slices.Chunk(dois, doisPerSearch) {
		citations, unread, err := eutils.citations(ctx, batch)
		if err == nil {
			err = putCitations(ctx, store, citations)
		}
		if err != nil {
			return report, fmt.Errorf("after %d of %d DOIs: %w", report.Asked, len(dois), err)
		}
		report.count(batch, citations)
		report.Unread = append(report.Unread, unread...)
		c.progress("PubMed", int64(report.Asked), int64(len(dois)))
	}
	return report, nil
}

func putCitations(ctx context.Context, store *graph.Store, citations []*graph.Article) error {
	_, err := store.Update(ctx, func(tx *graph.Tx) error {
		for _, a := range citations {
			if err := tx.PutArticle(graph.PubMed, a); err != nil {
				return err
			}
		}
		return nil
	})
	return err
}

func (r *PubMedReport) count(dois []string, citations []*graph.Article) {
	indexed := map[string]bool{}
	for _, a := range citations {
		indexed[a.DOI] = indexed[a.DOI] || len(a.Headings) > 0
	}
	for _, doi := range dois {
		switch hasHeadings, found := indexed[doi]; {
		case hasHeadings:
			r.Indexed++
		case found:
			r.NotIndexed++
		default:
			r.Missing = append(r.Missing, doi)
		}
	}
	r.Asked += len(dois)
}
