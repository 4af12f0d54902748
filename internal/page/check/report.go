package check

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
)

// Report is what a page showed in several viewports.
type Report struct {
	Issues []Issue `json:"issues"`
	// Errors has each error once, though most of them happen in every viewport.
	Errors []Error `json:"errors"`
	// Screenshots are the absolute paths of the pictures that were saved.
	Screenshots []string `json:"screenshots,omitempty"`
}

// Sound reports whether nothing was found.
func (r Report) Sound() bool { return len(r.Issues) == 0 && len(r.Errors) == 0 }

// CheckAll checks the page in each viewport. Unless pictureDir is empty, it saves a picture of each there.
func (b *Browser) CheckAll(
	ctx context.Context, page *Page, viewports []review.Viewport, pictureDir string,
) (Report, error) {
	report := Report{Issues: []Issue{}, Errors: []Error{}}
	for _, viewport := range viewports {
		result, err := b.Check(ctx, page, viewport, pictureDir != "")
		if err != nil {
			return Report{}, err
		}
		report.add(result)
		if result.Screenshot != nil {
			path := filepath.Join(pictureDir, screenshotName(page.name, viewport))
			if err := report.saveScreenshot(path, result.Screenshot); err != nil {
				return Report{}, err
			}
		}
		if result.Unchecked() {
			break // The page would hang or leave at every other width too.
		}
	}
	return report, nil
}

func (r *Report) add(result Result) {
	r.Issues = append(r.Issues, result.Issues...)
	for _, found := range result.Errors {
		if !slices.ContainsFunc(r.Errors, found.IsSame) {
			r.Errors = append(r.Errors, found)
		}
	}
}

func (r *Report) saveScreenshot(path string, picture []byte) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	r.Screenshots = append(r.Screenshots, path)
	return config.Rewrite(path, picture)
}

func screenshotName(page string, viewport review.Viewport) string {
	name := strings.TrimSuffix(filepath.Base(page), filepath.Ext(page))
	return name + "-" + string(viewport) + ".png"
}
