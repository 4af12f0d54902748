package server

import (
	"cmp"
	"context"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/export"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/page/share"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

func (s *server) exportOptions(access service.Access, page string) export.Options {
	folder := served.New(access.Review.Root, access.Review.Page(), string(s.Config.StateDir))
	return export.Options{Site: folder, Page: cmp.Or(page, access.Review.Page()), Caps: s.Config.Export}
}

func (s *server) export(w http.ResponseWriter, r *http.Request, access service.Access) error {
	options := s.exportOptions(access, r.URL.Query().Get("page"))
	if r.URL.Query().Has("notes") {
		options.Notes = func(doc *document.Document) (review.Record, error) {
			return s.Service.Archive().Record(access.Review.Key, options.Page, doc)
		}
	}
	built, err := export.Build(options)
	if err != nil {
		return err
	}
	header := w.Header()
	header.Set("Content-Type", "text/html")
	header.Set("Content-Security-Policy", "sandbox")
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": export.Name(path.Base(options.Page))}))
	header.Set("X-Lavish-Export-Warning-Count", strconv.Itoa(len(built.Unresolved)))
	header.Set("X-Lavish-Export-Notice-Count", strconv.Itoa(len(built.Notices)))
	_, _ = w.Write(built.HTML)
	return nil
}

func (s *server) exportReport(access service.Access, request protocol.ExportRequest) (protocol.ExportReport, error) {
	built, err := export.Build(s.exportOptions(access, request.Page))
	return protocol.ExportReport{Bytes: len(built.HTML), Unresolved: built.Unresolved, Notices: built.Notices, Host: share.Host(s.Config.Backend)}, err
}

func (s *server) share(access service.Access, request protocol.ShareRequest) (protocol.Site, error) {
	if request.Password != "" && (strings.TrimSpace(request.Password) == "" || request.GeneratePassword) {
		return protocol.Site{}, protocol.Failf(protocol.CodeValidation, "give a password that is not blank, or ask for one, but not both")
	}
	options := s.exportOptions(access, request.Page)
	options.AsUTF8 = true
	built, err := export.Build(options)
	if err != nil {
		return protocol.Site{}, err
	}
	return share.Publish(context.Background(), s.Config.Backend, share.Page{HTML: string(built.HTML), Password: request.Password, Generate: request.GeneratePassword})
}
