package server

import (
	"cmp"
	"context"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/export"
	"github.com/lavish-editor/lavish/internal/page/share"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

func (s *server) export(w http.ResponseWriter, r *http.Request, access service.Access) error {
	query := r.URL.Query()
	options := service.ExportOptions{Page: query.Get("page"), WithNotes: query.Has("notes")}
	built, err := s.Service.Archive().Export(service.Work{Review: access.Review}, options)
	if err != nil {
		return err
	}
	name := export.Name(path.Base(cmp.Or(options.Page, access.Review.Page())))
	header := w.Header()
	header.Set("Content-Type", "text/html")
	header.Set("Content-Security-Policy", "sandbox")
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	header.Set("X-Lavish-Export-Warning-Count", strconv.Itoa(len(built.Unresolved)))
	header.Set("X-Lavish-Export-Notice-Count", strconv.Itoa(len(built.Notices)))
	_, _ = w.Write(built.HTML)
	return nil
}

func (s *server) exportReport(access service.Access, request protocol.ExportRequest) (protocol.ExportReport, error) {
	work := service.Work{Review: access.Review}
	built, err := s.Service.Archive().Export(work, service.ExportOptions{Page: request.Page})
	return protocol.ExportReport{
		Bytes: len(built.HTML), Unresolved: built.Unresolved, Notices: built.Notices,
		Host: share.Host(s.Config.Backend),
	}, err
}

func (s *server) share(access service.Access, request protocol.ShareRequest) (protocol.Site, error) {
	if request.Password != "" && (strings.TrimSpace(request.Password) == "" || request.GeneratePassword) {
		return protocol.Site{}, review.Failf(review.CodeValidation,
			"give a password that is not blank, or ask for one, but not both")
	}
	work := service.Work{Review: access.Review}
	as := share.Page{Password: request.Password, Generate: request.GeneratePassword}
	site, _, err := s.Service.Archive().Share(context.Background(), work, request.Page, s.Config.Backend, as)
	return site, err
}
